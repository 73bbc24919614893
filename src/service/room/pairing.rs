//! Whom a tournament pairs next.

use std::time::Duration;

use crate::play::{PlayerName, tournament::Bout};

/// Someone who is taking part.
#[derive(Clone, Debug)]
pub(super) struct Candidate<'a> {
    pub(super) name: &'a PlayerName,
    /// How long the candidate has been free, or `None` while they are busy.
    pub(super) waited: Option<Duration>,
}

/// Pairs the free candidates. Whoever has waited longest goes first, and gets the free opponent
/// whom they have met least. If they have met a busy candidate less often still, they wait for up
/// to `patience`.
pub(super) fn pair(
    candidates: &[Candidate<'_>],
    bouts: &[Bout],
    patience: Duration,
) -> Vec<[PlayerName; 2]> {
    let mut free: Vec<&Candidate<'_>> =
        candidates.iter().filter(|candidate| candidate.waited.is_some()).collect();
    free.sort_by_key(|candidate| std::cmp::Reverse(candidate.waited));
    let mut pairs = Vec::new();
    while free.len() > 1 {
        let first = free.remove(0);
        let own: Vec<&Bout> =
            bouts.iter().filter(|bout| bout.people.0.contains(first.name)).collect();
        let meetings = |other: &Candidate<'_>| {
            own.iter().filter(|bout| bout.people.0.contains(other.name)).count()
        };
        let fewest_meetings =
            candidates.iter().filter(|other| other.name != first.name).map(meetings).min();
        let best = (0..free.len()).min_by_key(|&place| meetings(free[place]));
        let Some(place) = best else { break };
        let is_least_met = Some(meetings(free[place])) == fewest_meetings;
        let is_out_of_patience = first.waited >= Some(patience);
        if is_least_met || is_out_of_patience {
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
        play::testing::{name, seeded},
        rules::BySide,
    };

    const PATIENCE: Duration = Duration::from_secs(15);

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn nobody_sits_out_for_long_and_repeats_are_avoided(
            waits in prop::collection::vec(prop::option::of(0..30_u64), 0..9),
            played in prop::collection::vec((0..9_usize, 1..9_usize), 0..20),
        ) {
            let names: Vec<PlayerName> = (0..9).map(|n| name(&format!("P{n}"))).collect();
            let candidates: Vec<Candidate<'_>> = names
                .iter()
                .zip(&waits)
                .map(|(name, wait)| Candidate { name, waited: wait.map(Duration::from_secs) })
                .collect();
            let bouts: Vec<Bout> = played
                .iter()
                .map(|&(a, step)| Bout {
                    game: 0,
                    people: BySide([names[a].clone(), names[(a + step) % 9].clone()]),
                    winner: None,
                })
                .collect();
            let meetings = |a: &PlayerName, b: &PlayerName| {
                bouts
                    .iter()
                    .filter(|bout| bout.people.0.contains(a) && bout.people.0.contains(b))
                    .count()
            };
            let waited = |name: &PlayerName| {
                candidates.iter().find(|candidate| candidate.name == name).unwrap().waited
            };

            let pairs = pair(&candidates, &bouts, PATIENCE);
            let paired = pairs.concat();
            for candidate in &candidates {
                let times = paired.iter().filter(|name| *name == candidate.name).count();
                prop_assert!(times <= usize::from(candidate.waited.is_some()));
            }
            let left: Vec<_> = candidates
                .iter()
                .filter(|c| c.waited.is_some() && !paired.contains(c.name))
                .collect();
            prop_assert!(left.len() <= 1 || left.iter().all(|c| c.waited < Some(PATIENCE)));
            for [first, second] in &pairs {
                prop_assert!(waited(first) >= waited(second));
                prop_assert!(
                    left.iter().all(|c| c.waited < Some(PATIENCE) || c.waited <= waited(first))
                );
                let is_fresher = |other: &Candidate<'_>| {
                    other.name != first && meetings(first, other.name) < meetings(first, second)
                };
                prop_assert!(waited(first) >= Some(PATIENCE) || !candidates.iter().any(is_fresher));
            }
        }
    }
}
