//! The pace of play at one keyboard: what a key sets off, and what follows by itself.

use std::time::Duration;

use crate::{
    play::{Level, Session},
    rules::{Break, Need, Side},
    service::Move,
    tui::{
        animation::{self, FRAME},
        context::Context,
        game::{look, model::GameModel},
        local_table::LocalTable,
    },
};

/// A round that plays itself starts this much faster than usual.
const AUTOPLAY_START: f32 = 2.0;
/// Such a round gets e times faster again in this many seconds. Six spots then take about 3 s, and
/// 200 spots, with eighty times the turns, about 12 s.
const AUTOPLAY_GROWTH: f32 = 2.2;
/// At speed, this many seconds' worth of turns are taken and saved at a time.
const AUTOPLAY_BATCH: f32 = 0.1;

#[derive(Debug)]
pub(super) struct LocalPlay {
    pub(super) table: LocalTable,
    /// The steps up to this one land without their animation.
    hurried: usize,
    /// How many seconds the round has been playing itself for, if it is.
    autoplay: Option<f32>,
    /// The step at which a round's card was turned up.
    card_at: Option<usize>,
}

impl LocalPlay {
    pub(super) fn new(table: LocalTable) -> Self {
        let mut play = Self { table, hurried: 0, autoplay: None, card_at: None };
        if play.opens_round() {
            play.card_at = Some(play.steps());
        }
        play
    }

    pub(super) const fn session(&self) -> &Session {
        self.table.table.session()
    }

    const fn steps(&self) -> usize {
        self.session().history().len()
    }

    pub(super) const fn is_autoplaying(&self) -> bool {
        self.autoplay.is_some()
    }

    pub(super) fn is_in_the_air(&self, game: &GameModel) -> bool {
        game.board.steps.max(self.hurried) < self.steps()
    }

    pub(super) fn shows_card(&self, game: &GameModel) -> bool {
        self.card_at == Some(game.board.steps)
    }

    /// Whether a round is about to begin with its card.
    fn opens_round(&self) -> bool {
        look(self.session().kind()).has_round_cards && self.is_between_rounds()
    }

    fn is_between_rounds(&self) -> bool {
        self.session().game().at_break() == Break::Round
    }

    /// Has everything that is in the air land as soon as it is saved, and stops playing on.
    pub(super) const fn land(&mut self) {
        self.hurried = self.steps();
        self.autoplay = None;
    }

    /// Turns up the next round's card, or else takes the next turn.
    pub(super) fn roll(&mut self, game: &mut GameModel) {
        // This cuts short the animation of the last step.
        game.jump_to(game.board.steps);
        if self.opens_round() && self.card_at != Some(self.steps()) {
            self.card_at = Some(self.steps());
        } else {
            self.take_turn(game);
        }
    }

    pub(super) fn finish_round(&mut self, game: &GameModel) {
        if self.is_between_rounds() && !self.is_in_the_air(game) {
            self.take_turn(game);
        }
        self.autoplay = Some(0.0);
    }

    pub(super) fn play<M: Send + 'static>(
        &mut self,
        side: Side,
        wanted: Move,
        cx: &mut Context<'_, M>,
    ) {
        if let Err(error) = self.table.table.play(side, wanted) {
            cx.warn(error);
        }
        if wanted == Move::GiveUp {
            self.land();
        }
    }

    /// Takes the steps that belong together: a coin with its die, or the computer's whole throw.
    /// Returns false if the game is waiting for something else.
    fn take_turn(&mut self, game: &GameModel) -> bool {
        let steps_before = self.steps();
        while (game.scores.is_solved || !self.needs_solver()) && self.table.table.advance() {
            let is_mid_turn = self.session().game().at_break() < Break::Turn;
            if !is_mid_turn || !self.session().moves_by_itself() {
                break;
            }
        }
        self.steps() > steps_before
    }

    /// Whether the next step may be a decision by the perfect computer.
    fn needs_solver(&self) -> bool {
        self.session().setup().computer_level() == Some(Level::Perfect)
            && matches!(self.session().game().need(), Need::Decision(_))
    }

    /// Takes up to `most` turns that need no key, and returns how many it took.
    fn take_own_turns(&mut self, game: &GameModel, most: usize) -> usize {
        for taken in 0..most {
            let needs_no_key = self.is_autoplaying() || self.session().moves_by_itself();
            if !needs_no_key || self.is_between_rounds() || !self.take_turn(game) {
                return taken;
            }
        }
        most
    }

    /// Moves everything on by `seconds` of real time. While a question is open, play waits.
    pub(super) fn animate<M>(
        &mut self,
        game: &mut GameModel,
        seconds: f32,
        is_asking: bool,
        cx: &Context<'_, M>,
    ) {
        let Some(rate) = animation::rate(cx.shared.settings.speed) else {
            self.take_own_turns(game, if is_asking { 0 } else { usize::MAX });
            self.land();
            return self.show(game, 0.0);
        };
        let seconds = if is_asking { 0.0 } else { seconds };
        self.autoplay = self.autoplay.map(|so_far| so_far + seconds);
        let rate = rate * self.autoplay.map_or(1.0, autoplay_speed);
        self.show(game, seconds * rate);
        if game.has_caught_up() {
            let most = if is_asking { 0 } else { (rate * AUTOPLAY_BATCH).ceil() as usize };
            if self.take_own_turns(game, most) == 0 {
                self.autoplay = None;
            }
        }
        self.show(game, 0.0);
    }

    /// Brings the screen towards the table, as far as the game has been saved.
    fn show(&self, game: &mut GameModel, seconds: f32) {
        game.follow(self.session());
        let saved = self.table.table.steps_to_show();
        let hurried = self.hurried.min(saved);
        if game.board.steps < hurried {
            game.jump_to(hurried);
        }
        if game.board.steps >= self.hurried {
            game.animate(seconds, look(game.kind()).pace, saved, |_| true);
        }
    }

    pub(super) fn next_tick(&self, game: &GameModel, is_asking: bool) -> Option<Duration> {
        let frame = game.animation.next_frame().or(self.autoplay.map(|_| FRAME));
        frame.filter(|_| !is_asking).or(self.table.next_tick())
    }
}

/// How many times the usual speed a round has reached after playing itself for this long.
fn autoplay_speed(seconds: f32) -> f32 {
    AUTOPLAY_START * (seconds / AUTOPLAY_GROWTH).min(10.0).exp()
}
