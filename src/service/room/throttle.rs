//! Slowing down guesses. Nobody is ever locked out: after some wrong ones, tries take turns.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

const FORGOTTEN_AFTER: Duration = Duration::from_secs(600);

#[derive(Debug)]
pub(crate) struct Throttle {
    free_guesses: u32,
    gap: Duration,
    guessers: HashMap<String, Guesser>,
}

#[derive(Debug)]
struct Guesser {
    wrong: u32,
    last_wrong: Instant,
    next_turn: Instant,
}

impl Throttle {
    pub(crate) fn new(free_guesses: u32, gap: Duration) -> Self {
        Self { free_guesses, gap, guessers: HashMap::new() }
    }

    /// Books a turn, and returns the wait for it. A right guess waits too, or the wait would
    /// itself be the answer.
    pub(crate) fn wait(&mut self, who: &str, now: Instant) -> Duration {
        self.guessers.retain(|_, guesser| now < guesser.last_wrong + FORGOTTEN_AFTER);
        let Some(guesser) =
            self.guessers.get_mut(who).filter(|guesser| guesser.wrong >= self.free_guesses)
        else {
            return Duration::ZERO;
        };
        guesser.next_turn = guesser.next_turn.max(now) + self.gap;
        guesser.next_turn - now
    }

    pub(crate) fn note_wrong(&mut self, who: &str, now: Instant) {
        let guesser = self.guessers.entry(who.to_owned()).or_insert(Guesser {
            wrong: 0,
            last_wrong: now,
            next_turn: now,
        });
        (guesser.wrong, guesser.last_wrong) = (guesser.wrong.saturating_add(1), now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_take_turns_for_a_while_and_only_the_guessers() {
        let (mut throttle, now) = (Throttle::new(2, Duration::from_secs(1)), Instant::now());
        throttle.note_wrong("a", now);
        assert_eq!(throttle.wait("a", now), Duration::ZERO);
        throttle.note_wrong("a", now);
        assert_eq!(["a", "a", "b"].map(|who| throttle.wait(who, now).as_secs()), [1, 2, 0]);
        assert_eq!(throttle.wait("a", now + FORGOTTEN_AFTER), Duration::ZERO);
    }
}
