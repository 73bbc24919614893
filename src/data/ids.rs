//! The numbers by which things are known.

pub(crate) type GameId = i64;
pub(crate) type ScoreId = i64;
