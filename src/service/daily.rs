//! The daily puzzles.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::{Proof, Service, Today};
use crate::{
    data::Error,
    play::{
        PlayerName,
        games::chain::daily::{self, Attempt},
    },
};

impl Service {
    pub(crate) fn today(&self) -> Today {
        self.calendar.today()
    }

    /// Returns how many of today's puzzles a player has answered, and their streak. Nothing more is
    /// shown without a sign-in.
    pub(crate) fn daily_progress(&self, name: &PlayerName) -> Result<(usize, u32), Error> {
        let today = self.today().date;
        let attempt = self.store.attempt(name, today, today)?;
        Ok((attempt.answers.len(), attempt.streak))
    }

    /// Returns a player's attempt at a day's puzzles. With no usable database the attempt is a
    /// fresh one, whose answers will be refused.
    pub(crate) fn attempt(&self, proof: &Proof, day: Option<Date>) -> Result<Attempt, Error> {
        let today = self.today().date;
        let day = day.unwrap_or(today);
        if day > today {
            return Err(Error::Refused("that day's puzzles are not out yet".to_owned()));
        }
        match proof.account() {
            Ok(account) => self.store.attempt(account.name(), day, today),
            Err(_) => Ok(Attempt { day, is_on_the_day: false, answers: Vec::new(), streak: 0 }),
        }
    }

    /// Stores an attempt's answers. Returns the attempt as it is stored, because another copy of
    /// the program may have answered first.
    pub(crate) fn answer(&self, proof: &Proof, attempt: &Attempt) -> Result<Attempt, Error> {
        self.store.answer(proof.account()?, attempt, self.today().date)
    }

    /// Which of a player's answers were right, for each day that they played in a day's month.
    pub(crate) fn month_of_marks(
        &self,
        proof: &Proof,
        day: Date,
    ) -> Result<BTreeMap<Date, Vec<bool>>, Error> {
        let name = proof.account()?.name();
        let days = self.store.answers_between(name, day.first_of_month(), day.last_of_month())?;
        let marks =
            |(day, answers): (Date, Vec<u8>)| (day, daily::marks(&daily::puzzles(day), &answers));
        Ok(days.into_iter().map(marks).collect())
    }
}
