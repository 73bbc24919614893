//! What every game's solver provides.

use crate::rules::{Input, Side};

pub(super) trait Solvable {
    /// The first player's chance of winning a game that is not yet over.
    fn win(&self) -> f64;

    /// The coin, die or choice that is best for `lucky`, whoever has the turn.
    fn luckiest(&self, lucky: Side) -> Input;
}

/// Turns the first player's chance into `side`'s, or back.
pub(crate) fn seen_by(side: Side, chance: f64) -> f64 {
    match side {
        Side::First => chance,
        Side::Second => 1.0 - chance,
    }
}

pub(super) fn won_by(winner: Side) -> f64 {
    seen_by(winner, 1.0)
}
