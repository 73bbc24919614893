//! Name Chain, which needs no search.
//!
//! With perfect play a round is as likely to be won as if a coin filled each empty spot, and the
//! best spot is the one with the largest swing. Peres, Schramm, Sheffield and Wilson showed this
//! for random-turn Hex in 2007. The result still holds when a die picks the row, since the same
//! spot is best for both sides.

mod sweep;

use sweep::Sweep;

use super::solvable::{Solvable, won_by};
use crate::rules::{
    BySide, Input, Position, Side,
    chain::{Chain, Phase, Rounds},
    hex::Board,
    race::scored,
};

/// The first side's chance of the round, and each spot's swing in reading order.
pub(crate) fn round_and_swings(board: Board) -> (f64, Vec<Option<f64>>) {
    Sweep::of(board).run(board, 0..board.rows())
}

/// The first side's chance of the game, given its chance of this round. Later rounds are even.
fn game_chance(points: BySide<u16>, rounds: Rounds, round: f64) -> f64 {
    let chance_after = |round_winner| {
        let points = scored(points, Some(round_winner));
        match rounds.champion(points) {
            Some(winner) => won_by(winner),
            None => game_chance(points, rounds, 0.5),
        }
    };
    let won = chance_after(Side::First);
    let lost = chance_after(Side::Second);
    lost + round * (won - lost)
}

/// How much more likely winning the present round makes winning the game than losing it does.
pub(crate) fn round_stake(chain: &Chain) -> f64 {
    let [lost, won] = [0.0, 1.0].map(|round| game_chance(chain.points(), chain.rounds(), round));
    won - lost
}

/// The first side's chance of the round once `side` has taken a spot with this swing.
fn after_taking(round: f64, side: Side, swing: f64) -> f64 {
    match side {
        Side::First => round + swing,
        Side::Second => round - swing,
    }
}

/// The first side's chance of the round after each awaited choice, from one sweep of the board.
pub(super) fn round_after_each_choice(chain: &Chain) -> Option<Vec<(Input, f64)>> {
    let Phase::Decide { side, row } = chain.phase() else { return None };
    let board = chain.grid();
    let (round, swings) = Sweep::of(board).run(board, row..row + 1);
    let after =
        |spot| Some((Input::from(spot), after_taking(round, side, swings[board.index(spot)]?)));
    chain.options().map(after).collect()
}

/// The first side's chance of the game after each awaited choice.
pub(super) fn win_after_each_choice(chain: &Chain) -> Option<Vec<(Input, f64)>> {
    let lost = game_chance(chain.points(), chain.rounds(), 0.0);
    let stake = round_stake(chain);
    let rounds = round_after_each_choice(chain)?;
    Some(rounds.into_iter().map(|(choice, round)| (choice, lost + round * stake)).collect())
}

impl Solvable for Chain {
    fn win(&self) -> f64 {
        let board = self.grid();
        let (side, rows) = match self.phase() {
            Phase::RoundOver => return game_chance(self.points(), self.rounds(), 0.5),
            Phase::Flip | Phase::Over { .. } => {
                let (round, _) = Sweep::of(board).run(board, 0..0);
                return game_chance(self.points(), self.rounds(), round);
            }
            Phase::Roll(side) => (side, 0..board.rows()),
            Phase::Decide { side, row } => (side, row..row + 1),
        };
        let (round, swings) = Sweep::of(board).run(board, rows.clone());
        let best = |row: &[Option<f64>]| row.iter().flatten().copied().fold(0.0, f64::max);
        let total: f64 = swings.chunks(board.rows().into()).map(best).sum();
        let mean = total / rows.len() as f64;
        game_chance(self.points(), self.rounds(), after_taking(round, side, mean))
    }

    fn luckiest(&self, lucky: Side) -> Input {
        let board = self.grid();
        let leaves_a_way = |side, spot| board.with(spot, side).distance(lucky).is_some();
        match self.phase() {
            Phase::Roll(side) => {
                let has_room = |row| board.empty_in(row).next().is_some();
                let is_harmless = |row| {
                    if has_room(row) {
                        board.empty_in(row).any(|spot| leaves_a_way(side, spot))
                    } else {
                        side != lucky
                    }
                };
                let row = (0..board.rows())
                    .find(|&row| is_harmless(row))
                    .or_else(|| (0..board.rows()).find(|&row| has_room(row)))
                    .unwrap_or(0);
                Input::Die(row + 1)
            }
            Phase::Decide { side, .. } => {
                let harmless = self.options().find(|&spot| leaves_a_way(side, spot));
                let spot = harmless.or(self.options().next());
                spot.map_or(Input::Column(1), Input::from)
            }
            _ => Input::Coin(lucky),
        }
    }
}
