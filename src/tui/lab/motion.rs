//! The lab's animations: the dice tumble, the bars grow, and the theory drops into place.

use crate::{
    play::lab::LabView,
    tui::animation::{Clock, ease_out},
};

// These are in seconds at normal speed.
const TUMBLE: f32 = 0.45;
const GROWTH_BY_ONE: f32 = 0.12;
const GROWTH_BY_MANY: f32 = 0.9;
/// The projector's bars keep up with a class.
const GROWTH_OF_POOL: f32 = 0.35;
const REVEAL: f32 = 1.4;
const CONFETTI: f32 = 1.6;

#[derive(Debug)]
pub(super) struct Motion {
    /// The view that the words are about, so that they never run ahead of the dice and the bars.
    pub(super) landed: LabView,
    /// The counts that the pool's bars are growing from.
    pool_from: Vec<f64>,
    /// The same for this person's own.
    own_from: Vec<f64>,
    tumble: Clock,
    /// Whether the bars wait for the dice to land, as they do for a single trial.
    waits_for_dice: bool,
    growth: Clock,
    reveal: Clock,
    confetti: Clock,
}

impl Motion {
    pub(super) fn at_rest(view: &LabView) -> Self {
        let done = Clock::new(0.0);
        Self {
            landed: view.clone(),
            pool_from: as_heights(&view.pool.results.counts),
            own_from: as_heights(&view.own_results().counts),
            tumble: done,
            waits_for_dice: false,
            growth: done,
            reveal: done,
            confetti: done,
        }
    }

    /// Starts whatever leads from one view of an experiment to the next. A guest's screen does not
    /// move for classmates' rolls, which spares a server hundreds of animations at once.
    pub(super) fn follow(&mut self, old: &LabView, new: &LabView) {
        let rolled = new.own_results().trials.saturating_sub(old.own_results().trials);
        if rolled > 0 {
            // A single trial that is still in the air lands at once, so that fast taps are all seen.
            if self.waits_for_dice {
                self.growth = Clock::new(0.0);
            }
            self.pool_from = self.pool_counts(old);
            self.own_from = self.own_counts(old);
            if self.reveal.is_done() {
                self.landed = old.clone();
            }
            let is_projector = new.own.is_none();
            self.waits_for_dice = rolled == 1 && !is_projector;
            if self.tumble.is_done() || self.waits_for_dice {
                self.tumble = Clock::new(TUMBLE);
            }
            self.growth = Clock::new(match rolled {
                _ if is_projector => GROWTH_OF_POOL,
                1 => GROWTH_BY_ONE,
                _ => GROWTH_BY_MANY,
            });
        }
        if new.pool.theory.is_some() && old.pool.theory.is_none() {
            self.reveal = Clock::new(REVEAL);
            self.confetti = Clock::new(if new.was_right() == Some(true) { CONFETTI } else { 0.0 });
        }
        self.advance(0.0, new);
    }

    pub(super) fn advance(&mut self, seconds: f32, view: &LabView) {
        let mut after_tumble = seconds;
        self.tumble.run(&mut after_tumble);
        self.growth.run(&mut if self.waits_for_dice { after_tumble } else { seconds });
        let mut after_reveal = seconds;
        self.reveal.run(&mut after_reveal);
        self.confetti.run(&mut after_reveal);

        let has_roll_landed = if self.waits_for_dice { self.tumble } else { self.growth }.is_done();
        if has_roll_landed && self.reveal.is_done() {
            self.landed = view.clone();
        }
    }

    pub(super) fn is_moving(&self) -> bool {
        [self.tumble, self.growth, self.reveal, self.confetti].iter().any(|clock| !clock.is_done())
    }

    /// How far through their tumble the dice are, while they are in the air.
    pub(super) fn tumble(&self) -> Option<f32> {
        (!self.tumble.is_done()).then(|| self.tumble.progress())
    }

    /// How far the theory has come into view, from 0 to 1.
    pub(super) fn reveal(&self) -> f32 {
        self.reveal.progress()
    }

    /// How far a shower of confetti has fallen, while there is one.
    pub(super) fn confetti(&self) -> Option<f32> {
        (self.reveal.is_done() && !self.confetti.is_done()).then(|| self.confetti.progress())
    }

    /// The height of each of the pool's bars just now.
    pub(super) fn pool_counts(&self, view: &LabView) -> Vec<f64> {
        self.grown(&self.pool_from, &view.pool.results.counts)
    }

    pub(super) fn own_counts(&self, view: &LabView) -> Vec<f64> {
        self.grown(&self.own_from, &view.own_results().counts)
    }

    fn grown(&self, from: &[f64], to: &[u64]) -> Vec<f64> {
        let left = f64::from(1.0 - ease_out(self.growth.progress()));
        from.iter().zip(to).map(|(&from, &to)| to as f64 - left * (to as f64 - from)).collect()
    }
}

pub(super) fn as_heights(counts: &[u64]) -> Vec<f64> {
    counts.iter().map(|&count| count as f64).collect()
}
