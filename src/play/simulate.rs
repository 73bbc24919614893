//! The computer against itself, through the real rules.
//!
//! Games are played in batches, each on its own stream of the seed, and only whole numbers are
//! added up. The result therefore does not depend on how the batches are shared among cores.

use rayon::prelude::*;

use super::{Chance, Level};
use crate::rules::{
    BySide, Game, Input, Need, Side, State,
    diceicles::SIDES,
    race::{Race, TARGET},
};

const BATCH: u64 = 1024;

pub(crate) struct Simulation {
    pub(crate) start: Game,
    pub(crate) levels: BySide<Level>,
    pub(crate) seed: u64,
    pub(crate) games: u64,
}

/// How often each whole number came up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Histogram(pub(crate) Vec<u64>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) wins: BySide<u64>,
    /// The Name Race: turns a game. DICEICLES: each player's five-round total.
    pub(crate) spread: Histogram,
    /// The Name Race: rounds in all.
    pub(crate) rounds: u64,
    /// Games that were level at 10 points, or after five rounds.
    pub(crate) level: u64,
}

impl Histogram {
    fn add(&mut self, value: usize, times: u64) {
        if self.0.len() <= value {
            self.0.resize(value + 1, 0);
        }
        self.0[value] += times;
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    pub(crate) fn mean(&self) -> f64 {
        let weighted = self.0.iter().enumerate().map(|(v, &n)| v as f64 * n as f64);
        weighted.sum::<f64>() / self.total() as f64
    }

    /// The least value with at least this share of the counts at or below it.
    pub(crate) fn quantile(&self, share: f64) -> usize {
        let (wanted, mut seen) = (share * self.total() as f64, 0);
        let reaches = |&count: &u64| {
            seen += count;
            seen > 0 && seen as f64 >= wanted
        };
        self.0.iter().position(reaches).unwrap_or(0)
    }
}

impl Tally {
    fn note(&mut self, game: &Game, coins: usize) {
        if let Some(winner) = game.winner() {
            self.wins[winner] += 1;
        }
        match &game.0 {
            State::Race(race) => {
                self.spread.add(coins, 1);
                self.rounds += u64::from(race.round());
                self.level += u64::from(race.points().0.iter().all(|&p| p >= TARGET));
            }
            State::Diceicles(dice) => {
                for total in dice.totals().0 {
                    self.spread.add(total.into(), 1);
                }
                self.level += u64::from(dice.sudden_death() > 0);
            }
        }
    }

    fn merge(mut self, other: Self) -> Self {
        self.wins = BySide::from_fn(|side| self.wins[side] + other.wins[side]);
        for (value, &times) in other.spread.0.iter().enumerate() {
            self.spread.add(value, times);
        }
        self.rounds += other.rounds;
        self.level += other.level;
        self
    }
}

impl Simulation {
    /// Plays every game, calling `progress` with the size of each finished batch.
    pub(crate) fn tally(&self, progress: impl Fn(u64) + Sync) -> Tally {
        let tally_batch = |batch| {
            let (mut chance, games) = self.batch(batch);
            let mut tally = Tally::default();
            for _ in 0..games {
                let mut coins = 0;
                let count = |input| coins += usize::from(matches!(input, Input::Coin(_)));
                let game = self.play(&mut chance, count);
                tally.note(&game, coins);
            }
            progress(games);
            tally
        };
        let batches = (0..self.games.div_ceil(BATCH)).into_par_iter();
        batches.map(tally_batch).reduce(Tally::default, Tally::merge)
    }

    /// Describes every game from its inputs and its final position, and emits the text in order.
    /// Only a batch for each core is held at a time.
    pub(crate) fn each<E>(
        &self,
        describe: impl Fn(&[Input], &Game, &mut Vec<u8>) + Sync,
        mut emit: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let describe_batch = |batch| {
            let (mut chance, games) = self.batch(batch);
            let (mut text, mut inputs) = (Vec::new(), Vec::new());
            for _ in 0..games {
                inputs.clear();
                let game = self.play(&mut chance, |input| inputs.push(input));
                describe(&inputs, &game, &mut text);
            }
            text
        };
        let (batches, cores) = (self.games.div_ceil(BATCH), rayon::current_num_threads());
        for first in (0..batches).step_by(cores) {
            let wave = first..batches.min(first + cores as u64);
            let texts: Vec<Vec<u8>> = wave.into_par_iter().map(describe_batch).collect();
            texts.iter().try_for_each(|text| emit(text))?;
        }
        Ok(())
    }

    fn batch(&self, batch: u64) -> (Chance, u64) {
        let games = BATCH.min(self.games - batch * BATCH);
        (Chance::stream(self.seed, batch), games)
    }

    #[inline(always)]
    fn play(&self, chance: &mut Chance, mut observe: impl FnMut(Input)) -> Game {
        let mut game = self.start.clone();
        loop {
            if let State::Race(race) = &mut game.0 {
                race_turns(race, chance, &mut observe);
            }
            let input = match game.need() {
                Need::Coin => Input::Coin(chance.flip()),
                // A constant spares the most common die a division.
                Need::Die(SIDES) => Input::Die(chance.roll(SIDES)),
                Need::Die(sides) => Input::Die(chance.roll(sides)),
                Need::Decision(side) => Input::Choice(self.levels[side].choose(&game, side)),
                Need::Nothing => return game,
            };
            observe(input);
            let _always_awaited = game.step(input, |_| {});
        }
    }
}

/// Plays on to a decision or the end. It takes the same steps as the general loop, but knowing
/// that a die follows every coin lets the compiler drop most of the rules' checks.
#[inline(never)]
fn race_turns(race: &mut Race, chance: &mut Chance, mut observe: impl FnMut(Input)) {
    let sides = race.size().get();
    while race.need() == Need::Coin {
        let coin = Input::Coin(chance.flip());
        let Ok(()) = race.step(coin, |_| {}) else { return };
        let die = Input::Die(chance.roll(sides));
        let Ok(()) = race.step(die, |_| {}) else { return };
        observe(coin);
        observe(die);
    }
}

/// The Wilson 95% interval for a side's win rate.
pub(crate) fn confidence(wins: BySide<u64>, side: Side) -> (f64, f64) {
    const Z: f64 = 1.959_963_984_540_054;
    let games = (wins[side] + wins[side.other()]) as f64;
    let (rate, pull) = (wins[side] as f64 / games, Z * Z / games);
    let centre = (rate + pull / 2.0) / (1.0 + pull);
    let half = Z * ((rate * (1.0 - rate) + pull / 4.0) / games).sqrt() / (1.0 + pull);
    ((centre - half).max(0.0), (centre + half).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wilson_interval_matches_a_worked_example() {
        let (low, high) = confidence(BySide([81, 182]), Side::First);
        assert!((low - 0.2553).abs() < 5e-5 && (high - 0.3662).abs() < 5e-5);
    }
}
