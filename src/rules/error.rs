//! What the rules refuse.

use std::fmt;

/// A setup or an input that the rules do not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The board size is not a whole number from 1 to 200.
    BoardSize,
    /// Tactics was asked for on fewer than 2 or more than 20 spots.
    TacticsSize,
    /// The game is not waiting for that input, or the die has no such face.
    Unexpected,
    /// A Name Chain board was asked for with fewer than 4 or more than 8 rows.
    ChainSide,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BoardSize => "the board size must be a whole number from 1 to 200",
            Self::TacticsSize => "Tactics needs a board of 2 to 20 spots",
            Self::ChainSide => "the side of the board must be a whole number from 4 to 8",
            Self::Unexpected => "the game is not waiting for that",
        })
    }
}

impl std::error::Error for Error {}
