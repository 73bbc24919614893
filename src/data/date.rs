//! When something happened.

use std::{fmt, str::FromStr};

use jiff::{Timestamp, civil, tz::TimeZone};

/// A moment, or only a day, which is all that an imported score may have. Both forms sort correctly
/// as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Date {
    Day(civil::Date),
    /// A time that is exact to the second.
    Moment(Timestamp),
}

impl Date {
    pub(crate) fn at(millisecond: i64) -> Self {
        Self::Moment(Timestamp::from_second(millisecond.div_euclid(1000)).unwrap_or_default())
    }

    /// Returns the day in the user's time zone. This can read the time zone's file, so screens are
    /// given the result instead of calling it.
    pub(crate) fn local_day(self) -> civil::Date {
        match self {
            Self::Day(day) => day,
            Self::Moment(moment) => TimeZone::system().to_datetime(moment).date(),
        }
    }
}

impl FromStr for Date {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, jiff::Error> {
        if text.contains('T') {
            text.parse().map(Self::Moment)
        } else {
            text.parse().map(Self::Day)
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Day(day) => day.fmt(f),
            Self::Moment(moment) => moment.fmt(f),
        }
    }
}
