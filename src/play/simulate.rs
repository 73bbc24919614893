//! The computer against itself, through the real rules.

use super::{
    Chance, Level, Playable,
    batches::{Batch, Batches},
    games::race,
    tally::Tally,
};
use crate::rules::{BySide, Game, Input, Need, State, on_position};

const BATCH: u64 = 1024;
/// 95% of a normal curve is within this many standard deviations of its mean.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

pub(crate) struct Simulation {
    pub(crate) start: Game,
    pub(crate) levels: BySide<Level>,
    pub(crate) seed: u64,
    pub(crate) games: u64,
}

impl Simulation {
    /// Plays every game, calling `progress` with the size of each finished batch.
    pub(crate) fn tally(&self, progress: impl Fn(u64) + Sync) -> Tally {
        let tally_batch = |Batch { mut chance, length, .. }| {
            let mut tally = Tally::default();
            for _ in 0..length {
                let mut coins = 0;
                let count = |input| coins += usize::from(matches!(input, Input::Coin(_)));
                let game = self.play(&mut chance, count);
                if let Some(winner) = game.winner() {
                    tally.wins[winner] += 1;
                }
                on_position!(&game.0, position => position.tally(coins, &mut tally));
            }
            tally
        };
        self.batches().count(tally_batch, Tally::merge, progress)
    }

    /// Describes every game from its inputs and its final position, and emits the text in order.
    pub(crate) fn each<E>(
        &self,
        describe: impl Fn(&[Input], &Game, &mut Vec<u8>) + Sync,
        emit: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let describe_batch = |Batch { mut chance, length, .. }| {
            let mut text = Vec::new();
            let mut inputs = Vec::new();
            for _ in 0..length {
                inputs.clear();
                let game = self.play(&mut chance, |input| inputs.push(input));
                describe(&inputs, &game, &mut text);
            }
            text
        };
        self.batches().describe(describe_batch, emit)
    }

    const fn batches(&self) -> Batches {
        Batches { seed: self.seed, total: self.games, size: BATCH }
    }

    #[inline(always)]
    fn play(&self, chance: &mut Chance, mut observe: impl FnMut(Input)) -> Game {
        let mut game = self.start.clone();
        loop {
            if let State::Race(position) = &mut game.0 {
                race::fast_forward(position, chance, &mut observe);
            }
            let input = match game.need() {
                Need::Coin => Input::Coin(chance.flip()),
                // A constant spares the most common die a division.
                Need::Die(6) => Input::Die(chance.roll(6)),
                Need::Die(sides) => Input::Die(chance.roll(sides)),
                Need::Decision(side) => match self.levels[side].choose(&game, side) {
                    Some(choice) => choice,
                    None => return game,
                },
                Need::Nothing => return game,
            };
            observe(input);
            // The input is the one that the game needs, so the step cannot fail.
            let _ = game.step(input, |_| {});
        }
    }
}

/// The Wilson 95% interval for a win rate.
pub(crate) fn confidence(wins: u64, games: u64) -> (f64, f64) {
    let games = games as f64;
    let rate = wins as f64 / games;
    let correction = Z_95 * Z_95 / games;
    let centre = (rate + correction / 2.0) / (1.0 + correction);
    let half_width =
        Z_95 * ((rate * (1.0 - rate) + correction / 4.0) / games).sqrt() / (1.0 + correction);
    ((centre - half_width).max(0.0), (centre + half_width).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wilson_interval_matches_a_worked_example() {
        let (low, high) = confidence(81, 263);
        assert!((low - 0.2553).abs() < 5e-5 && (high - 0.3662).abs() < 5e-5);
    }
}
