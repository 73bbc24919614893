//! What is counted in a simulation.

use crate::rules::BySide;

/// How often each whole number came up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Histogram(pub(crate) Vec<u64>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) wins: BySide<u64>,
    /// The figure whose histogram is shown, such as the turns in a game.
    pub(crate) spread: Histogram,
    pub(crate) rounds: u64,
    /// Games that needed a tie-break.
    pub(crate) level: u64,
    /// Games of DICEICLES that were won by whoever threw first.
    pub(crate) first_thrower_wins: u64,
}

impl Histogram {
    #[inline]
    pub(super) fn add(&mut self, value: usize, times: u64) {
        if self.0.len() <= value {
            self.0.resize(value + 1, 0);
        }
        self.0[value] += times;
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        for (value, &times) in other.0.iter().enumerate() {
            self.add(value, times);
        }
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    pub(crate) fn mean(&self) -> f64 {
        let weighted = self.0.iter().enumerate().map(|(value, &count)| value as f64 * count as f64);
        weighted.sum::<f64>() / self.total() as f64
    }

    /// The least value with at least this share of the counts at or below it.
    pub(crate) fn quantile(&self, share: f64) -> usize {
        let wanted = share * self.total() as f64;
        let mut seen = 0;
        for (value, &count) in self.0.iter().enumerate() {
            seen += count;
            if seen > 0 && seen as f64 >= wanted {
                return value;
            }
        }
        0
    }
}

impl Tally {
    pub(super) fn merge(mut self, other: Self) -> Self {
        self.wins = BySide::from_fn(|side| self.wins[side] + other.wins[side]);
        self.spread.add_all(&other.spread);
        self.rounds += other.rounds;
        self.level += other.level;
        self.first_thrower_wins += other.first_thrower_wins;
        self
    }
}

/// What `simulate` reports about a tally, which differs from game to game.
pub(crate) struct Findings {
    /// Fields of the JSON output.
    pub(crate) means: Vec<(&'static str, f64)>,
    pub(crate) counts: Vec<(&'static str, u64)>,
    /// The report for people to read. It ends with the heading of the histogram.
    pub(crate) words: String,
}
