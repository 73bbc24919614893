//! The computer's rules of thumb. The daily puzzles are picked by them, so they can never change.

use crate::rules::{
    Side,
    hex::{Board, Spot},
};

/// The empty spot nearest the centre of the row. A tie goes to the first.
pub(super) fn easy(board: Board, row: u8) -> Option<Spot> {
    board.empty_in(row).min_by_key(|spot| from_centre(board, spot.column).abs())
}

/// A spot on the side's own shortest remaining chain. A tie goes to the spot nearest the centre of
/// the board as it is drawn, where rows and columns are 60 degrees apart.
pub(super) fn normal(board: Board, row: u8, side: Side) -> Option<Spot> {
    board.empty_in(row).min_by_key(|&spot| {
        let spots_to_go = board.with(spot, side).distance(side);
        let down = from_centre(board, spot.row);
        let across = from_centre(board, spot.column);
        let squared_from_centre = down * down + down * across + across * across;
        (spots_to_go, squared_from_centre)
    })
}

/// How far a row or column is from the middle of the board, in half spots.
fn from_centre(board: Board, at: u8) -> i16 {
    2 * i16::from(at) + 1 - i16::from(board.rows())
}
