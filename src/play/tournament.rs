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
    /// To the millisecond. Unlike an id, this tells the same tournament in any database.
    pub(crate) starts: Timestamp,
    /// No game begins after this, but those begun are finished and count.
    pub(crate) ends: Timestamp,
    /// As the host asked. `ends` moves when the clock is set, and this does not.
    pub(crate) length: Duration,
    /// Whether a server has seen the time run out, whatever the clock says now.
    pub(crate) is_closed: bool,
}

impl Schedule {
    /// By the calendar, and never more than the tournament's whole length.
    pub(crate) fn time_left(&self, now: Timestamp) -> Duration {
        if self.is_closed {
            return Duration::ZERO;
        }
        self.length.min(now.duration_until(self.ends).try_into().unwrap_or_default())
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
    /// Equal records share one.
    pub(crate) rank: usize,
    pub(crate) name: PlayerName,
    pub(crate) won: u32,
    pub(crate) lost: u32,
}

impl Tournament {
    /// From a number of minutes, as the host types it.
    pub(crate) fn parse_length(text: &str) -> Result<Duration, &'static str> {
        match text.trim().parse() {
            Ok(minutes @ 1..=180) => Ok(Duration::from_secs(60 * minutes)),
            _ => Err("a tournament lasts from 1 to 180 minutes"),
        }
    }

    /// The names in first place, parted by commas.
    pub(crate) fn leaders(&self) -> String {
        let first = self.standings().into_iter().filter(|entrant| entrant.rank == 1);
        first.map(|entrant| entrant.name.to_string()).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn is_over(&self, now: Timestamp) -> bool {
        self.schedule.time_left(now).is_zero()
            && self.bouts.iter().all(|bout| bout.winner.is_some())
    }

    /// By wins, then by fewer losses. Only a win counts, so waiting or leaving earns nothing.
    pub(crate) fn standings(&self) -> Vec<Entrant> {
        let mut by_name = BTreeMap::new();
        for (bout, side) in self.bouts.iter().flat_map(|bout| Side::BOTH.map(|side| (bout, side))) {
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
