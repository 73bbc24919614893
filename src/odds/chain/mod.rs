//! Name Chain, which needs no search.
//!
//! With perfect play a round is as likely to be won as if a coin filled each empty spot, and the
//! best spot is the one with the largest swing. Peres, Schramm, Sheffield and Wilson showed this
//! for random-turn Hex in 2007. It survives the die, since the same spot is best for both sides.

mod sweep;

use sweep::Sweep;

use super::solvable::{Solvable, won_by};
use crate::rules::{
    BySide, Input, Position, Side,
    chain::{Chain, Phase},
    hex::Board,
    race::{champion, scored},
};

/// The first side's chance of the round, and each spot's swing in reading order.
pub(crate) fn round_and_swings(board: Board) -> (f64, Vec<Option<f64>>) {
    Sweep::of(board).run(board, 0..board.rows())
}

/// The first side's chance of the game, given its chance of this round. Later rounds are even.
fn game_chance(points: BySide<u16>, round: f64) -> f64 {
    let [won, lost] = Side::BOTH.map(|side| {
        let points = scored(points, Some(side));
        champion(points).map_or_else(|| game_chance(points, 0.5), won_by)
    });
    lost + round * (won - lost)
}

/// The first side's chance of the round once `side` has taken a spot with this swing.
fn moved(round: f64, side: Side, swing: f64) -> f64 {
    match side {
        Side::First => round + swing,
        Side::Second => round - swing,
    }
}

impl Solvable for Chain {
    fn win(&self) -> f64 {
        let board = self.grid();
        let (side, rows) = match self.phase() {
            Phase::RoundOver => return game_chance(self.points(), 0.5),
            Phase::Flip | Phase::Over { .. } => {
                return game_chance(self.points(), Sweep::of(board).run(board, 0..0).0);
            }
            Phase::Roll(side) => (side, 0..board.rows()),
            Phase::Decide { side, row } => (side, row..row + 1),
        };
        let (round, swings) = Sweep::of(board).run(board, rows.clone());
        let best = |row: &[Option<f64>]| row.iter().flatten().copied().fold(0.0, f64::max);
        let mean = swings.chunks(board.rows().into()).map(best).sum::<f64>() / rows.len() as f64;
        game_chance(self.points(), moved(round, side, mean))
    }

    fn win_after_each_choice(&self) -> Option<Vec<(Input, f64)>> {
        let (board, Phase::Decide { side, row }) = (self.grid(), self.phase()) else { return None };
        let (round, swings) = Sweep::of(board).run(board, row..row + 1);
        let [lost, won] = [0.0, 1.0].map(|round| game_chance(self.points(), round));
        let win = |swing| lost + moved(round, side, swing) * (won - lost);
        self.options().map(|spot| Some((spot.into(), win(swings[board.index(spot)]?)))).collect()
    }

    fn swings(&self) -> Vec<Option<f64>> {
        round_and_swings(self.grid()).1
    }

    fn luckiest(&self, lucky: Side) -> Input {
        let board = self.grid();
        let leaves_a_way = |side| move |&spot: &_| board.with(spot, side).distance(lucky).is_some();
        match self.phase() {
            Phase::Roll(side) => {
                let is_harmless = |&row: &u8| match board.empty_in(row).next() {
                    None => side != lucky,
                    Some(_) => board.empty_in(row).any(|spot| leaves_a_way(side)(&spot)),
                };
                let has_room =
                    || (0..board.rows()).find(|&row| board.empty_in(row).next().is_some());
                Input::Die((0..board.rows()).find(is_harmless).or_else(has_room).unwrap_or(0) + 1)
            }
            Phase::Decide { side, .. } => {
                let spot = self.options().find(leaves_a_way(side)).or(self.options().next());
                spot.map_or(Input::Column(1), Input::from)
            }
            _ => Input::Coin(lucky),
        }
    }
}
