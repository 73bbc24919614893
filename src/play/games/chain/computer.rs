//! The computer's rules of thumb. The daily puzzles are picked by them, so they can never change.

use crate::rules::{
    Side,
    hex::{Board, Spot},
};

/// The spot nearest the centre of its row. Of equals, the first.
pub(super) fn easy(board: Board, row: u8) -> Option<Spot> {
    board.empty_in(row).min_by_key(|spot| from_centre(board, spot.column).abs())
}

/// A spot on the side's own shortest remaining chain, and then the one nearest the centre of the
/// board as it is drawn, where rows and columns are 60 degrees apart.
pub(super) fn normal(board: Board, row: u8, side: Side) -> Option<Spot> {
    board.empty_in(row).min_by_key(|&spot| {
        let [down, across] = [spot.row, spot.column].map(|at| from_centre(board, at));
        (board.with(spot, side).distance(side), down * down + down * across + across * across)
    })
}

/// In half spots.
fn from_centre(board: Board, at: u8) -> i16 {
    2 * i16::from(at) + 1 - i16::from(board.rows())
}
