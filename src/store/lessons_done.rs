//! Who has done which of Name Chain's lessons. The lessons need no name, so those done before one
//! has been typed are kept for whoever types the first.

use rusqlite::params;

use super::{columns::integer, database::Store};
use crate::{
    data::Error,
    play::{PlayerName, games::chain::lessons::LessonsDone},
};

const NAMELESS: &str = "";

fn key_of(learner: Option<&PlayerName>) -> &str {
    learner.map_or(NAMELESS, PlayerName::key)
}

impl Store {
    pub(crate) fn lessons_done(&self, learner: Option<&PlayerName>) -> Result<LessonsDone, Error> {
        self.read(|sql| {
            let mut query = sql.prepare("SELECT lesson FROM lessons_done WHERE name_key = ?")?;
            let lessons =
                query.query_map([key_of(learner)], |row| Ok(row.get::<_, u8>(0)?.into()))?;
            Ok(lessons.collect::<Result<_, _>>()?)
        })
    }

    pub(crate) fn note_lesson_done(
        &self,
        learner: Option<&PlayerName>,
        lesson: usize,
    ) -> Result<(), Error> {
        self.write(|sql| {
            let insert = "INSERT OR IGNORE INTO lessons_done VALUES (?, ?)";
            sql.execute(insert, params![key_of(learner), integer(lesson)])?;
            Ok(())
        })
    }

    /// Gives a player the lessons that were done without a name.
    pub(crate) fn claim_lessons_done(&self, name: &PlayerName) -> Result<(), Error> {
        if self.lessons_done(None)?.is_empty() {
            return Ok(());
        }
        self.write(|sql| {
            let claim = "UPDATE OR REPLACE lessons_done SET name_key = ? WHERE name_key = ?";
            sql.execute(claim, [name.key(), NAMELESS])?;
            Ok(())
        })
    }
}
