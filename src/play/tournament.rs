//! A tournament's games, and the standings that follow from them.

use std::{collections::BTreeMap, time::Duration};

use jiff::Timestamp;

use super::{PlayerName, Variant};
use crate::rules::{BySide, Side};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tournament {
    pub(crate) id: i64,
    pub(crate) schedule: Schedule,
    pub(crate) bouts: Vec<Bout>,
}

/// What a tournament plays, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Schedule {
    pub(crate) variant: Variant,
    /// The start, to the millisecond. Unlike an id, it identifies the tournament in any database.
    pub(crate) starts: Timestamp,
    /// No game begins after this, but those begun are finished and count.
    pub(crate) ends: Timestamp,
    /// The length that the host asked for. `ends` moves when the clock is set, but this does not.
    pub(crate) length: Duration,
    /// Whether a server has seen the time run out, whatever the clock says now.
    pub(crate) is_closed: bool,
}

impl Schedule {
    /// The time left by the wall clock, but never more than the tournament's whole length.
    pub(crate) fn time_left(&self, now: Timestamp) -> Duration {
        if self.is_closed {
            return Duration::ZERO;
        }
        let until_end = Duration::try_from(now.duration_until(self.ends)).unwrap_or_default();
        self.length.min(until_end)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bout {
    pub(crate) game: i64,
    pub(crate) people: BySide<PlayerName>,
    pub(crate) winner: Option<Side>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entrant {
    /// The place in the standings, from 1. Entrants with equal records share a rank.
    pub(crate) rank: usize,
    pub(crate) name: PlayerName,
    pub(crate) won: u32,
    pub(crate) lost: u32,
}

impl Tournament {
    /// Parses a tournament's length from a number of minutes, as the host types it.
    pub(crate) fn parse_length(text: &str) -> Result<Duration, &'static str> {
        match text.trim().parse() {
            Ok(minutes @ 1..=180) => Ok(Duration::from_secs(60 * minutes)),
            _ => Err("a tournament lasts from 1 to 180 minutes"),
        }
    }

    /// The names in first place, separated by commas.
    pub(crate) fn leaders(&self) -> String {
        let first = self.standings().into_iter().filter(|entrant| entrant.rank == 1);
        first.map(|entrant| entrant.name.to_string()).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn is_over(&self, now: Timestamp) -> bool {
        self.schedule.time_left(now).is_zero()
            && self.bouts.iter().all(|bout| bout.winner.is_some())
    }

    /// The entrants, ordered by most wins and then by fewest losses. Only a win counts, so waiting
    /// or leaving earns nothing.
    pub(crate) fn standings(&self) -> Vec<Entrant> {
        let mut by_name = BTreeMap::new();
        for bout in &self.bouts {
            for side in Side::BOTH {
                let name = &bout.people[side];
                let entrant = by_name.entry(name.key()).or_insert_with(|| Entrant {
                    rank: 0,
                    name: name.clone(),
                    won: 0,
                    lost: 0,
                });
                entrant.won += u32::from(bout.winner == Some(side));
                entrant.lost += u32::from(bout.winner == Some(side.other()));
            }
        }
        let record = |entrant: &Entrant| (std::cmp::Reverse(entrant.won), entrant.lost);
        let mut entrants: Vec<Entrant> = by_name.into_values().collect();
        entrants.sort_by_key(record);
        let records: Vec<_> = entrants.iter().map(record).collect();
        for entrant in &mut entrants {
            entrant.rank = 1 + records.partition_point(|other| *other < record(entrant));
        }
        entrants
    }
}
