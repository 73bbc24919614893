//! The day where the user is.

use std::{fmt, time::Duration};

use jiff::{civil::Date, tz::TimeZone};

use super::clock::{Clock, system_clock};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Today {
    pub(crate) date: Date,
    /// The time until the next day begins.
    pub(crate) left: Duration,
}

pub(crate) struct Calendar(pub(super) Clock);

impl Calendar {
    pub(crate) fn system() -> Self {
        Self(system_clock())
    }

    pub(super) fn now(&self) -> jiff::Timestamp {
        (self.0)().wall
    }

    pub(crate) fn today(&self) -> Today {
        let now = (self.0)().wall.to_zoned_datetime(TimeZone::system());
        let midnight = now.tomorrow().and_then(|tomorrow| tomorrow.start_of_day());
        let left = midnight.map(|midnight| now.duration_until(&midnight).unsigned_abs());
        // Only the last day that a date can hold has no tomorrow.
        Today { date: now.date(), left: left.unwrap_or(Duration::MAX) }
    }
}

impl fmt::Debug for Calendar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Calendar")
    }
}
