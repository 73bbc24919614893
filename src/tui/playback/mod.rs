//! A game as it is shown: live play, replays and the result all stand on this.
//!
//! The session may be ahead of the screen. Views see only the position that has landed, so no
//! panel can give a result away.

mod diceicles;
mod race;
mod view;

use std::time::Duration;

pub(crate) use view::{Stage, scroll_keys};

use super::{
    animation::{Clock, FRAME},
    page::Context,
};
use crate::{
    odds::Odds,
    play::{GameKind, Session},
    rules::{Event, Found, Game, Input, Need, Rules},
};

#[derive(Clone, Copy, Debug)]
enum Motion {
    Still,
    /// The next step is in the air.
    Rolling(Clock),
    /// The last step has landed, and its consequences are being drawn.
    Settling(Clock),
}

#[derive(Debug)]
pub(crate) struct Playback {
    pub(crate) session: Session,
    /// How many steps have landed.
    shown: usize,
    game: Game,
    /// The position before the last step.
    before: Game,
    /// Name Race turns so far, so that two like rolls can be told apart without any motion.
    turns: usize,
    motion: Motion,
    /// Whether the odds can be had without a wait.
    solved: bool,
    /// One past the last event in view, while the log is scrolled back.
    log_end: Option<usize>,
}

impl Playback {
    /// Shows the session as it stands.
    pub(crate) fn new(session: Session) -> Self {
        let start = session.position(0);
        let mut playback = Self {
            solved: start.rules() == Rules::Classic,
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

    /// Tactics takes a moment to solve, which is spent on another thread.
    pub(crate) fn solve(&self, cx: &mut Context<'_>) {
        if !self.solved {
            cx.solve(self.game.clone());
        }
    }

    pub(crate) const fn mark_solved(&mut self) {
        self.solved = true;
    }

    pub(crate) const fn is_solved(&self) -> bool {
        self.solved
    }

    pub(crate) const fn shown(&self) -> usize {
        self.shown
    }

    pub(crate) const fn game(&self) -> &Game {
        &self.game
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
            self.game = self.session.position(0);
            (self.before, self.shown, self.turns, self.log_end) = (self.game.clone(), 0, 0, None);
        }
        while self.shown < step && self.land() {}
        self.motion = Motion::Still;
    }

    /// Plays `seconds` of animation towards step `target`, landing nothing beyond `cleared`.
    pub(crate) fn run(&mut self, mut seconds: f32, target: usize, cleared: usize) {
        loop {
            self.motion = match &mut self.motion {
                Motion::Still if self.shown < target => {
                    Motion::Rolling(Clock::new(self.roll_time()))
                }
                Motion::Still => return,
                Motion::Rolling(clock) => {
                    if !(clock.run(&mut seconds) && self.shown < cleared && self.land()) {
                        return;
                    }
                    Motion::Settling(Clock::new(self.settle_time()))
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
        let Some(input) = self.session.input(self.shown) else { return false };
        let next = self.game.after(input);
        self.before = std::mem::replace(&mut self.game, next);
        self.shown += 1;
        self.turns += usize::from(matches!(input, Input::Coin(_)));
        true
    }

    /// A Name Race turn takes 0.88 s in all, and less when it writes nothing.
    fn roll_time(&self) -> f32 {
        match (self.session.input(self.shown), self.kind(), self.computer_is_next()) {
            (Some(Input::Coin(_)), GameKind::Race, _) => 0.27,
            (Some(Input::Coin(_)), GameKind::Diceicles, _) => 0.7,
            (Some(Input::Die(_)), GameKind::Race, _) => 0.33,
            (Some(Input::Die(_)), _, false) => 0.45,
            (Some(Input::Die(_)), _, true) => 0.55,
            (Some(Input::Choice(_)), _, true) => 0.5,
            _ => 0.0,
        }
    }

    fn settle_time(&self) -> f32 {
        let computer_is_next = self.computer_is_next();
        let time = |event: &Event| match event {
            Event::Flipped { .. } => 0.03,
            Event::Rolled { found: Found::Empty, .. } => 0.25,
            Event::Rolled { .. } => 0.2,
            Event::Erased { .. } => 0.8,
            Event::Cracked { .. } | Event::Won { .. } => 1.0,
            // Long enough to read the scoring before the computer's dice replace it.
            Event::Thrown { .. } | Event::Banked { .. } | Event::Duelled { .. }
                if computer_is_next =>
            {
                1.0
            }
            _ if computer_is_next => 0.3,
            _ => 0.0,
        };
        self.last_events().iter().map(time).fold(0.0, f32::max)
    }

    fn computer_is_next(&self) -> bool {
        self.session.setup().computer_moves(&self.game)
    }

    fn events(&self) -> &[Event] {
        self.session.events(self.shown)
    }

    fn last_events(&self) -> &[Event] {
        self.shown.checked_sub(1).map_or(&[], |step| self.session.events_of(step))
    }

    /// What is in the air, and how far along it is. What it will show is not to be had from here.
    fn rolling(&self) -> Option<(Need, f32)> {
        match (self.motion, self.session.input(self.shown)) {
            (_, Some(Input::GiveUp(_))) => None,
            (Motion::Rolling(clock), _) => Some((self.game.need(), clock.progress())),
            _ => None,
        }
    }

    /// How far along the last step's consequences are, from 0 to 1.
    fn settling(&self) -> f32 {
        match self.motion {
            Motion::Settling(clock) => clock.progress(),
            _ => 1.0,
        }
    }

    /// The odds of the latest position that is not bound for a decision.
    fn odds(&self) -> Option<Odds> {
        if !self.solved {
            return None;
        }
        if !self.game.is_bound_for_decision() {
            return Some(Odds::of(&self.game));
        }
        let earlier = self.session.positions().take(self.shown);
        earlier.filter(|game| !game.is_bound_for_decision()).last().as_ref().map(Odds::of)
    }
}
