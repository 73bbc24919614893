//! Why one spot is better than another, in counts that a player can check by eye.
//!
//! A side's *need* is the fewest empty spots that would finish its chain, and its *routes* are the
//! different sets of that many spots that would. The solver says which spot is best. The coach
//! compares the board after that spot with the board after the other, and finds the first
//! [`Reason`] that is true. That is what it claims, unless the counts are too close to teach anything.

mod claim;
mod reason;
mod route;
mod words;

use claim::{Claim, Comparison};
pub(crate) use reason::{Outcome, Reason};
pub(crate) use route::Route;
pub(crate) use words::to_mover;

use crate::{
    odds::{TIE, chain::round_and_swings},
    rules::{
        Side,
        hex::{Board, Spot},
    },
};

#[derive(Clone, Debug)]
pub(crate) struct Explanation {
    pub(crate) board: Board,
    mover: Side,
    pub(crate) best: Outcome,
    /// What the best spot is compared with: the chosen spot if that is worse, or else the next best.
    /// If every spot is worth the same, this is the best spot again.
    pub(crate) other: Outcome,
    /// Why the best spot beats the other.
    pub(crate) reason: Reason,
    claim: Claim,
    /// The swing that the chosen spot gives away.
    pub(crate) cost: f64,
    /// A route that the best spot makes for the mover, or takes from the rival.
    pub(crate) route: Option<Route>,
}

/// The empty spots of a row with their swings, best first. Equal spots stay in their order.
pub(super) fn ranked(board: Board, row: u8, swings: &[Option<f64>]) -> Vec<(Spot, f64)> {
    let with_swing = |spot| Some((spot, swings[board.index(spot)]?));
    let mut spots: Vec<(Spot, f64)> = board.row(row).filter_map(with_swing).collect();
    spots.sort_by(|a, b| b.1.total_cmp(&a.1));
    spots
}

impl Explanation {
    /// Explains the best spot of a row, against `chosen` if a choice has been made. There is no
    /// explanation of a full row, or of a chosen spot that is not one of the row's empty ones.
    pub(crate) fn of(board: Board, mover: Side, row: u8, chosen: Option<Spot>) -> Option<Self> {
        let (_, swings) = round_and_swings(board);
        let spots = ranked(board, row, &swings);
        let top = *spots.first()?;
        let is_worse = |(_, swing): &(Spot, f64)| top.1 - swing > TIE;
        let chosen = match chosen {
            Some(chosen) => *spots.iter().find(|(spot, _)| *spot == chosen)?,
            None => top,
        };
        let (best, other, cost) = if is_worse(&chosen) {
            (top, chosen, top.1 - chosen.1)
        } else {
            (chosen, spots.iter().copied().find(is_worse).unwrap_or(chosen), 0.0)
        };
        let [best, other] = [best, other].map(|spot| Outcome::of(board, mover, spot));
        let reason = best.reason_over(&other, mover);
        let comparison = Comparison { board, mover, best, other };
        let claim = comparison.claim(reason);
        Some(Self {
            board,
            mover,
            best,
            other,
            reason,
            claim,
            cost,
            route: comparison.route(claim),
        })
    }
}

#[cfg(test)]
mod tests;
