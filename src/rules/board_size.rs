//! The size of a Name Race board.

use std::{fmt, str::FromStr};

use super::Error;

/// A number of spots from 1 to 200. The default is 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoardSize(u8);

impl BoardSize {
    pub(crate) const MAX: u8 = 200;
    /// On a larger board the eraser question would come up dozens of times a round.
    pub(crate) const MAX_TACTICS: u8 = 20;

    /// Checks a number of spots.
    ///
    /// # Errors
    /// [`Error::BoardSize`] outside 1 to 200.
    pub const fn new(spots: u8) -> Result<Self, Error> {
        match spots {
            1..=Self::MAX => Ok(Self(spots)),
            _ => Err(Error::BoardSize),
        }
    }

    /// The number of spots.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The nearest size on which Tactics can be played.
    pub(crate) fn nearest_for_tactics(self) -> Self {
        Self(self.0.clamp(2, Self::MAX_TACTICS))
    }

    /// A size that is larger or smaller by `step`, stopping at the limits.
    pub(crate) fn plus(self, step: i8) -> Self {
        Self(self.0.saturating_add_signed(step).clamp(1, Self::MAX))
    }
}

impl Default for BoardSize {
    fn default() -> Self {
        Self(6)
    }
}

impl FromStr for BoardSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.trim().parse().map_or(Err(Error::BoardSize), Self::new)
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
