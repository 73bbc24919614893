//! The result of a game, in pages: the final board, the Top 5, the story and the review.

mod review;
mod story;
mod top_five;
mod view;

use std::time::Duration;

use self::review::Review;
use crate::{
    play::{Level, Session, Story},
    service::room::TableView,
    store::Standing,
    tui::{
        context::{Context, Lane, ScreenEvent},
        game_model::GameModel,
        game_view::{self, scroll_keys},
        key::{BACK, Key, SPACE},
        keymap::Keymap,
        list::Movement,
        local_table::{LocalTable, Saved},
        route::{GameSource, Route},
        shared::Shared,
    },
};

/// Space and Enter are taken for leftovers from the game until they have stopped coming for this
/// long. The pause outlasts a turn, which is the rhythm that a player falls into.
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
    pub(crate) game: GameModel,
    origin: Origin,
    /// The review is `None` until the game has been solved.
    review: Option<Box<Review>>,
    tab: usize,
    /// How much longer Space and Enter count as leftovers.
    guard: Duration,
}

/// Where the game was played.
#[derive(Debug)]
enum Origin {
    Local(Box<LocalTable>),
    Served(Box<TableView>),
    /// A practice game has no seed of its own.
    Practice,
    /// A replayed game offers no rematch, since nobody has signed in.
    Replayed,
}

#[derive(Debug)]
pub(crate) enum Msg {
    /// Moves this many tabs to the right.
    CycleTab(isize),
    Tab(usize),
    Scroll(Movement),
    Pick(Movement),
    Clicked(usize),
    Replay(Option<usize>),
    /// Plays again at another level, or with `None` at the same one.
    Rematch(Option<Level>),
    Practise(usize),
    /// Space or Enter has come, and was probably meant for the game.
    Leftover,
    Back,
    Shown,
    Tick(Duration),
    Solved(Box<Story>),
    Saved(Saved),
    Start(GameSource),
}

impl Results {
    pub(crate) fn of_play(source: GameSource) -> Self {
        let (session, origin) = match source {
            GameSource::Local(game) => {
                (game.session().clone(), Origin::Local(LocalTable::new(*game).into()))
            }
            GameSource::Served(view) => (view.session.clone(), Origin::Served(view)),
            GameSource::Practice(session) => (*session, Origin::Practice),
        };
        Self { origin, guard: PAUSE, ..Self::of_replay(session) }
    }

    pub(crate) fn of_replay(session: Session) -> Self {
        let game = GameModel::new(session);
        Self { game, origin: Origin::Replayed, review: None, tab: 0, guard: Duration::ZERO }
    }

    const fn local_table(&self) -> Option<&LocalTable> {
        match &self.origin {
            Origin::Local(local) => Some(local),
            _ => None,
        }
    }

    fn offers_rematch(&self) -> bool {
        match &self.origin {
            Origin::Local(_) => true,
            Origin::Served(view) => view.seat.is_some() && !view.is_in_tournament,
            Origin::Practice | Origin::Replayed => false,
        }
    }

    fn standing(&self) -> Option<&Standing> {
        match &self.origin {
            Origin::Local(local) => local.table.receipt()?.standing.as_ref(),
            Origin::Served(view) => view.standing.as_ref(),
            Origin::Practice | Origin::Replayed => None,
        }
    }

    fn seed(&self) -> Option<u64> {
        match &self.origin {
            Origin::Local(local) => local.table.seed(),
            Origin::Served(_) | Origin::Replayed => Some(self.game.session.seed().value),
            Origin::Practice => None,
        }
    }

    fn retry_save(&mut self, cx: &mut Context<'_, Msg>) {
        if let Origin::Local(local) = &mut self.origin {
            local.retry(cx, Msg::Saved);
        }
    }

    fn tabs(&self) -> Vec<(Tab, &'static str)> {
        let mut tabs = vec![(Tab::Final, "Final")];
        let was_played = matches!(self.origin, Origin::Local(_) | Origin::Served(_));
        if was_played && self.game.kind().facts().has_leaderboard {
            tabs.push((Tab::TopFive, "Top 5"));
        }
        tabs.push((Tab::Story, "Story"));
        if self.game.session.setup().variant.has_decisions() {
            tabs.push((Tab::Review, "Review"));
        }
        tabs
    }

    fn open_tab(&self) -> Tab {
        self.tabs()[self.tab].0
    }

    fn story(&self) -> Option<&Story> {
        self.review.as_ref().map(|review| &review.story)
    }

    /// The level to offer, to someone who has just beaten the one below it.
    fn next_level(&self) -> Option<Level> {
        match self.origin {
            Origin::Local(_) => self.game.session.level_beaten()?.harder(),
            _ => None,
        }
    }

    /// The keys that open a replay, which differ from page to page.
    fn replay_keys(&self, keys: Keymap<Msg>) -> Keymap<Msg> {
        let replay_key = &[Key::Char('v')];
        let story = self.story();
        let decision = self.review.as_ref().and_then(|review| review.chosen());
        let swing = story.and_then(|story| story.swing.as_ref());
        match (self.open_tab(), decision, swing) {
            (Tab::Review, Some(decision), _) => {
                let worst = story.map(Story::worst).unwrap_or_default();
                let is_own = self.game.session.setup().person(decision.side).is_some();
                keys.when(is_own, |keys| {
                    keys.show(&[Key::Char('t')], "try again", Msg::Practise(decision.step))
                })
                .show(replay_key, "replay it", Msg::Replay(Some(decision.step)))
                .list(Msg::Pick)
                .digits(worst.len(), "replay one of the worst", |rank| {
                    Msg::Replay(Some(worst[rank]))
                })
            }
            (Tab::Story, _, Some(swing)) => {
                keys.show(replay_key, "replay the swing", Msg::Replay(Some(swing.step)))
            }
            (tab, ..) => {
                let shows_log = tab == Tab::Final && self.standing().is_none();
                keys.show(replay_key, "replay", Msg::Replay(None))
                    .when(shows_log, |keys| scroll_keys(keys, Msg::Scroll))
            }
        }
    }

    pub(crate) fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let mut tab_keys =
            vec![(Key::Tab, 1), (Key::Right, 1), (Key::Left, -1), (Key::BackTab, -1)];
        if self.open_tab() != Tab::Review {
            tab_keys.extend([(Key::Down, 1), (Key::Up, -1)]);
        }
        let tab_keys = tab_keys.into_iter().map(|(key, step)| (key, Msg::CycleTab(step)));
        let tabs = self.tabs();
        let (_, next_tab) = tabs[(self.tab + 1) % tabs.len()];

        // Enter leaves only once the guard has run out, and the footer then names it too.
        let mut leave_keys = BACK.to_vec();
        let mut named_leave_keys = 1;
        if self.guard.is_zero() {
            leave_keys.insert(0, Key::Enter);
            named_leave_keys = 2;
        }
        let leave_keys = leave_keys.into_iter().map(|key| (key, Msg::Back));
        let destination = match self.origin {
            Origin::Local(_) => "menu",
            Origin::Served(_) => "lobby",
            Origin::Practice | Origin::Replayed => "back",
        };

        let keys = Keymap::new()
            .when(self.offers_rematch(), |keys| {
                keys.show(&[Key::Char('r')], "rematch", Msg::Rematch(None))
            })
            .when(self.next_level().is_some(), |keys| {
                keys.show(&[Key::Char('n')], "next level", Msg::Rematch(self.next_level()))
            })
            .bind(tab_keys, 1, next_tab.to_lowercase())
            .bind(leave_keys, named_leave_keys, destination)
            .help(&[SPACE], "stay on the result", Msg::Leftover)
            .unlisted([Key::Enter], Msg::Leftover);
        self.replay_keys(keys)
    }

    pub(crate) fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::Tick(elapsed) => Some(Msg::Tick(elapsed)),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            ScreenEvent::TabClicked(tab) => Some(Msg::Tab(tab)),
            _ => None,
        }
    }

    pub(crate) fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        let was_guarded = !self.guard.is_zero();
        if msg.is_from_user() {
            self.guard = Duration::ZERO;
        }
        match msg {
            Msg::CycleTab(step) => {
                let tabs = self.tabs().len();
                self.tab = (self.tab + tabs).saturating_add_signed(step) % tabs;
                self.retry_save(cx);
            }
            Msg::Tab(tab) => {
                self.tab = tab;
                self.retry_save(cx);
            }
            Msg::Scroll(movement) => game_view::scroll_log(&mut self.game, movement, cx.shared),
            Msg::Pick(movement) => self.pick(movement, cx),
            Msg::Clicked(row) => self.click(row, cx),
            Msg::Replay(step) => self.replay(step, cx),
            Msg::Rematch(level) => self.rematch(level, cx),
            Msg::Practise(step) => {
                let session = self.game.session.clone();
                cx.ask(
                    move |service| service.practise(&session, step),
                    |session| Msg::Start(GameSource::Practice(Box::new(session))),
                );
            }
            Msg::Leftover if was_guarded => self.guard = PAUSE,
            Msg::Leftover => {}
            Msg::Back => cx.back(),

            Msg::Shown => {
                self.retry_save(cx);
                if self.review.is_none() {
                    let session = self.game.session.clone();
                    cx.run(Lane::Compute, move |_| Msg::Solved(Box::new(Story::of(&session))));
                }
            }
            Msg::Tick(elapsed) => self.guard = self.guard.saturating_sub(elapsed),
            Msg::Solved(story) => {
                self.game.mark_solved();
                self.review = Some(Box::new(Review::new(&self.game.session, *story)));
            }
            Msg::Saved(outcome) => {
                if let Origin::Local(local) = &mut self.origin {
                    local.note(*outcome, cx);
                    self.game.follow(local.table.session());
                }
            }
            // Practice comes back to this result afterwards, and a rematch does not.
            Msg::Start(source @ GameSource::Practice(_)) => cx.open(Route::Game(source)),
            Msg::Start(source) => cx.replace(Route::Game(source)),
        }
    }

    /// The footer offers Enter as the guard ends.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        Some(self.guard).filter(|guard| !guard.is_zero())
    }

    /// A click picks a decision, and a click on the picked one replays it.
    fn click(&mut self, row: usize, cx: &mut Context<'_, Msg>) {
        if let Some(review) = &self.review
            && review.cursor.0 == row
            && let Some(decision) = review.chosen()
        {
            self.replay(Some(decision.step), cx);
        } else {
            self.pick(Movement::To(row), cx);
        }
    }

    fn pick(&mut self, movement: Movement, cx: &Context<'_, Msg>) {
        if let Some(review) = &mut self.review {
            review.go(movement, cx.shared.area().height / 2);
        }
    }

    fn replay(&self, step: Option<usize>, cx: &mut Context<'_, Msg>) {
        let session = Box::new(self.game.session.clone());
        cx.open(Route::Excerpt { session, step, seed: self.seed() });
    }

    fn rematch(&self, level: Option<Level>, cx: &mut Context<'_, Msg>) {
        if let Some(last) = self.local_table().and_then(LocalTable::active_game) {
            return cx.ask(
                move |service| service.rematch(&last, level),
                |game| Msg::Start(GameSource::Local(Box::new(game))),
            );
        }
        // The server's view has the names as they are now.
        if let Some(last) = cx.shared.room.table.clone() {
            cx.tell(Lane::Awaited, move |service| service.ask_for_rematch(&last));
        }
        cx.back();
    }
}

impl Msg {
    const fn is_from_user(&self) -> bool {
        !matches!(
            self,
            Self::Shown | Self::Tick(_) | Self::Solved(_) | Self::Saved(_) | Self::Start(_)
        )
    }
}
