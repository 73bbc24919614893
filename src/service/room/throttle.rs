//! Slowing down guesses at the join code and at passwords.
//!
//! One guesser's tries are checked one at a time, in the order that they came, so sending many at
//! once gains nothing. After some wrong ones, each further wrong one makes the next try wait.
//! Nobody is ever locked out, and a try whose connection has gone gives up its place.

use std::{
    collections::{BTreeMap, VecDeque},
    time::{Duration, Instant},
};

use super::{Asker, ClientId, refusal};
use crate::data::Error;

/// Wrong guesses are forgotten this long after the last.
const MEMORY: Duration = Duration::from_secs(600);

/// Whose guesses are counted together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Guesser {
    Code { address: String },
    Password { address: String, name_key: String },
}

#[derive(Debug, Default)]
pub(super) struct Throttle {
    queues: BTreeMap<Guesser, Queue>,
}

#[derive(Debug, Default)]
struct Queue {
    wrong: u32,
    last_wrong: Option<Instant>,
    /// The client whose guess is being checked.
    checking: Option<ClientId>,
    waiting: VecDeque<Asker>,
}

impl Guesser {
    /// A whole class may share one address, so a code gets far more than a password.
    const fn free_guesses(&self) -> u32 {
        match self {
            Self::Code { .. } => 30,
            Self::Password { .. } => 3,
        }
    }

    const fn gap(&self) -> Duration {
        match self {
            Self::Code { .. } => Duration::from_secs(1),
            Self::Password { .. } => Duration::from_secs(2),
        }
    }
}

impl Queue {
    /// The earliest that the next guess may be checked, if wrong ones have put it off.
    fn not_before(&self, guesser: &Guesser) -> Option<Instant> {
        let last_wrong = self.last_wrong.filter(|_| self.wrong >= guesser.free_guesses())?;
        Some(last_wrong + guesser.gap())
    }

    fn has_next(&self) -> bool {
        self.checking.is_none() && !self.waiting.is_empty()
    }

    fn holds(&self, client: ClientId) -> bool {
        self.checking == Some(client) || self.waiting.iter().any(|asker| asker.client == client)
    }
}

impl Throttle {
    pub(super) fn queue(&mut self, guesser: Guesser, asker: Asker) -> Result<(), Error> {
        if self.queues.values().any(|queue| queue.holds(asker.client)) {
            return Err(refusal("the last try is still being checked"));
        }
        self.queues.entry(guesser).or_default().waiting.push_back(asker);
        Ok(())
    }

    /// Returns those whose turn has come. A right guess waits like any other, or the wait would
    /// itself be the answer.
    pub(super) fn give_turns(&mut self, now: Instant) -> Vec<Asker> {
        let mut turns = Vec::new();
        self.queues.retain(|guesser, queue| {
            if queue.last_wrong.take_if(|last| *last + MEMORY <= now).is_some() {
                queue.wrong = 0;
            }
            if queue.has_next() && queue.not_before(guesser).is_none_or(|due| due <= now) {
                let next = queue.waiting.pop_front();
                queue.checking = next.map(|asker| asker.client);
                turns.extend(next);
            }
            queue.wrong > 0 || queue.checking.is_some()
        });
        turns
    }

    pub(super) fn next_turn(&self) -> Option<Instant> {
        let waiting = self.queues.iter().filter(|(_, queue)| queue.has_next());
        waiting.filter_map(|(guesser, queue)| queue.not_before(guesser)).min()
    }

    pub(super) fn finish(&mut self, client: ClientId, was_right: bool, now: Instant) {
        let Some(queue) = self.queues.values_mut().find(|queue| queue.checking == Some(client))
        else {
            return;
        };
        queue.checking = None;
        if !was_right {
            queue.wrong = queue.wrong.saturating_add(1);
            queue.last_wrong = Some(now);
        }
    }

    /// For a client that has gone. A guess that was being checked counts as wrong, and one that
    /// was waiting is returned.
    pub(super) fn forget(&mut self, client: ClientId, now: Instant) -> Option<Asker> {
        self.finish(client, false, now);
        let queue = self.queues.values_mut().find(|queue| queue.holds(client))?;
        let place = queue.waiting.iter().position(|asker| asker.client == client)?;
        queue.waiting.remove(place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAP: Duration = Duration::from_secs(2);

    fn guesser(address: &str) -> Guesser {
        Guesser::Password { address: address.to_owned(), name_key: "ann".to_owned() }
    }

    fn with_guesses(clients: std::ops::Range<ClientId>) -> Throttle {
        let mut throttle = Throttle::default();
        for client in clients {
            throttle.queue(guesser("a"), Asker { client, request: client }).unwrap();
        }
        throttle
    }

    /// Fails every guess whose turn comes at this moment, and returns their clients.
    fn fail_all_due(throttle: &mut Throttle, now: Instant) -> Vec<ClientId> {
        let mut checked = Vec::new();
        while let [asker] = throttle.give_turns(now)[..] {
            throttle.finish(asker.client, false, now);
            checked.push(asker.client);
        }
        checked
    }

    #[test]
    fn guesses_sent_together_take_turns_like_any_others() {
        let now = Instant::now();
        let mut throttle = with_guesses(0..25);
        assert_eq!(fail_all_due(&mut throttle, now), [0, 1, 2]);
        assert_eq!(throttle.next_turn(), Some(now + GAP));
        assert_eq!(fail_all_due(&mut throttle, now + GAP), [3]);

        throttle.queue(guesser("b"), Asker { client: 99, request: 99 }).unwrap();
        assert_eq!(fail_all_due(&mut throttle, now + GAP), [99]);
    }

    #[test]
    fn guesses_whose_connections_have_gone_give_up_their_turns() {
        let now = Instant::now();
        let mut throttle = with_guesses(0..71);
        fail_all_due(&mut throttle, now);
        for client in 3..70 {
            assert!(throttle.forget(client, now).is_some());
        }
        assert_eq!(fail_all_due(&mut throttle, now + GAP), [70]);
    }

    #[test]
    fn wrong_guesses_are_forgotten_in_time() {
        let now = Instant::now();
        let mut throttle = with_guesses(0..9);
        fail_all_due(&mut throttle, now);
        assert_eq!(fail_all_due(&mut throttle, now + MEMORY), [3, 4, 5]);
    }
}
