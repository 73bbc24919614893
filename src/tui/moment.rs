//! Telling an input that answers what is on show from one that was meant for something earlier, as
//! the second half of a double tap is, or a key that a slow network has held up.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    time::Duration,
};

use ratatui::layout::Position;

use super::{Model, msg::ScreenId};

/// Nobody has read a new screen and answered it in less than this.
pub(crate) const READING_TIME: Duration = Duration::from_millis(500);

/// What a screen is asking just now. The same tap answers two of these differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Asking {
    fingerprint: u64,
    is_puzzle: bool,
}

impl Asking {
    /// `subject` is whatever tells this question from the screen's others.
    pub(crate) fn about(subject: impl Hash) -> Self {
        let fingerprint = BuildHasherDefault::<DefaultHasher>::default().hash_one(subject);
        Self { fingerprint, is_puzzle: false }
    }

    /// A puzzle takes only one answer, so no tap at all counts until it could have been read.
    pub(crate) fn puzzle(subject: impl Hash) -> Self {
        Self { is_puzzle: true, ..Self::about(subject) }
    }
}

/// What the user was looking at when they made an input.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    /// The [`Moment`]'s number.
    pub(crate) moment: u64,
    /// This is `None` for a key.
    pub(crate) tap: Option<Tap>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tap {
    pub(crate) shown_for: Duration,
    /// Whether the tap before it was in the same place.
    pub(crate) is_repeat: bool,
}

/// The time for which one screen asks one thing.
#[derive(Debug, Default)]
pub(crate) struct Moment {
    pub(crate) number: u64,
    pub(super) age: Duration,
    screen: ScreenId,
    /// Whether a dialog or the host's pause lies over the screen.
    is_covered: bool,
    asking: Asking,
    last_click: Option<Position>,
}

impl Moment {
    /// A page says what each of its inputs was made on. A terminal does not, so its clicks are taken
    /// to be on what is there when they arrive.
    pub(super) fn sight_of_click(&mut self, position: Position) -> Sight {
        let is_near = |last: Position| last.y == position.y && last.x.abs_diff(position.x) <= 1;
        let is_repeat = self.last_click.replace(position).is_some_and(is_near);
        Sight { moment: self.number, tap: Some(Tap { shown_for: self.age, is_repeat }) }
    }

    pub(super) fn is_answered_by(&self, sight: Sight) -> bool {
        let is_blind =
            |tap: Tap| tap.shown_for < READING_TIME && (tap.is_repeat || self.asking.is_puzzle);
        sight.moment == self.number && !sight.tap.is_some_and(is_blind)
    }
}

/// Begins a new moment if another screen or question has come.
pub(super) fn follow(model: &mut Model) {
    let screen = model.focus().id;
    let view = model.focus().screen.as_view();
    let is_covered = view.dialog().is_some() || model.shared.is_paused_by_host();
    let asking = view.asking();
    let old = &model.moment;
    if (screen, is_covered, asking) != (old.screen, old.is_covered, old.asking) {
        let number = old.number + 1;
        model.moment = Moment { number, age: Duration::ZERO, screen, is_covered, asking, ..*old };
    }
}
