//! A game as it is shown: live play, replays and the result all stand on this.
//!
//! The session may be ahead of the screen. Views see only the position that has landed, so no
//! panel can give a result away.

use std::time::Duration;

use super::animation::{Clock, FRAME};
use crate::{
    odds::{self, Odds},
    play::{GameKind, Names, Session},
    rules::{Event, Game, Input, Need},
};

/// How long a game's steps take, in seconds at normal speed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// A coin or a die, given whether the computer is to roll it.
    pub(crate) in_the_air: fn(Input, bool) -> f32,
    /// One of the game's own events, given whether the computer moves next.
    pub(crate) lingers: fn(Event, bool) -> Option<f32>,
}

#[derive(Clone, Copy, Debug)]
enum Motion {
    Still,
    /// The next step is in the air.
    Rolling(Clock),
    /// The last step has landed, and its consequences are being drawn.
    Settling(Clock),
}

#[derive(Debug)]
pub(crate) struct GameModel {
    pub(crate) session: Session,
    /// How many steps have landed.
    shown: usize,
    game: Game,
    /// The position before the last step.
    before: Game,
    /// Coins so far, so that two like rolls can be told apart without any motion.
    turns: usize,
    motion: Motion,
    /// Whether the odds can be had without a wait.
    solved: bool,
    /// Worked out as steps land, so that drawing never asks a solver.
    odds: Option<Odds>,
    /// At a decision, the decider's chance after each choice.
    choices: Vec<(Input, f64)>,
    swings: Vec<Option<f64>>,
    /// One past the last event in view, while the log is scrolled back.
    pub(crate) log_end: Option<usize>,
}

impl GameModel {
    /// Shows the session as it stands.
    pub(crate) fn new(session: Session) -> Self {
        let start = session.history().position(0);
        let mut playback = Self {
            solved: !session.setup().variant.has_decisions(),
            odds: None,
            choices: Vec::new(),
            swings: Vec::new(),
            session,
            shown: 0,
            before: start.clone(),
            game: start,
            turns: 0,
            motion: Motion::Still,
            log_end: None,
        };
        playback.seek(usize::MAX);
        playback
    }

    /// Takes in the steps that a live game has made since it was last seen. None of them lands yet.
    pub(crate) fn follow(&mut self, session: &Session) {
        let has_changed = session.history().len() != self.session.history().len()
            || session.is_hinted() != self.session.is_hinted()
            || session.setup().names() != self.session.setup().names();
        if has_changed {
            self.session = session.clone();
        }
    }

    /// Decisions take a moment to solve, which the owner spends on another thread.
    pub(crate) fn mark_solved(&mut self) {
        self.solved = true;
        self.appraise();
    }

    pub(crate) const fn is_solved(&self) -> bool {
        self.solved
    }

    pub(crate) const fn shown(&self) -> usize {
        self.shown
    }

    /// The position on show, with its board and its scores.
    pub(crate) const fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) const fn before(&self) -> &Game {
        &self.before
    }

    pub(crate) const fn turns(&self) -> usize {
        self.turns
    }

    pub(crate) const fn odds(&self) -> Option<Odds> {
        self.odds
    }

    pub(crate) fn choices(&self) -> &[(Input, f64)] {
        &self.choices
    }

    /// At a decision, what each spot is worth.
    pub(crate) fn swings(&self) -> &[Option<f64>] {
        &self.swings
    }

    pub(crate) fn names(&self) -> Names<'_> {
        self.session.setup().names()
    }

    pub(crate) const fn kind(&self) -> GameKind {
        self.session.kind()
    }

    pub(crate) const fn is_still(&self) -> bool {
        matches!(self.motion, Motion::Still)
    }

    /// Jumps to a step without any motion.
    pub(crate) fn seek(&mut self, step: usize) {
        if step < self.shown {
            self.game = self.session.history().position(0);
            (self.before, self.shown, self.turns, self.log_end) = (self.game.clone(), 0, 0, None);
        }
        while self.shown < step && self.land() {}
        self.motion = Motion::Still;
        self.appraise();
    }

    /// Plays `seconds` of animation towards step `target`, landing nothing beyond `cleared`.
    pub(crate) fn run(&mut self, mut seconds: f32, target: usize, cleared: usize, pace: Pace) {
        loop {
            self.motion = match &mut self.motion {
                Motion::Still if self.shown < target => {
                    Motion::Rolling(Clock::new(self.roll_time(pace)))
                }
                Motion::Still => return,
                Motion::Rolling(clock) => {
                    if !(clock.run(&mut seconds) && self.shown < cleared && self.land()) {
                        return;
                    }
                    self.appraise();
                    Motion::Settling(Clock::new(self.settle_time(pace)))
                }
                Motion::Settling(clock) => {
                    if !clock.run(&mut seconds) {
                        return;
                    }
                    Motion::Still
                }
            };
        }
    }

    /// When the picture will next change, if it is moving.
    pub(crate) fn next_frame(&self) -> Option<Duration> {
        match self.motion {
            Motion::Rolling(clock) | Motion::Settling(clock) if !clock.is_done() => Some(FRAME),
            _ => None,
        }
    }

    fn land(&mut self) -> bool {
        let Some(input) = self.session.history().input(self.shown) else { return false };
        let next = self.game.after(input);
        self.before = std::mem::replace(&mut self.game, next);
        self.shown += 1;
        self.turns += usize::from(matches!(input, Input::Coin(_)));
        true
    }

    fn roll_time(&self, pace: Pace) -> f32 {
        match self.session.history().input(self.shown) {
            Some(draw @ (Input::Coin(_) | Input::Die(_))) => {
                (pace.in_the_air)(draw, self.computer_is_next())
            }
            Some(Input::GiveUp(_)) | None => 0.0,
            // The computer seems to think.
            Some(_) if self.computer_is_next() => 0.5,
            Some(_) => 0.0,
        }
    }

    fn settle_time(&self, pace: Pace) -> f32 {
        let computer_is_next = self.computer_is_next();
        let usual = if computer_is_next { 0.3 } else { 0.0 };
        let time = |&event: &Event| match event {
            Event::Won { .. } => 1.0,
            _ => (pace.lingers)(event, computer_is_next).unwrap_or(usual),
        };
        self.last_events().iter().map(time).fold(0.0, f32::max)
    }

    fn computer_is_next(&self) -> bool {
        self.session.setup().computer_moves(&self.game)
    }

    /// The log: all that has happened up to the position on show.
    pub(crate) fn events(&self) -> &[Event] {
        self.session.history().events(self.shown)
    }

    pub(crate) fn last_events(&self) -> &[Event] {
        self.shown.checked_sub(1).map_or(&[], |step| self.session.history().events_of(step))
    }

    /// What is in the air, and how far along it is. What it will show is not to be had from here.
    pub(crate) fn rolling(&self) -> Option<(Need, f32)> {
        match (self.motion, self.session.history().input(self.shown)) {
            (_, Some(Input::GiveUp(_))) => None,
            (Motion::Rolling(clock), _) => Some((self.game.need(), clock.progress())),
            _ => None,
        }
    }

    /// How far along the last step's consequences are, from 0 to 1.
    pub(crate) fn settling(&self) -> f32 {
        match self.motion {
            Motion::Settling(clock) => clock.progress(),
            _ => 1.0,
        }
    }

    /// The odds are those of the latest position that is not bound for a decision.
    fn appraise(&mut self) {
        if !self.solved {
            return;
        }
        self.odds = if self.game.is_bound_for_decision() {
            self.session.history().settled(self.shown).as_ref().map(Odds::of)
        } else {
            Some(Odds::of(&self.game))
        };
        (self.choices, self.swings) = match self.game.need() {
            Need::Decision(side) => (odds::choices(&self.game, side), odds::swings(&self.game)),
            _ => Default::default(),
        };
    }
}
