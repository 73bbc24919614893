//! The numbers by which things are known.

pub(crate) type GameId = i64;
pub(crate) type ScoreId = i64;

/// Where a game on show is played. A table has its number before its game is stored, and no number
/// is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum TableId {
    /// The people share this keyboard.
    Local(u64),
    /// A finished game's position is played on with other dice, and never stored.
    Practice(u64),
    Served(u64),
    /// A finished game is only being shown again.
    Replay,
}
