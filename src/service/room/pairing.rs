//! Whom a tournament pairs next.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    time::Duration,
};

use super::{Doing, Room, seats::Seat};
use crate::{
    play::{
        self, PlayerName, Setup,
        tournament::{Bout, Tournament},
    },
    store::{Part, Served},
};

/// How long a result stays on someone's screen before they can be paired again.
const READING: Duration = Duration::from_secs(10);
/// How long someone holds out for an opponent whom they have met less often.
const HOLDING_OUT: Duration = Duration::from_secs(15);
/// How long someone waits for anyone but their last opponent.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// Someone who is free to be paired, or soon will be.
#[derive(Clone, Debug)]
struct Candidate<'a> {
    name: &'a PlayerName,
    /// The time since their last game, or `None` while they are playing one.
    waited: Option<Duration>,
    is_free: bool,
}

impl Room {
    pub(super) fn pair(&mut self) {
        let Some(arena) = &self.arena else { return };
        let Tournament { id, schedule, .. } = arena.tournament;
        let unfinished = arena.tournament.bouts.iter().filter(|bout| bout.winner.is_none());
        let has_game: HashSet<&str> =
            unfinished.flat_map(|bout| &bout.people.0).map(PlayerName::key).collect();
        let candidates: Vec<Candidate<'_>> = self
            .seats
            .members()
            .filter_map(|(_, member)| {
                self.candidate(member, has_game.contains(member.name().key()))
            })
            .collect();
        let pairs = pair(&candidates, &arena.tournament.bouts);

        let waits = candidates.iter().filter_map(|candidate| candidate.waited);
        let until_next_limit = |waited| {
            let limit =
                [READING, HOLDING_OUT, LONGEST_WAIT].into_iter().find(|&limit| limit > waited);
            Some(limit? - waited)
        };
        let next_change = waits.filter_map(until_next_limit).min();
        if let Some(arena) = &mut self.arena {
            arena.next_pairing = next_change.map(|wait| self.now.instant + wait);
        }
        for [first, second] in pairs {
            let setup = Setup::new(schedule.variant, first, play::Seat::Person(second));
            let served = Served { tournament: Some(id), ..Served::default() };
            if let Err(error) = self.open_table(setup.clone(), served, None) {
                self.tell_people(&setup, &error);
            }
        }
    }

    /// Someone who has walked out of a tournament game gets no other until it is over.
    fn candidate<'a>(&self, member: &'a Seat, has_game: bool) -> Option<Candidate<'a>> {
        let name = member.name();
        let waited = self.now.instant.saturating_duration_since(member.idle_since);
        let table = member.doing.table().and_then(|id| self.tables.get(&id));
        match member.doing {
            _ if member.part != Part::In => None,
            Doing::Playing(_) => {
                let is_tournament_game = table?.served.tournament.is_some();
                is_tournament_game.then_some(Candidate { name, waited: None, is_free: false })
            }
            _ if has_game => None,
            Doing::Browsing => None,
            Doing::Waiting | Doing::Watching(_) => {
                let is_at_own_result =
                    table.is_some_and(|table| table.setup().side_of(name).is_some());
                let is_free = !is_at_own_result || waited >= READING;
                Some(Candidate { name, waited: Some(waited), is_free })
            }
        }
    }
}

/// Each entrant's opponents so far, oldest first.
struct Meetings<'a>(HashMap<&'a str, Vec<&'a PlayerName>>);

impl<'a> Meetings<'a> {
    fn new(bouts: &'a [Bout]) -> Self {
        let mut opponents: HashMap<&str, Vec<&PlayerName>> = HashMap::new();
        for bout in bouts {
            let [first, second] = &bout.people.0;
            opponents.entry(first.key()).or_default().push(second);
            opponents.entry(second.key()).or_default().push(first);
        }
        Self(opponents)
    }

    fn count(&self, one: &Candidate<'_>, other: &Candidate<'_>) -> usize {
        let opponents = self.0.get(one.name.key()).into_iter().flatten();
        opponents.filter(|&&opponent| opponent == other.name).count()
    }

    /// Whether either would meet the other twice running.
    fn is_repeat(&self, one: &Candidate<'_>, other: &Candidate<'_>) -> bool {
        let last = |who: &Candidate<'_>| self.0.get(who.name.key())?.last().copied();
        last(one) == Some(other.name) || last(other) == Some(one.name)
    }
}

/// Pairs the free candidates. Whoever has waited longest goes first, and gets the free opponent
/// whom they have met least. They wait instead, for a while, if a better one will soon be free.
fn pair(candidates: &[Candidate<'_>], bouts: &[Bout]) -> Vec<[PlayerName; 2]> {
    let mut free: Vec<&Candidate<'_>> = candidates.iter().filter(|one| one.is_free).collect();
    if free.len() < 2 {
        return Vec::new();
    }
    free.sort_by_key(|candidate| Reverse(candidate.waited));
    let meetings = Meetings::new(bouts);
    let mut pairs = Vec::new();
    while free.len() > 1 {
        let first = free.remove(0);
        // The lower the better.
        let staleness = |other: &Candidate<'_>| {
            (meetings.is_repeat(first, other), meetings.count(first, other))
        };
        // When three are left to choose from, the other two must be able to play each other.
        let strands_two = |place: usize| {
            free.len() == 3 && meetings.is_repeat(free[(place + 1) % 3], free[(place + 2) % 3])
        };
        let best = (0..free.len()).min_by_key(|&place| {
            let (is_repeat, count) = staleness(free[place]);
            (is_repeat, strands_two(place), count)
        });
        let Some(place) = best else { break };

        let (is_repeat, count) = staleness(free[place]);
        let others = candidates.iter().filter(|other| other.name != first.name);
        let patience = if is_repeat {
            let has_alternative = others.clone().any(|other| !meetings.is_repeat(first, other));
            if has_alternative { LONGEST_WAIT } else { Duration::ZERO }
        } else if others
            .filter(|other| !other.is_free)
            .any(|other| staleness(other) < (false, count))
        {
            HOLDING_OUT
        } else {
            Duration::ZERO
        };
        if first.waited >= Some(patience) {
            let second = free.remove(place);
            pairs.push([first.name.clone(), second.name.clone()]);
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        play::{
            Finish,
            testing::{name, seeded},
        },
        rules::BySide,
    };

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn nobody_waits_for_ever_and_nobody_meets_twice_running_while_they_could_wait(
            waits in prop::collection::vec(prop::option::of(0..150_u64), 0..9),
            played in prop::collection::vec((0..9_usize, 1..9_usize), 0..20),
        ) {
            let names: Vec<PlayerName> = (0..9).map(|n| name(&format!("P{n}"))).collect();
            let candidates: Vec<Candidate<'_>> = names
                .iter()
                .zip(&waits)
                .map(|(name, wait)| {
                    Candidate { name, waited: wait.map(Duration::from_secs), is_free: wait.is_some() }
                })
                .collect();
            let bouts: Vec<Bout> = played
                .iter()
                .map(|&(a, step)| Bout {
                    game: 0,
                    people: BySide([names[a].clone(), names[(a + step) % 9].clone()]),
                    winner: None,
                    finish: Finish::Played,
                })
                .collect();
            let last = |name| bouts.iter().rev().find_map(|bout| bout.opponent_of(name));
            let is_repeat = |a, b| last(a) == Some(b) || last(b) == Some(a);
            let waited = |name: &PlayerName| {
                candidates.iter().find(|candidate| candidate.name == name).unwrap().waited
            };

            let pairs = pair(&candidates, &bouts);
            let paired = pairs.concat();
            for candidate in &candidates {
                let times = paired.iter().filter(|name| *name == candidate.name).count();
                prop_assert!(times <= usize::from(candidate.is_free));
            }
            let left: Vec<_> =
                candidates.iter().filter(|c| c.is_free && !paired.contains(c.name)).collect();
            for one in &left {
                for other in left.iter().filter(|other| other.waited < one.waited) {
                    let limit = if is_repeat(one.name, other.name) { LONGEST_WAIT } else { HOLDING_OUT };
                    prop_assert!(one.waited < Some(limit));
                }
            }
            for [first, second] in &pairs {
                prop_assert!(waited(first) >= waited(second));
                let has_alternative =
                    candidates.iter().any(|c| c.name != first && !is_repeat(first, c.name));
                let could_wait = has_alternative && waited(first) < Some(LONGEST_WAIT);
                prop_assert!(!(is_repeat(first, second) && could_wait));
            }
        }
    }
}
