//! The result of a game, in pages: the final board, the story and the review.

mod balance;
mod keys;
mod review;
mod review_view;
mod story;
mod top_five;
mod victory;
mod view;

use std::time::Duration;

use self::review::Review;
use crate::{
    data::{TableId, TableView},
    play::{
        GameKind, Level, PlayerName, Reader, Story,
        skill::{Assessment, Skill},
    },
    rules::{BySide, Side},
    service::TableAnswer,
    tui::{
        Context, FRAME, Keymap, Lane, Movement, Route, ScreenEvent, Shared, Timer, Update,
        animation,
        game::{self, GameModel},
    },
};

/// Space and Enter are taken for leftovers from the game until they have stopped coming for this
/// long. The pause outlasts a turn, which is the rhythm that a player falls into.
const PAUSE: Duration = Duration::from_millis(900);
/// How long confetti falls on a victory page.
const SHOWER: Duration = Duration::from_millis(2500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Final,
    Story,
    Review,
}

#[derive(Debug)]
pub(crate) struct Results {
    pub(crate) game: GameModel,
    /// Whether the game has choices that are the reader's to review.
    has_review: bool,
    /// The review is `None` until the game has been solved.
    review: Option<Box<Review>>,
    /// How well each person chose, once the game has been solved.
    assessments: BySide<Option<Assessment>>,
    tab: usize,
    /// How much longer the confetti falls.
    shower: Duration,
    /// How much longer Space and Enter count as leftovers.
    guard: Duration,
}

#[derive(Debug)]
pub(crate) enum Msg {
    /// Moves this many tabs to the right.
    CycleTab(isize),
    Tab(usize),
    Scroll(Movement),
    Review(review::Msg),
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
    /// The story, and how well each person chose in their games before this one.
    Solved(Box<Story>, BySide<Skill>),
    Answered(Box<TableAnswer>),
    /// A new game has begun or, with `None`, a server has been asked for one.
    Start(Option<Box<TableView>>),
}

impl Results {
    pub(crate) fn new(table: TableView) -> Self {
        let was_just_played = table.id != TableId::Replay;
        let mut results = Self {
            game: GameModel::new(table),
            has_review: false,
            review: None,
            assessments: BySide::default(),
            tab: 0,
            shower: Duration::ZERO,
            guard: if was_just_played { PAUSE } else { Duration::ZERO },
        };
        if was_just_played && results.has_victory_page() && results.is_celebration() {
            results.shower = SHOWER;
        }
        results
    }

    const fn table(&self) -> &TableView {
        &self.game.table
    }

    /// Name Chain's winner has a page of their own. The other games have a banner on their boards.
    fn has_victory_page(&self) -> bool {
        self.game.kind() == GameKind::Chain
    }

    /// Whether people have sat down to this game, and so it is neither practice nor a replay.
    const fn was_played(&self) -> bool {
        matches!(self.table().id, TableId::Local(_) | TableId::Served(_))
    }

    const fn offers_rematch(&self) -> bool {
        self.was_played() && !self.table().is_watched() && !self.table().is_in_tournament
    }

    /// The sides whose decisions count as the reader's own.
    fn own_sides(&self, reader: &Reader) -> Vec<Side> {
        let setup = self.game.session().setup();
        let is_own = |&side: &Side| {
            setup.person(side).is_some_and(|name| reader.sees_skill_of(name.key()))
                && self.table().seat.is_none_or(|seat| seat == side)
        };
        Side::BOTH.into_iter().filter(is_own).collect()
    }

    /// Whether a person has won, and is not this player's opponent.
    fn is_celebration(&self) -> bool {
        let session = self.game.session();
        let is_welcome = |winner| self.table().seat.is_none_or(|seat| seat == winner);
        session
            .game()
            .winner()
            .is_some_and(|winner| session.setup().person(winner).is_some() && is_welcome(winner))
    }

    /// How far the shower of confetti has got, while it lasts.
    fn shower(&self) -> Option<f32> {
        (!self.shower.is_zero()).then(|| 1.0 - self.shower.div_duration_f32(SHOWER))
    }

    fn assessed(&self) -> impl Iterator<Item = (Side, &Assessment)> {
        Side::BOTH.into_iter().filter_map(|side| Some((side, self.assessments[side].as_ref()?)))
    }

    /// Whether a name is a player's, or is in the Top 5.
    pub(crate) fn mentions(&self, name: &PlayerName) -> bool {
        let mut top = self.table().standing.iter().flat_map(|standing| &standing.top);
        self.game.has_player(name) || top.any(|entry| entry.score.name == *name)
    }

    fn retry_save(&self, cx: &mut Context<'_, Msg>) {
        let id = self.table().id;
        if self.table().is_unsaved {
            cx.run(Lane::Latest, move |service| Msg::Answered(Box::new(service.keep_game(id))));
        }
    }

    fn tabs(&self) -> Vec<(Tab, &'static str)> {
        let mut tabs = vec![(Tab::Final, "Final"), (Tab::Story, "Story")];
        if self.has_review {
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

    /// The level to offer, to someone whose accuracy has passed the one below it.
    fn next_level(&self) -> Option<Level> {
        let level = self.game.session().setup().computer_level()?;
        let has_passed = self.assessments[Side::First]?.overall.passes(level);
        level.harder().filter(|_| has_passed && matches!(self.table().id, TableId::Local(_)))
    }

    fn open_review(&self) -> Option<&Review> {
        self.review.as_deref().filter(|_| self.open_tab() == Tab::Review)
    }

    /// A click picks a decision, and a click on the picked one replays it.
    fn click(&mut self, row: usize, cx: &mut Context<'_, Msg>) {
        if let Some(review) = &self.review
            && review.cursor.0 == row
            && let Some(decision) = review.chosen()
        {
            self.replay(Some(decision.step), cx);
        } else {
            self.update_review(review::Msg::Move(Movement::To(row)), cx);
        }
    }

    fn update_review(&mut self, msg: review::Msg, cx: &mut Context<'_, Msg>) {
        if let Some(review) = &mut self.review {
            review.update(msg, cx.shared);
        }
    }

    fn replay(&self, step: Option<usize>, cx: &mut Context<'_, Msg>) {
        cx.open(Route::Excerpt { table: Box::new(self.table().clone()), step });
    }

    fn rematch(&self, level: Option<Level>, cx: &mut Context<'_, Msg>) {
        let id = self.table().id;
        cx.ask(move |service| service.rematch(id, level), |table| Msg::Start(table.map(Box::new)));
    }

    /// Confetti moves every frame, and the footer offers Enter as the guard ends.
    fn next_tick(&self) -> Option<Duration> {
        if self.shower().is_some() {
            return Some(FRAME);
        }
        Some(self.guard).filter(|guard| !guard.is_zero())
    }
}

impl Update for Results {
    type Msg = Msg;

    fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        self.keymap(shared)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            ScreenEvent::TabClicked(tab) => Some(Msg::Tab(tab)),
            _ => None,
        }
    }

    fn timer(&self, _: &Shared) -> Timer<Msg> {
        Timer::new(self.next_tick()).sending(Msg::Tick)
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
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
            Msg::Scroll(movement) => game::update::scroll_log(&mut self.game, movement, cx.shared),
            Msg::Review(msg) => self.update_review(msg, cx),
            Msg::Clicked(row) => self.click(row, cx),
            Msg::Replay(step) => self.replay(step, cx),
            Msg::Rematch(level) => self.rematch(level, cx),
            Msg::Practise(step) => {
                let session = self.game.session().clone();
                cx.ask(
                    move |service| service.practise(&session, step),
                    |table| Msg::Start(Some(Box::new(table))),
                );
            }
            Msg::Leftover if was_guarded => self.guard = PAUSE,
            Msg::Leftover => {}
            Msg::Back => cx.back(),

            Msg::Shown => {
                self.retry_save(cx);
                if self.review.is_none() {
                    self.has_review = self.game.session().setup().variant.has_decisions()
                        && !self.own_sides(&cx.shared.reader()).is_empty();
                    let session = self.game.session().clone();
                    let id = self.table().game;
                    cx.run(Lane::Compute, move |service| {
                        let story = Story::told_to(&service.reader(), &session);
                        let earlier = id.map(|id| service.earlier_skill(id, session.setup()));
                        Msg::Solved(Box::new(story), earlier.unwrap_or_default())
                    });
                }
                if animation::rate(cx.shared.settings.speed).is_none() {
                    self.shower = Duration::ZERO;
                }
            }
            Msg::Tick(elapsed) => {
                self.guard = self.guard.saturating_sub(elapsed);
                self.shower = self.shower.saturating_sub(elapsed);
            }
            Msg::Solved(story, earlier) => {
                self.game.mark_solved();
                let session = self.game.session();
                self.assessments =
                    BySide::from_fn(|side| story.assess(session, side, earlier[side]));
                let own_sides = self.own_sides(&cx.shared.reader());
                self.review = Some(Box::new(Review::new(self.table().clone(), *story, own_sides)));
            }
            Msg::Answered(answer) => match *answer {
                Ok(Some(table)) => self.game.table = table,
                Ok(None) => {}
                Err(error) => cx.warn(error),
            },
            // Practice comes back to this result afterwards, and a rematch does not.
            Msg::Start(Some(table)) if table.is_practice() => cx.open(Route::Game(table)),
            Msg::Start(Some(table)) => cx.replace(Route::Game(table)),
            Msg::Start(None) => cx.back(),
        }
    }
}

impl Msg {
    const fn is_from_user(&self) -> bool {
        !matches!(
            self,
            Self::Shown | Self::Tick(_) | Self::Solved(..) | Self::Answered(_) | Self::Start(_)
        )
    }
}
