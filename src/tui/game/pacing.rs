//! When the next roll is asked for, and how fast the screen catches up with the table.
//!
//! At one keyboard the screen sets the pace: it asks for each turn when the last has landed. A
//! server's game does not wait for the screen, which catches up at its own user's speed.

use std::time::Duration;

use super::{
    GameModel,
    model::{Animation, Autoplay, Board},
};
use crate::{
    data::{Move, Speed},
    play::{Finish, GameKind},
    tui::animation::{self, FRAME},
};

/// A round that plays itself starts this much faster than usual.
const AUTOPLAY_START: f32 = 2.0;
/// Such a round gets e times faster again in this many seconds. Six spots then take about 3 s, and
/// 200 spots, with eighty times the turns, about 12 s.
const AUTOPLAY_GROWTH: f32 = 2.2;
/// At speed, this many seconds' worth of turns are asked for at a time.
const AUTOPLAY_BATCH: f32 = 0.1;

/// Turns in which nobody decides anything go at up to this many times the usual speed.
const FASTEST_WATCHING: usize = 5;

/// On a server, rolls that are made without a key go at this many times the usual speed.
const SERVED_AUTOPLAY: f32 = 3.0;
/// On a server, a finished round stays on show for this many seconds.
const ROUND_PAUSE: f32 = 2.0;
/// On a server, a screen that is further behind than this many steps skips to the present.
const BACKLOG: usize = 40;

/// Moves the coin and the die on by some real time. Returns any roll that is now due without a key.
pub(super) fn advance(model: &mut GameModel, elapsed: Duration, speed: Speed) -> Option<Move> {
    let seconds = if model.is_held() { 0.0 } else { elapsed.as_secs_f32() };
    if let Some(autoplay) = &mut model.pacing.autoplay {
        autoplay.seconds += seconds;
    }
    let rate = animation::rate(speed);
    model.catch_up(seconds, rate);
    let roll = model.roll_without_key(rate)?;
    model.pacing.rolled_after = Some(model.total_steps());
    model.catch_up(0.0, rate);
    Some(roll)
}

/// When the game will next look different without any input.
pub(crate) fn next_tick(model: &GameModel) -> Option<Duration> {
    let is_hanging = matches!(model.animation, Animation::Rolling(clock) if clock.is_done());
    if model.has_caught_up() {
        animation::next_second(model.table.clock?)
    } else {
        (!is_hanging && !model.is_held()).then_some(FRAME)
    }
}

impl GameModel {
    /// Notes that a roll is being asked for, which at one keyboard starts its throw at once.
    pub(super) fn expect_roll(&mut self) {
        // This cuts short the animation of the last step.
        self.jump_to(self.board.steps);
        self.pacing.rolled_after = Some(self.total_steps());
    }

    /// At one keyboard, each round of DICEICLES opens with a card.
    pub(super) fn has_card_to_turn_up(&self) -> bool {
        let has_cards = self.kind() == GameKind::Diceicles && !self.table.is_served();
        has_cards && self.board.is_between_rounds() && !self.shows_card()
    }

    pub(super) fn turn_up_card(&mut self) {
        self.jump_to(self.board.steps);
        self.pacing.card_at = Some(self.board.steps);
    }

    /// Lands every step that the table has made. At one keyboard that also stops any autoplay.
    pub(super) fn land(&mut self) {
        if !self.table.is_served() {
            self.pacing.autoplay = None;
        }
        if self.board.steps < self.total_steps() || !self.has_step_to_land() {
            self.jump_to(usize::MAX);
        }
    }

    pub(super) fn toggle_autoplay(&mut self) {
        self.pacing.autoplay = match self.pacing.autoplay {
            Some(_) => None,
            None => Some(Autoplay { round: self.board.position.round(), seconds: 0.0 }),
        };
    }

    /// Autoplay outlasts a tournament's pause, but no other refusal, which it would only repeat.
    pub(super) fn call_off_roll(&mut self) {
        self.pacing.rolled_after = None;
        if !self.table.is_paused {
            self.pacing.autoplay = None;
        }
        self.jump_to(self.board.steps);
    }

    /// At one keyboard, play waits while a question is open.
    fn is_held(&self) -> bool {
        self.controls.question.is_some() && !self.table.is_served()
    }

    /// `rate` is how many seconds of animation play in a real one, or `None` for no motion.
    fn catch_up(&mut self, seconds: f32, rate: Option<f32>) {
        let Some(rate) = rate.filter(|_| !self.should_skip()) else {
            if self.board.steps < self.total_steps() || !self.animation.is_still() {
                self.jump_to(usize::MAX);
            }
            return;
        };
        let mut seconds = seconds * rate;
        if self.animation.is_still() {
            self.pacing.rested += std::mem::take(&mut seconds);
        } else {
            self.pacing.rested = 0.0;
        }
        // At one keyboard, a finished round waits for a key instead of a pause.
        let pauses_after_round = self.table.is_served();
        let pause_ended_at = (self.pacing.rested >= ROUND_PAUSE).then_some(self.board.steps);
        let may_throw = |board: &Board| {
            let has_round_ended = board.steps > 0 && board.is_between_rounds();
            let has_pause = pauses_after_round && has_round_ended;
            !has_pause || pause_ended_at == Some(board.steps)
        };
        self.animate(seconds * self.autoplay_speed() * self.watching_speed(), may_throw);
    }

    /// Whether the steps that have yet to land are not worth watching.
    fn should_skip(&self) -> bool {
        match self.session().finish() {
            Finish::PlayedOut => true,
            _ if self.table.is_served() => self.total_steps() - self.board.steps > BACKLOG,
            Finish::Forfeit => true,
            Finish::Played => false,
        }
    }

    /// Where turns play themselves, each one since a person last chose is quicker than the one
    /// before. A person's own roll is not counted, and a finished chain is never hurried.
    fn watching_speed(&self) -> f32 {
        let position = &self.board.position;
        if !self.kind().rolls_itself()
            || self.board.is_between_rounds()
            || position.winner().is_some()
        {
            return 1.0;
        }
        let turns = self.board.turns.saturating_sub(self.pacing.turn_of_last_choice);
        let is_persons_roll =
            position.mover().is_some() && !self.session().setup().computer_moves(position);
        let watched = turns.saturating_sub(is_persons_roll.into());
        (1 + watched).min(FASTEST_WATCHING) as f32
    }

    fn autoplay_speed(&self) -> f32 {
        match self.pacing.autoplay {
            None => 1.0,
            Some(_) if self.table.is_served() => SERVED_AUTOPLAY,
            Some(Autoplay { seconds, .. }) => {
                AUTOPLAY_START * (seconds / AUTOPLAY_GROWTH).min(10.0).exp()
            }
        }
    }

    fn roll_without_key(&mut self, rate: Option<f32>) -> Option<Move> {
        // Autoplay ends with its round. At one keyboard, where any key stops it, so does a decision.
        // Between rounds, a position counts as in the coming one.
        let round = self.board.position.round();
        let is_deciding = self.is_own_turn() && !self.is_own_roll() && !self.table.is_served();
        self.pacing.autoplay.take_if(|autoplay| autoplay.round != round || is_deciding);

        if !self.is_own_roll() || self.awaits_roll() || self.is_held() {
            None
        } else if self.pacing.autoplay.is_some() {
            let batch = |rate: f32| (rate * self.autoplay_speed() * AUTOPLAY_BATCH).ceil() as usize;
            Some(Move::RollOn(rate.map_or(usize::MAX, batch)))
        } else {
            (self.table.needs_no_key() && !self.board.is_between_rounds()).then_some(Move::Roll)
        }
    }
}
