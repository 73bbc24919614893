//! Answers to the daily puzzles.

use jiff::civil::Date;
use rusqlite::{Connection, OptionalExtension, params};

use super::{
    account::Account,
    columns::{digits, from_digits, integer, required},
    database::Store,
};
use crate::{
    data::Error,
    play::{
        PlayerName,
        games::chain::daily::{Attempt, PUZZLES},
    },
};

impl Store {
    pub(crate) fn attempt(
        &self,
        name: &PlayerName,
        day: Date,
        today: Date,
    ) -> Result<Attempt, Error> {
        self.read(|sql| attempt(sql, name, day, today))
    }

    /// Stores a player's answers, and returns the attempt as it is then stored. A stored answer is
    /// never changed, so the first attempt stands.
    pub(crate) fn answer(
        &self,
        account: &Account,
        given: &Attempt,
        today: Date,
    ) -> Result<Attempt, Error> {
        let Attempt { day, is_on_the_day, .. } = *given;
        self.write(|sql| {
            let account = account.confirm(sql)?;
            sql.execute(
                "INSERT INTO daily VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
                 SET answers = answers || substr(excluded.answers, length(answers) + 1)",
                params![
                    account.name().key(),
                    day.to_string(),
                    digits(&given.answers),
                    is_on_the_day
                ],
            )?;
            Ok(Attempt { is_on_the_day, ..attempt(sql, account.name(), day, today)? })
        })
    }

    /// A player's answers on each day from `first` to `last` on which they gave any.
    pub(crate) fn answers_between(
        &self,
        name: &PlayerName,
        first: Date,
        last: Date,
    ) -> Result<Vec<(Date, Vec<u8>)>, Error> {
        self.read(|sql| {
            let mut query = sql.prepare(
                "SELECT day, answers FROM daily WHERE name_key = ? AND day BETWEEN ? AND ?",
            )?;
            let wanted = [name.key(), &first.to_string(), &last.to_string()];
            let rows = query.query_map(wanted, |row| {
                Ok((required(row, 0, str::parse)?, from_digits(&row.get::<_, String>(1)?)))
            })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }
}

fn attempt(sql: &Connection, name: &PlayerName, day: Date, today: Date) -> Result<Attempt, Error> {
    let query = "SELECT answers FROM daily WHERE name_key = ? AND day = ?";
    let answers: Option<String> =
        sql.query_row(query, [name.key(), &day.to_string()], |row| row.get(0)).optional()?;
    let mut query = sql.prepare(
        "SELECT day FROM daily WHERE name_key = ? AND on_the_day AND length(answers) >= ? AND day <= ?
         ORDER BY day DESC",
    )?;
    let days = query
        .query_map(params![name.key(), integer(PUZZLES), today.to_string()], |row| {
            required(row, 0, str::parse::<Date>)
        })?;
    let mut streak = 0;
    let mut later = today;
    for day in days {
        let day = day?;
        if day != later && day.tomorrow().ok() != Some(later) {
            break;
        }
        streak += 1;
        later = day;
    }
    let answers = from_digits(&answers.unwrap_or_default());
    Ok(Attempt { day, is_on_the_day: day == today, answers, streak })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{play::testing::name, store::Paths};

    #[test]
    fn the_first_attempt_stands_and_a_streak_is_of_days_played_on_the_day() {
        let home = tempfile::tempdir().unwrap();
        let store = Store::new(Some(Paths::within(home.path(), home.path())));
        store.add_player(&name("Ann"), None).unwrap();
        let ann = store.account(&name("Ann")).unwrap();
        let march = |day| Date::constant(2026, 3, day);
        let answer = |day, answers: &[u8], today| {
            let opened = store.attempt(&name("Ann"), march(day), march(today)).unwrap();
            let given = Attempt { answers: answers.to_vec(), ..opened };
            store.answer(&ann, &given, march(today)).unwrap()
        };

        assert_eq!(answer(1, &[1; 5], 1).streak, 1);
        assert_eq!(answer(3, &[2, 2], 3).streak, 0);
        // This attempt is finished just after midnight.
        let finished = answer(3, &[4; 5], 4);
        assert_eq!((finished.answers, finished.streak), (vec![2, 2, 4, 4, 4], 1));
        assert_eq!(answer(2, &[1; 5], 4).streak, 1);
        assert_eq!(answer(4, &[1; 5], 4).streak, 2);

        store.rename_player(&ann, &name("Annie")).unwrap();
        let streak =
            |today| store.attempt(&name("annie"), march(today), march(today)).unwrap().streak;
        assert_eq!([5, 6].map(streak), [2, 0]);
    }
}
