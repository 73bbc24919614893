//! A tournament's games, and the standings that follow from them.

use std::{collections::BTreeMap, time::Duration};

use jiff::Timestamp;

use super::{Finish, PlayerName, Variant};
use crate::rules::{BySide, Side};

/// How long after the bell a hard stop comes.
pub(crate) const OVERTIME: Duration = Duration::from_secs(60);

/// What a host asks for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub(crate) variant: Variant,
    pub(crate) length: Duration,
    pub(crate) has_hard_stop: bool,
}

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
    /// Whether the server plays out the games that are left, [`OVERTIME`] after the end.
    pub(crate) has_hard_stop: bool,
    pub(crate) paused_at: Option<Timestamp>,
}

impl Schedule {
    pub(crate) fn new(plan: Plan, starts: Timestamp) -> Self {
        let Plan { variant, length, has_hard_stop } = plan;
        let ends = starts.checked_add(length).unwrap_or(starts);
        Self { variant, starts, ends, length, is_closed: false, has_hard_stop, paused_at: None }
    }

    /// The time left by the wall clock, but never more than the tournament's whole length.
    pub(crate) fn time_left(&self, now: Timestamp) -> Duration {
        if self.is_closed {
            return Duration::ZERO;
        }
        self.length.min(self.time_until(self.ends, now))
    }

    /// The time until a hard stop would come.
    pub(crate) fn time_to_stop(&self, now: Timestamp) -> Duration {
        let stop = self.ends.checked_add(OVERTIME).unwrap_or(self.ends);
        self.time_until(stop, now).min(self.time_left(now) + OVERTIME)
    }

    fn time_until(&self, moment: Timestamp, now: Timestamp) -> Duration {
        let now = self.paused_at.unwrap_or(now);
        Duration::try_from(now.duration_until(moment)).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bout {
    pub(crate) game: i64,
    pub(crate) people: BySide<PlayerName>,
    pub(crate) winner: Option<Side>,
    pub(crate) finish: Finish,
}

#[cfg(test)]
impl Bout {
    pub(crate) fn opponent_of(&self, name: &PlayerName) -> Option<&PlayerName> {
        let side = Side::BOTH.into_iter().find(|&side| self.people[side] == *name)?;
        Some(&self.people[side.other()])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entrant {
    /// The place in the standings, from 1. Entrants with equal records share a rank.
    pub(crate) rank: usize,
    pub(crate) name: PlayerName,
    pub(crate) won: u32,
    pub(crate) lost: u32,
    /// These three are counted in `won` and `lost` too.
    pub(crate) won_by_forfeit: u32,
    pub(crate) lost_by_forfeit: u32,
    pub(crate) played_out: u32,
}

impl Entrant {
    fn new(name: PlayerName) -> Self {
        Self {
            rank: 0,
            name,
            won: 0,
            lost: 0,
            won_by_forfeit: 0,
            lost_by_forfeit: 0,
            played_out: 0,
        }
    }

    fn add_result(&mut self, has_won: bool, finish: Finish) {
        let forfeits = u32::from(finish == Finish::Forfeit);
        if has_won {
            self.won += 1;
            self.won_by_forfeit += forfeits;
        } else {
            self.lost += 1;
            self.lost_by_forfeit += forfeits;
        }
        self.played_out += u32::from(finish == Finish::PlayedOut);
    }
}

/// The names in first place, separated by commas. Nobody leads without a win.
pub(crate) fn leaders(standings: &[Entrant]) -> String {
    let first = standings.iter().filter(|entrant| entrant.rank == 1 && entrant.won > 0);
    first.map(|entrant| entrant.name.as_str()).collect::<Vec<_>>().join(", ")
}

impl Tournament {
    /// Parses a tournament's length from a number of minutes, as the host types it.
    pub(crate) fn parse_length(text: &str) -> Result<Duration, &'static str> {
        match text.trim().parse() {
            Ok(minutes @ 1..=180) => Ok(Duration::from_secs(60 * minutes)),
            _ => Err("a tournament lasts from 1 to 180 minutes"),
        }
    }

    pub(crate) fn is_over(&self, now: Timestamp) -> bool {
        self.schedule.time_left(now).is_zero()
            && self.bouts.iter().all(|bout| bout.winner.is_some())
    }

    /// The entrants, ordered by most wins and then by fewest losses. Only a win counts, so waiting
    /// or leaving earns nothing.
    pub(crate) fn standings(&self) -> Vec<Entrant> {
        self.standings_without(|_| false)
    }

    /// The standings with some people left out. Their opponents keep their results.
    pub(crate) fn standings_without(&self, is_out: impl Fn(&PlayerName) -> bool) -> Vec<Entrant> {
        let mut by_name = BTreeMap::new();
        for bout in &self.bouts {
            for side in Side::BOTH {
                let name = &bout.people[side];
                let entrant =
                    by_name.entry(name.key()).or_insert_with(|| Entrant::new(name.clone()));
                if let Some(winner) = bout.winner {
                    entrant.add_result(winner == side, bout.finish);
                }
            }
        }
        let record = |entrant: &Entrant| (std::cmp::Reverse(entrant.won), entrant.lost);
        let mut entrants: Vec<Entrant> =
            by_name.into_values().filter(|entrant| !is_out(&entrant.name)).collect();
        entrants.sort_by_key(record);
        let records: Vec<_> = entrants.iter().map(record).collect();
        for entrant in &mut entrants {
            entrant.rank = 1 + records.partition_point(|other| *other < record(entrant));
        }
        entrants
    }
}
