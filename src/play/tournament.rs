//! A tournament's games, and the standings that follow from them.

use std::{collections::BTreeMap, time::Duration};

use jiff::{SignedDuration, Timestamp};

use super::{Finish, PlayerName, Variant};
use crate::rules::{BySide, Side};

/// How long after the bell a hard stop comes.
pub(crate) const OVERTIME: Duration = Duration::from_secs(60);
/// A schedule's end is worked out afresh once it is wrong by more than this.
const DRIFT: SignedDuration = SignedDuration::from_secs(2);

/// What a host asks for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub(crate) variant: Variant,
    pub(crate) length: Duration,
    pub(crate) has_hard_stop: bool,
}

pub(crate) type TournamentId = i64;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tournament {
    pub(crate) id: TournamentId,
    pub(crate) schedule: Schedule,
    pub(crate) bouts: Vec<Bout>,
    /// Those whom the host has removed. They have no rank, and their opponents keep their results.
    pub(crate) removed: Vec<PlayerName>,
}

/// What a tournament plays, and how much of its time is left. Only time in which people could play
/// is spent, so the dates are for the record and decide nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Schedule {
    pub(crate) variant: Variant,
    pub(crate) starts: Timestamp,
    /// When the bell rang, or is expected to.
    pub(crate) ends: Timestamp,
    /// The time until the bell. No game begins after it, but those begun are finished and count.
    pub(crate) time_left: Duration,
    /// What is left of the [`OVERTIME`] that follows the bell.
    pub(crate) overtime_left: Duration,
    /// Whether the server plays out the games that are left when the overtime ends.
    pub(crate) has_hard_stop: bool,
}

impl Schedule {
    pub(crate) fn new(plan: Plan, starts: Timestamp) -> Self {
        Self {
            variant: plan.variant,
            starts,
            ends: starts.checked_add(plan.length).unwrap_or(starts),
            time_left: plan.length,
            overtime_left: OVERTIME,
            has_hard_stop: plan.has_hard_stop,
        }
    }

    pub(crate) const fn has_bell_rung(&self) -> bool {
        self.time_left.is_zero()
    }

    /// The time until the hard stop, if there is one.
    pub(crate) fn time_to_stop(&self) -> Option<Duration> {
        self.has_hard_stop.then(|| self.time_left + self.overtime_left)
    }

    /// Counts some time in which people could play, and which ended `now`.
    pub(crate) fn spend(&mut self, time: Duration, now: Timestamp) {
        let after_bell = time.saturating_sub(self.time_left);
        self.overtime_left = self.overtime_left.saturating_sub(after_bell);
        if self.has_bell_rung() {
            return;
        }
        self.time_left = self.time_left.saturating_sub(time);
        let expected = now.checked_add(self.time_left).unwrap_or(now);
        if self.ends.duration_since(expected).abs() > DRIFT {
            self.ends = expected;
        }
    }

    /// Rings the bell now, unless it has rung.
    pub(crate) fn ring_bell(&mut self, now: Timestamp) {
        if !self.has_bell_rung() {
            self.time_left = Duration::ZERO;
            self.ends = now;
        }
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
    /// The place in the standings, from 1. Entrants with equal records share a rank. Someone who
    /// has been removed has none.
    pub(crate) rank: Option<usize>,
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
            rank: None,
            name,
            won: 0,
            lost: 0,
            won_by_forfeit: 0,
            lost_by_forfeit: 0,
            played_out: 0,
        }
    }

    /// Whether they are in the first three places. Nobody is placed without a win.
    pub(crate) fn is_placed(&self) -> bool {
        self.won > 0 && self.rank.is_some_and(|rank| rank <= 3)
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
    let first = standings.iter().filter(|entrant| entrant.rank == Some(1) && entrant.won > 0);
    first.map(|entrant| entrant.name.as_str()).collect::<Vec<_>>().join(", ")
}

/// The leaders of the final standings, or "nobody".
pub(crate) fn winners(standings: &[Entrant]) -> String {
    let leaders = leaders(standings);
    if leaders.is_empty() { "nobody".to_owned() } else { leaders }
}

/// What everyone is told of the final standings.
pub(crate) fn outcome(standings: &[Entrant]) -> String {
    format!("The tournament is over, and was won by {}.", winners(standings))
}

impl Tournament {
    /// Parses a tournament's length from a number of minutes, as the host types it.
    pub(crate) fn parse_length(text: &str) -> Result<Duration, &'static str> {
        match text.trim().parse() {
            Ok(minutes @ 1..=180) => Ok(Duration::from_secs(60 * minutes)),
            _ => Err("a tournament lasts from 1 to 180 minutes"),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.schedule.has_bell_rung() && self.bouts.iter().all(|bout| bout.winner.is_some())
    }

    /// The entrants, ordered by most wins and then by fewest losses, with those who have been
    /// removed at the end. Only a win counts, so waiting or leaving earns nothing.
    pub(crate) fn standings(&self) -> Vec<Entrant> {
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
        let (removed, mut entrants): (Vec<Entrant>, Vec<Entrant>) =
            by_name.into_values().partition(|entrant| self.removed.contains(&entrant.name));
        entrants.sort_by_key(record);
        let records: Vec<_> = entrants.iter().map(record).collect();
        for entrant in &mut entrants {
            entrant.rank = Some(1 + records.partition_point(|other| *other < record(entrant)));
        }
        entrants.extend(removed);
        entrants
    }
}
