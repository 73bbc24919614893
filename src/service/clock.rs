//! The time, as a server is told it.

use std::{sync::Arc, time::Instant};

use jiff::Timestamp;

/// Lengths of time are measured by `instant`, which setting the clock cannot move. It goes on while
/// the machine is suspended, so that a server can tell how long it was away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Now {
    pub(crate) instant: Instant,
    /// For dates that are stored.
    pub(crate) wall: Timestamp,
}

/// Tests give a server a clock that moves only when they move it.
pub(crate) type Clock = Arc<dyn Fn() -> Now + Send + Sync>;

pub(crate) fn system_clock() -> Clock {
    let start = Instant::now();
    let since_start = boot_time::Instant::now();
    Arc::new(move || Now { instant: start + since_start.elapsed(), wall: Timestamp::now() })
}

/// A clock that stands still until a test moves it.
#[cfg(test)]
#[derive(Clone)]
pub(crate) struct TestClock(Arc<std::sync::Mutex<Now>>);

#[cfg(test)]
impl TestClock {
    pub(crate) fn new() -> Self {
        let wall = Timestamp::from_second(1_800_000_000).unwrap();
        Self(Arc::new(Now { instant: Instant::now(), wall }.into()))
    }

    pub(crate) fn now(&self) -> Now {
        *super::lock(&self.0)
    }

    pub(crate) fn as_clock(&self) -> Clock {
        let clock = self.clone();
        Arc::new(move || clock.now())
    }

    pub(crate) fn advance(&self, length: std::time::Duration) {
        let mut now = super::lock(&self.0);
        now.instant += length;
        now.wall += length;
    }

    /// Changes the date, as a person would, without any time passing.
    pub(crate) fn set_back(&self, length: std::time::Duration) {
        super::lock(&self.0).wall -= length;
    }
}
