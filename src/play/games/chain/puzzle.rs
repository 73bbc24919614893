//! A position in which to find the best spot of the rolled row.

use super::coach::{self, Explanation};
use crate::{
    odds::chain::round_and_swings,
    play::Names,
    rules::{
        BySide, Game, Input, Side,
        chain::{Chain, Rounds},
        hex::{Board, Spot},
    },
};

/// What the solver's opponent is called in a puzzle.
const RIVAL: &str = "Rival";
/// An answer that gives away less of the round than this counts as right.
const CLOSE_ENOUGH: f64 = 0.01;

#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub(crate) board: Board,
    pub(crate) mover: Side,
    /// The rolled row, counted from 0.
    pub(crate) row: u8,
    /// The row's empty spots with their swings, best first. There are at least two.
    pub(super) spots: Vec<(Spot, f64)>,
}

impl Puzzle {
    /// Returns `None` unless the round is still being played, and the row offers a choice.
    pub(crate) fn new(board: Board, mover: Side, row: u8) -> Option<Self> {
        let (_, swings) = round_and_swings(board);
        Self::with_swings(board, mover, row, &swings)
    }

    pub(super) fn with_swings(
        board: Board,
        mover: Side,
        row: u8,
        swings: &[Option<f64>],
    ) -> Option<Self> {
        if row >= board.rows() || board.joined().is_some() {
            return None;
        }
        let spots = coach::ranked(board, row, swings);
        (spots.len() > 1).then_some(Self { board, mover, row, spots })
    }

    /// The puzzle as a one-round game, so that a chance of the round is the chance of winning.
    pub(crate) fn game(&self) -> Game {
        let start = Game::from(Chain::at(self.board, BySide::default(), Rounds::One));
        start.after(Input::Coin(self.mover)).after(Input::Die(self.row + 1))
    }

    pub(crate) fn names<'a>(&self, player: &'a str) -> Names<'a> {
        BySide::from_fn(|side| if side == self.mover { player } else { RIVAL })
    }

    pub(crate) fn best(&self) -> Spot {
        self.spots[0].0
    }

    /// How far the best spot's swing is ahead of the next.
    pub(super) fn lead(&self) -> f64 {
        self.spots[0].1 - self.spots[1].1
    }

    /// Each choice with what it adds to the chance of the round, from left to right.
    pub(crate) fn values(&self) -> Vec<(Input, f64)> {
        let mut spots = self.spots.clone();
        spots.sort_by_key(|(spot, _)| spot.column);
        spots.into_iter().map(|(spot, swing)| (spot.into(), swing)).collect()
    }

    /// `column` is counted from 1, here and below.
    pub(crate) fn is_solved_by(&self, column: u8) -> bool {
        let is_close = |swing: f64| self.spots[0].1 - swing < CLOSE_ENOUGH;
        self.spots.iter().any(|&(spot, swing)| spot.column + 1 == column && is_close(swing))
    }

    pub(crate) fn judge(&self, column: u8) -> Option<Verdict> {
        let chosen = Spot { row: self.row, column: column.checked_sub(1)? };
        let explanation = Explanation::of(self.board, self.mover, self.row, Some(chosen))?;
        let best = explanation.best.spot.column + 1;
        let is_right = self.is_solved_by(column);
        let headline = if best == column {
            format!("Right: spot {best}.")
        } else if is_right {
            format!("Near enough! Spot {best} is just ahead.")
        } else {
            format!("Spot {best} was best.")
        };
        let why = explanation.why(self.names("you"));
        Some(Verdict { column, is_right, headline, why, explanation })
    }
}

/// What the coach says of an answer.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub(crate) column: u8,
    pub(crate) is_right: bool,
    pub(crate) headline: String,
    pub(crate) why: String,
    pub(crate) explanation: Explanation,
}
