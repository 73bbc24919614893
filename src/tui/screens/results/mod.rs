//! The result of a game, in pages: the final board, the Top 5, the story and the review.

mod review;
mod story;
mod top_five;
mod view;

use std::time::Duration;

use ratatui::layout::Rect;

use self::review::Review;
use super::{GameScreen, Replay};
use crate::{
    play::{Level, Session, Story},
    service::{ActiveGame, room::TableView},
    store::Standing,
    tui::{
        game_model::GameModel,
        game_view::scroll_keys,
        key::{BACK, Key, SPACE},
        keymap::Keymap,
        list::Movement,
        local_table::{LocalTable, Saved},
        msg::Lane,
        page::{Context, Page},
        painter::Painter,
        shared::Shared,
        widgets::chrome,
    },
};

/// Space and Enter are taken for leftovers from the game until they have stopped coming for this
/// long. It outlasts a turn, which is the rhythm that a player falls into.
const PAUSE: Duration = Duration::from_millis(900);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Final,
    TopFive,
    Story,
    Review,
}

#[derive(Debug)]
pub(crate) struct Results {
    playback: GameModel,
    /// `None` until the game has been solved.
    review: Option<Box<Review>>,
    /// `None` for a replayed game, which offers no rematch since nobody has signed in.
    saving: Option<LocalTable>,
    tab: usize,
    /// Such a game has no seed of its own.
    is_practice: bool,
    /// If it was played or watched on a server.
    table: Option<Box<TableView>>,
    guard: Duration,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Turn(isize),
    Tab(usize),
    Scroll(Movement),
    Pick(Movement),
    Replay(Option<usize>),
    /// At another level, or else the same.
    Rematch(Option<Level>),
    Practise(usize),
    Leftover,
    Back,
}

pub(crate) enum Reply {
    Solved(Box<Story>),
    Saved(Saved),
    Practice(Box<Session>),
    Rematch(Box<ActiveGame>),
}

impl Results {
    pub(crate) fn of_play(saving: LocalTable) -> Self {
        let results = Self::of_replay(saving.table.session().clone());
        Self { saving: Some(saving), guard: PAUSE, ..results }
    }

    pub(crate) fn of_table(table: TableView) -> Self {
        let results = Self::of_replay(table.session.clone());
        Self { table: Some(Box::new(table)), guard: PAUSE, ..results }
    }

    fn offers_rematch(&self) -> bool {
        self.was_played()
            || self
                .table
                .as_ref()
                .is_some_and(|table| table.seat.is_some() && !table.is_in_tournament)
    }

    pub(crate) fn of_practice(session: Session) -> Self {
        Self { is_practice: true, guard: PAUSE, ..Self::of_replay(session) }
    }

    pub(crate) fn of_replay(session: Session) -> Self {
        Self {
            playback: GameModel::new(session),
            review: None,
            saving: None,
            tab: 0,
            is_practice: false,
            table: None,
            guard: Duration::ZERO,
        }
    }

    const fn was_played(&self) -> bool {
        self.saving.is_some()
    }

    fn standing(&self) -> Option<&Standing> {
        let own = || self.saving.as_ref()?.table.receipt()?.standing.as_ref();
        own().or_else(|| self.table.as_ref()?.standing.as_ref())
    }

    fn seed(&self) -> Option<u64> {
        let session = &self.playback.session;
        self.saving
            .as_ref()
            .map_or((!self.is_practice).then(|| session.seed().value), |saving| saving.table.seed())
    }

    fn retry(&mut self, cx: &mut Context<'_, Self>) {
        if let Some(saving) = &mut self.saving {
            saving.retry(cx, Reply::Saved);
        }
    }

    fn tabs(&self) -> Vec<(Tab, &'static str)> {
        let tabs = [
            (Tab::Final, "Final", true),
            (
                Tab::TopFive,
                "Top 5",
                (self.was_played() || self.table.is_some())
                    && self.playback.kind().facts().has_leaderboard,
            ),
            (Tab::Story, "Story", true),
            (Tab::Review, "Review", self.playback.session.setup().variant.has_decisions()),
        ];
        tabs.into_iter()
            .filter_map(|(tab, label, applies)| applies.then_some((tab, label)))
            .collect()
    }

    fn open_tab(&self) -> Tab {
        self.tabs()[self.tab].0
    }

    fn story(&self) -> Option<&Story> {
        self.review.as_ref().map(|review| &review.story)
    }

    /// The level to offer, to someone who has just beaten the one below it.
    fn next_level(&self) -> Option<Level> {
        self.playback.session.level_beaten().filter(|_| self.was_played())?.harder()
    }

    /// The keys that open a replay, which differ from page to page.
    fn replay_keys(&self, keys: Keymap<Action>) -> Keymap<Action> {
        let (view, story) = (&[Key::Char('v')], self.story());
        let decision = self.review.as_ref().and_then(|review| review.chosen());
        match (self.open_tab(), decision, story.and_then(|story| story.swing.as_ref())) {
            (Tab::Review, Some(decision), _) => {
                let worst = story.map(Story::worst).unwrap_or_default();
                let is_own = self.playback.session.setup().person(decision.side).is_some();
                keys.when(is_own, |keys| {
                    keys.show(&[Key::Char('t')], "try again", Action::Practise(decision.step))
                })
                .show(view, "replay it", Action::Replay(Some(decision.step)))
                .list(Action::Pick)
                .digits(worst.len(), "replay one of the worst", |rank| {
                    Action::Replay(Some(worst[rank]))
                })
            }
            (Tab::Story, _, Some(swing)) => {
                keys.show(view, "replay the swing", Action::Replay(Some(swing.step)))
            }
            (tab, ..) => {
                let shows_log = tab == Tab::Final && self.standing().is_none();
                keys.show(view, "replay", Action::Replay(None))
                    .when(shows_log, |keys| scroll_keys(keys, Action::Scroll))
            }
        }
    }
}

impl Page for Results {
    type Action = Action;
    type Reply = Reply;

    fn keys(&self, _: &Shared) -> Keymap<Action> {
        let mut turns = vec![(Key::Tab, 1), (Key::Right, 1), (Key::Left, -1), (Key::BackTab, -1)];
        if self.open_tab() != Tab::Review {
            turns.extend([(Key::Down, 1), (Key::Up, -1)]);
        }
        let enter = self.guard.is_zero().then_some(Key::Enter);
        let leave = enter.into_iter().chain(BACK.iter().copied()).map(|key| (key, Action::Back));
        let next = self.tabs()[(self.tab + 1) % self.tabs().len()].1;
        let keys = Keymap::new()
            .when(self.offers_rematch(), |keys| {
                keys.show(&[Key::Char('r')], "rematch", Action::Rematch(None))
            })
            .when(self.next_level().is_some(), |keys| {
                keys.show(&[Key::Char('n')], "next level", Action::Rematch(self.next_level()))
            })
            .bind(
                turns.into_iter().map(|(key, step)| (key, Action::Turn(step))),
                1,
                next.to_lowercase(),
            )
            .bind(
                leave,
                1 + usize::from(enter.is_some()),
                if self.was_played() {
                    "menu"
                } else if self.table.is_some() {
                    "lobby"
                } else {
                    "back"
                },
            )
            .help(&[SPACE], "stay on the result", Action::Leftover)
            .unlisted([(Key::Enter, Action::Leftover)]);
        self.replay_keys(keys)
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        if matches!(action, Action::Turn(_) | Action::Tab(_)) {
            self.retry(cx);
        }
        let (tabs, session) = (self.tabs().len(), &self.playback.session);
        let guard = std::mem::take(&mut self.guard);
        match action {
            Action::Turn(step) => self.tab = (self.tab + tabs).saturating_add_signed(step) % tabs,
            Action::Tab(tab) => self.tab = tab,
            Action::Scroll(movement) => self.playback.scroll_log(movement, cx.shared),
            Action::Pick(movement) => {
                if let Some(review) = &mut self.review {
                    review.go(movement, cx.shared.area().height / 2);
                }
            }
            Action::Replay(step) => cx.open(Replay::excerpt(session.clone(), step, self.seed())),
            Action::Practise(step) => {
                let session = session.clone();
                cx.ask(
                    move |service| service.practise(&session, step).map(Box::new),
                    Reply::Practice,
                );
            }
            Action::Rematch(_) if self.table.is_some() => {
                // The server's view has the names as they are now.
                if let Some(last) = cx.shared.room.table.clone() {
                    cx.tell(Lane::Awaited, move |service| service.ask_for_rematch(&last));
                }
                cx.back();
            }
            Action::Rematch(level) => {
                if let Some(last) = self.saving.as_ref().and_then(LocalTable::active_game) {
                    cx.ask(
                        move |service| service.rematch(&last, level).map(Box::new),
                        Reply::Rematch,
                    );
                }
            }
            Action::Leftover if guard.is_zero() => {}
            Action::Leftover => self.guard = PAUSE,
            Action::Back => cx.back(),
        }
    }

    fn enter(&mut self, cx: &mut Context<'_, Self>) {
        self.retry(cx);
        if self.review.is_none() {
            let session = self.playback.session.clone();
            cx.run(Lane::Compute, move |_| Reply::Solved(Box::new(Story::of(&session))));
        }
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match (reply, &mut self.saving) {
            (Reply::Solved(story), _) => {
                self.playback.mark_solved();
                self.review = Some(Box::new(Review::new(&self.playback.session, *story)));
            }
            (Reply::Practice(session), _) => cx.open(GameScreen::practice(*session)),
            (Reply::Saved(outcome), Some(saving)) => {
                saving.note(outcome, cx);
                self.playback.follow(saving.table.session());
            }
            (Reply::Saved(_), None) => {}
            (Reply::Rematch(active), _) => cx.replace(GameScreen::new(*active)),
        }
    }

    /// The footer offers Enter as the guard ends.
    fn next_tick(&self, _: &Shared) -> Option<Duration> {
        Some(self.guard).filter(|guard| !guard.is_zero())
    }
    fn tick(&mut self, elapsed: Duration, _: &mut Context<'_, Self>) {
        self.guard = self.guard.saturating_sub(elapsed);
    }

    fn click(&self, item: usize) -> Option<Action> {
        let chosen = self
            .review
            .as_ref()
            .filter(|review| review.cursor.0 == item)
            .and_then(|review| review.chosen());
        Some(match chrome::clicked_tab(item) {
            Some(tab) => Action::Tab(tab),
            None => chosen.map_or(Action::Pick(Movement::To(item)), |decision| {
                Action::Replay(Some(decision.step))
            }),
        })
    }

    fn playback(&self) -> Option<&GameModel> {
        Some(&self.playback)
    }

    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        self.draw_tab(shared, area, painter);
    }
}
