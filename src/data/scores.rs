//! The entries of a leaderboard.

use jiff::civil;

use super::{Date, ScoreId};
use crate::{
    play::{Level, PlayerName, Renames},
    rules::Rules,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Score {
    pub(crate) name: PlayerName,
    /// The total after five rounds.
    pub(crate) total: u32,
    /// The face that won Sudden Death, or 0.
    pub(crate) sudden_death: u8,
    pub(crate) rules: Rules,
    /// The level of the computer that was beaten, under Tactics.
    pub(crate) level: Option<Level>,
    pub(crate) date: Option<Date>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ranked {
    pub(crate) id: ScoreId,
    pub(crate) rank: usize,
    pub(crate) score: Score,
    pub(crate) day: Option<civil::Date>,
}

/// The Top 5, and where one game stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    pub(crate) top: Vec<Ranked>,
    pub(crate) own: Option<Ranked>,
}

impl Standing {
    pub(crate) fn rename(&mut self, renames: &Renames) {
        for Ranked { score, .. } in self.top.iter_mut().chain(&mut self.own) {
            score.name = renames.apply(&score.name);
        }
    }

    /// The Top 5, then the game's own entry if it ranks lower.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &Ranked> {
        self.top.iter().chain(self.own.iter().filter(|own| !self.top.contains(own)))
    }
}

impl Score {
    /// The total plus the die that decided Sudden Death.
    pub(crate) fn points(&self) -> u32 {
        self.total.saturating_add(self.sudden_death.into())
    }
}
