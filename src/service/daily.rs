//! The daily puzzles.

use jiff::{Timestamp, civil::Date, tz::TimeZone};

use super::{Error, Proof, Service};
use crate::play::{PlayerName, games::chain::daily::Attempt};

/// The day where the user is.
pub(crate) fn today() -> Date {
    TimeZone::system().to_datetime(Timestamp::now()).date()
}

impl Service {
    /// Returns how many of today's puzzles a player has answered, and their streak. Nothing more is
    /// shown without a sign-in.
    pub(crate) fn daily_progress(&self, name: &PlayerName) -> Result<(usize, u32), Error> {
        let attempt = self.store.attempt(name, today(), today())?;
        Ok((attempt.answers.len(), attempt.streak))
    }

    /// Returns a player's attempt at a day's puzzles. With no usable database the attempt is a
    /// fresh one, whose answers will be refused.
    pub(crate) fn attempt(&self, proof: &Proof, day: Option<Date>) -> Result<Attempt, Error> {
        let day = day.unwrap_or_else(today);
        match proof.account() {
            Ok(account) => self.store.attempt(account.name(), day, today()),
            Err(_) => Ok(Attempt { day, answers: Vec::new(), streak: 0 }),
        }
    }

    /// Stores an attempt's answers. Returns the attempt as it is stored, because another copy of
    /// the program may have answered first.
    pub(crate) fn answer(&self, proof: &Proof, attempt: &Attempt) -> Result<Attempt, Error> {
        self.store.answer(proof.account()?, attempt.day, &attempt.answers, today())
    }
}
