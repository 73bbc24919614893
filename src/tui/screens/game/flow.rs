//! The pace of play: what a key sets off, what follows by itself, and when it is shown.

use super::{GameScreen, Reply};
use crate::{
    play::Level,
    rules::{Break, Need},
    tui::{animation, games::look, page::Context, screens::Results},
};

/// A round that plays itself starts this much faster than usual...
const AUTOPLAY_START: f32 = 2.0;
/// ...and gets e times faster again in this many seconds. Six spots then take about 3 s, and
/// 200 spots, with eighty times the turns, about 12 s.
const AUTOPLAY_GROWTH: f32 = 2.2;
/// At speed, turns are drawn and saved a tenth of a second's worth at a time.
const AUTOPLAY_BATCH: f32 = 0.1;

impl GameScreen {
    /// How many steps the session has taken, shown or not.
    pub(crate) const fn head(&self) -> usize {
        self.session().history().len()
    }

    pub(crate) fn is_in_the_air(&self) -> bool {
        self.playback.shown().max(self.hurried) < self.head()
    }

    /// Whether a round is about to begin with its card.
    pub(super) fn opens_round(&self) -> bool {
        look(self.playback.kind()).has_round_cards && self.is_between_rounds()
    }

    fn is_between_rounds(&self) -> bool {
        self.session().game().at_break() == Break::Round
    }

    pub(crate) const fn land(&mut self) {
        (self.hurried, self.autoplay) = (self.head(), None);
    }

    pub(crate) fn next(&mut self) {
        self.playback.seek(self.playback.shown());
        if self.opens_round() && self.card_at != Some(self.head()) {
            self.card_at = Some(self.head());
        } else {
            self.take_turn();
        }
    }

    pub(crate) fn finish_round(&mut self) {
        if self.is_between_rounds() && !self.is_in_the_air() {
            self.take_turn();
        }
        self.autoplay = Some(0.0);
    }

    /// Takes the steps that belong together: a coin with its die, or the computer's whole throw.
    /// Returns false if the game is waiting for something else.
    fn take_turn(&mut self) -> bool {
        let before = self.head();
        loop {
            let needs_solution = self.session().setup().computer_level() == Some(Level::Perfect)
                && matches!(self.session().game().need(), Need::Decision(_));
            if needs_solution && !self.playback.is_solved() || !self.saving.table.advance() {
                break;
            }
            let goes_on =
                self.session().game().at_break() < Break::Turn && self.session().moves_by_itself();
            if !goes_on {
                break;
            }
        }
        self.head() > before
    }

    /// Takes a turn that needs no key, if there is one.
    fn take_own_turn(&mut self) -> bool {
        let wanted = self.autoplay.is_some() || self.session().moves_by_itself();
        wanted && self.question.is_none() && !self.is_between_rounds() && self.take_turn()
    }

    /// Moves everything on by `seconds` of real time.
    pub(crate) fn flow(&mut self, seconds: f32, cx: &mut Context<'_, Self>) {
        if let Some(rate) = animation::rate(cx.shared.settings.speed) {
            self.autoplay = self.autoplay.map(|so_far| so_far + seconds);
            let boost = |so_far: f32| AUTOPLAY_START * (so_far / AUTOPLAY_GROWTH).min(10.0).exp();
            let rate = rate * self.autoplay.map_or(1.0, boost);
            self.show(seconds * rate);
            if self.has_caught_up() {
                let turns = (rate * AUTOPLAY_BATCH).ceil() as usize;
                if (0..turns).take_while(|_| self.take_own_turn()).count() == 0 {
                    self.autoplay = None;
                }
            }
        } else {
            while self.take_own_turn() {}
            self.land();
        }
        self.saving.save(cx, Reply::Saved);
        self.show(0.0);

        if self.has_caught_up() && self.session().game().winner().is_some() {
            cx.replace(if self.is_practice() {
                Results::of_practice(self.session().clone())
            } else {
                Results::of_play(self.saving.clone())
            });
        }
    }

    fn show(&mut self, seconds: f32) {
        self.playback.follow(self.saving.table.session());
        let cleared = self.saving.table.steps_to_show();
        if self.playback.shown() < self.hurried.min(cleared) {
            self.playback.seek(self.hurried.min(cleared));
        }
        if self.playback.shown() >= self.hurried {
            self.playback.run(seconds, self.head(), cleared, look(self.playback.kind()).pace);
        }
    }

    pub(crate) const fn has_caught_up(&self) -> bool {
        self.playback.shown() == self.head() && self.playback.is_still()
    }
}
