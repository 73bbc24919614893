//! A game on screen: its board, its scores, its log and its animation. Live play, replays and the
//! result all show one of these.
//!
//! The session may be ahead of the screen. A step reaches the board, the scores and the log only
//! when its animation lands, so nothing that a view draws can give a result away.

use std::time::Duration;

use crate::{
    odds::{self, Odds},
    play::{
        GameKind, Names, PlayerName, Session,
        games::{chain::coach::Explanation, diceicles::Scorecard},
    },
    rules::{Break, BySide, Event, Game, Input, Need, Side},
    tui::{
        animation::{Clock, FRAME, Pace},
        context::{Context, Lane},
    },
};

/// How long the computer seems to think, in seconds at normal speed.
const THINKING: f32 = 0.5;
/// How long a step stays on show before the computer's next, unless the game says otherwise.
const BEFORE_COMPUTER: f32 = 0.3;
/// How long the winning step stays on show.
const VICTORY: f32 = 1.0;

#[derive(Debug)]
pub(crate) struct GameModel {
    pub(crate) board: Board,
    pub(crate) scores: Scores,
    pub(crate) log: Log,
    pub(crate) animation: Animation,
    /// The whole game so far, with any steps that have yet to land.
    pub(crate) session: Session,
    /// The steps at which every choice was worth the same, and the app chose without asking.
    pub(crate) unasked: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct Board {
    /// The position on show.
    pub(crate) position: Game,
    /// The position before the last step.
    pub(crate) before: Game,
    /// How many steps have landed.
    pub(crate) steps: usize,
    /// How many of the landed steps were coins. This tells two like rolls apart when nothing moves.
    pub(crate) turns: usize,
    /// The latest position whose odds may be shown, because they give no choice away.
    settled: Option<Game>,
}

/// The points and the odds. They are worked out as each step lands, so drawing never asks a solver.
#[derive(Debug, Default)]
pub(crate) struct Scores {
    pub(crate) points: BySide<u16>,
    /// What each round added, in a game that has a scorecard.
    pub(crate) card: Scorecard,
    pub(crate) odds: Option<Odds>,
    /// At a decision, the decider's chance after each choice.
    pub(crate) choices: Vec<(Input, f64)>,
    /// At a decision, why the best choice is best, against the choice that was made if there is one.
    pub(crate) explanation: Option<Explanation>,
    /// Whether the solver is ready. Until it is, there are no odds.
    pub(crate) is_solved: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Log {
    /// All that has happened up to the position on show.
    pub(crate) events: Vec<Event>,
    /// Where the last step's events begin.
    last_step_from: usize,
    /// The person who chose last.
    pub(crate) chooser: Option<Side>,
    /// Where the events begin that the next person to choose may not have taken in.
    unseen_from: usize,
    /// One past the last event in view, while the log is scrolled back.
    pub(crate) scrolled_to: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Animation {
    Still,
    /// The coin is spinning, or the die is tumbling.
    Rolling(Clock),
    /// The last step has landed, and what it did is being drawn.
    Settling(Clock),
}

impl Board {
    fn at_start(start: Game) -> Self {
        Self {
            settled: (!start.is_bound_for_decision()).then(|| start.clone()),
            before: start.clone(),
            position: start,
            steps: 0,
            turns: 0,
        }
    }

    fn take(&mut self, input: Input) {
        let next = self.position.after(input);
        self.before = std::mem::replace(&mut self.position, next);
        self.steps += 1;
        if matches!(input, Input::Coin(_)) {
            self.turns += 1;
        }
        if !self.position.is_bound_for_decision() {
            self.settled = Some(self.position.clone());
        }
    }
}

impl Log {
    /// The events of the step that landed last.
    pub(crate) fn latest(&self) -> &[Event] {
        &self.events[self.last_step_from..]
    }

    /// The events of this round since a person last chose. Between two people, it goes back to the
    /// first of that person's choices in a row.
    pub(crate) fn unseen(&self) -> &[Event] {
        &self.events[self.unseen_from..]
    }
}

impl Animation {
    pub(crate) const fn is_still(self) -> bool {
        matches!(self, Self::Still)
    }

    /// How far along the last step's consequences are, from 0 to 1.
    pub(crate) fn settling(self) -> f32 {
        match self {
            Self::Settling(clock) => clock.progress(),
            Self::Still | Self::Rolling(_) => 1.0,
        }
    }

    /// When the picture will next change, if it is moving.
    pub(crate) fn next_frame(self) -> Option<Duration> {
        match self {
            Self::Rolling(clock) | Self::Settling(clock) if !clock.is_done() => Some(FRAME),
            _ => None,
        }
    }
}

impl GameModel {
    /// Shows the session as it stands.
    pub(crate) fn new(session: Session) -> Self {
        // A game with no decisions is solved in no time.
        let is_solved = !session.setup().variant.has_decisions();
        let mut model = Self {
            board: Board::at_start(session.history().position(0)),
            scores: Scores { is_solved, ..Scores::default() },
            log: Log::default(),
            animation: Animation::Still,
            session,
            unasked: Vec::new(),
        };
        model.jump_to(usize::MAX);
        model
    }

    pub(crate) fn names(&self) -> Names<'_> {
        self.session.setup().names()
    }

    pub(crate) fn has_player(&self, name: &PlayerName) -> bool {
        self.session.setup().side_of(name).is_some()
    }

    pub(crate) const fn kind(&self) -> GameKind {
        self.session.kind()
    }

    /// How many steps the game has had, whether or not they have landed.
    pub(crate) const fn total_steps(&self) -> usize {
        self.session.history().len()
    }

    /// The step that lands next.
    pub(crate) fn next_input(&self) -> Option<Input> {
        self.session.history().input(self.board.steps)
    }

    /// Whether the position on show is a decision in which every choice is worth the same.
    pub(crate) fn is_free_choice(&self) -> bool {
        let choices = &self.scores.choices;
        odds::best(choices)
            .is_some_and(|(_, best)| choices.iter().all(|(_, win)| best - win <= odds::TIE))
    }

    /// Whether the app has chosen for a person in the position on show.
    pub(crate) fn is_taken_unasked(&self) -> bool {
        self.unasked.contains(&self.board.steps)
    }

    /// Whether every step has landed, and nothing is moving.
    pub(crate) const fn has_caught_up(&self) -> bool {
        self.board.steps == self.total_steps() && self.animation.is_still()
    }

    /// What is in the air, and how far along it is. This does not say what it will show.
    pub(crate) fn rolling(&self) -> Option<(Need, f32)> {
        let Animation::Rolling(clock) = self.animation else { return None };
        let is_giving_up = matches!(self.next_input(), Some(Input::GiveUp(_)));
        (!is_giving_up).then(|| (self.board.position.need(), clock.progress()))
    }

    /// Takes in the steps that a live game has made since it was last seen. None of them lands yet.
    pub(crate) fn follow(&mut self, session: &Session) {
        let has_changed = session.history().len() != self.total_steps()
            || session.is_hinted() != self.session.is_hinted()
            || session.setup().names() != self.names();
        if has_changed {
            self.session = session.clone();
        }
    }

    /// Has the solver made ready on another thread, unless it is ready already. The screen is then
    /// sent `when_solved`.
    pub(crate) fn start_solver<M: Send + 'static>(&self, cx: &mut Context<'_, M>, when_solved: M) {
        if self.scores.is_solved {
            return;
        }
        let position = self.board.position.clone();
        cx.run(Lane::Compute, move |_| {
            // Asking for any odds makes the solver ready. The answer is not needed.
            let _ = odds::win(&position);
            when_solved
        });
    }

    pub(crate) fn mark_solved(&mut self) {
        self.scores.is_solved = true;
        self.update_odds();
    }

    /// Shows the game after this many steps, with no animation.
    pub(crate) fn jump_to(&mut self, steps: usize) {
        if steps < self.board.steps {
            self.board = Board::at_start(self.session.history().position(0));
            self.scores = Scores { is_solved: self.scores.is_solved, ..Scores::default() };
            self.log = Log::default();
        }
        while self.board.steps < steps.min(self.total_steps()) {
            self.land_step();
        }
        self.animation = Animation::Still;
        self.update_odds();
    }

    /// Plays `seconds` of animation. The next step is thrown whenever `may_throw` says so, and it
    /// hangs in the air unless it is among the first `may_land`.
    pub(crate) fn animate(
        &mut self,
        mut seconds: f32,
        pace: Pace,
        may_land: usize,
        may_throw: impl Fn(&Board) -> bool,
    ) {
        loop {
            let has_next_step = self.board.steps < self.total_steps();
            self.animation = match &mut self.animation {
                Animation::Still if has_next_step && may_throw(&self.board) => {
                    Animation::Rolling(Clock::new(self.time_in_the_air(pace)))
                }
                Animation::Still => return,
                Animation::Rolling(clock) => {
                    let has_come_down = clock.run(&mut seconds);
                    if !has_come_down || self.board.steps >= may_land {
                        return;
                    }
                    self.land_step();
                    self.update_odds();
                    Animation::Settling(Clock::new(self.time_to_settle(pace)))
                }
                Animation::Settling(clock) => {
                    if !clock.run(&mut seconds) {
                        return;
                    }
                    Animation::Still
                }
            };
        }
    }

    /// Puts the next step on the board, in the scores and in the log.
    fn land_step(&mut self) {
        let Some(input) = self.next_input() else { return };
        self.note_what_is_seen();
        let events = self.session.history().events_of(self.board.steps);
        self.board.take(input);
        self.scores.points = self.board.position.points();
        for &event in events {
            self.scores.card.note(event);
        }
        self.log.last_step_from = self.log.events.len();
        self.log.events.extend(events);
    }

    /// A person who chooses has seen the board, and a new round leaves nothing of the old to see.
    fn note_what_is_seen(&mut self) {
        let setup = self.session.setup();
        let chooser = match self.board.position.need() {
            Need::Decision(side) if !self.is_taken_unasked() => setup.person(side).map(|_| side),
            _ => None,
        };
        let is_again = setup.has_two_people() && chooser == self.log.chooser;
        if (chooser.is_some() && !is_again) || self.board.position.at_break() == Break::Round {
            self.log.chooser = chooser;
            self.log.unseen_from = self.log.events.len();
        }
    }

    fn update_odds(&mut self) {
        if !self.scores.is_solved {
            return;
        }
        let position = &self.board.position;
        self.scores.odds = self.board.settled.as_ref().map(Odds::of);
        if let Need::Decision(side) = position.need() {
            self.scores.choices = odds::choices(position, side);
            self.scores.explanation = position.explain(self.next_input());
        } else {
            self.scores.choices.clear();
            self.scores.explanation = None;
        }
    }

    fn time_in_the_air(&self, pace: Pace) -> f32 {
        match self.next_input() {
            Some(draw @ (Input::Coin(_) | Input::Die(_))) => {
                (pace.in_the_air)(draw, self.computer_is_next())
            }
            Some(Input::GiveUp(_)) | None => 0.0,
            Some(_) if self.computer_is_next() || self.is_taken_unasked() => THINKING,
            Some(_) => 0.0,
        }
    }

    fn time_to_settle(&self, pace: Pace) -> f32 {
        let computer_is_next = self.computer_is_next();
        let usual = if computer_is_next { BEFORE_COMPUTER } else { 0.0 };
        let time = |&event: &Event| match event {
            Event::Won { .. } => VICTORY,
            _ => (pace.lingers)(event, computer_is_next).unwrap_or(usual),
        };
        self.log.latest().iter().map(time).fold(0.0, f32::max)
    }

    fn computer_is_next(&self) -> bool {
        self.session.setup().computer_moves(&self.board.position)
    }
}
