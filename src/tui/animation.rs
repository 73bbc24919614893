//! Time, as animations see it.

use std::time::Duration;

use crate::{
    data::Speed,
    rules::{Event, Need},
};

/// Thirty frames a second: whole cells move, so more would add output and little smoothness.
pub(crate) const FRAME: Duration = Duration::from_millis(33);

/// How many seconds of animation play in a real one. `None` means no motion at all.
pub(crate) const fn rate(speed: Speed) -> Option<f32> {
    match speed {
        Speed::Slow => Some(0.5),
        Speed::Normal => Some(1.0),
        Speed::Fast => Some(2.2),
        Speed::Instant => None,
    }
}

/// How long until a countdown shows another second, unless it has run out.
pub(crate) fn next_second(left: Duration) -> Option<Duration> {
    (!left.is_zero()).then(|| Duration::from_millis(u64::from(left.subsec_millis()) + 1))
}

/// How long a game's steps take, in seconds at normal speed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// The time for a coin or a die, given whether the computer is to roll it.
    pub(crate) in_the_air: fn(Need, bool) -> f32,
    /// The time for one of the game's own events, given whether the computer moves next.
    pub(crate) lingers: fn(Event, bool) -> Option<f32>,
}

impl Pace {
    /// The time in the air for games in which every turn has both a coin and a die.
    pub(crate) const QUICK_THROW: fn(Need, bool) -> f32 = |need, _| match need {
        Need::Coin => 0.27,
        _ => 0.33,
    };
}

/// A stretch of animation, in seconds at normal speed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    left: f32,
    length: f32,
}

impl Clock {
    pub(crate) const fn new(length: f32) -> Self {
        Self { left: length, length }
    }

    /// Takes what it needs from `seconds`, and says whether it has run out.
    pub(crate) fn run(&mut self, seconds: &mut f32) -> bool {
        let used = self.left.min(*seconds);
        self.left -= used;
        *seconds -= used;
        self.is_done()
    }

    pub(crate) fn is_done(self) -> bool {
        self.left <= 0.0
    }

    /// From 0 to 1.
    pub(crate) fn progress(self) -> f32 {
        if self.is_done() { 1.0 } else { 1.0 - self.left / self.length }
    }
}

/// Starts fast and comes to rest.
pub(crate) fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(2)
}

/// A number below `limit` that looks random. Decoration never touches the game's generator.
pub(crate) const fn scatter(index: usize, limit: u16) -> u16 {
    let mixed = (index as u32).wrapping_add(1).wrapping_mul(0x9e37_79b9);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b);
    (((mixed >> 16) * limit as u32) >> 16) as u16
}
