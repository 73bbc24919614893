//! Giving older games the skill figures that they were stored without.

use rusqlite::Connection;

use super::{
    database::{Store, lock},
    games::{self, Place},
    ledger, skill,
};
use crate::{
    data::Error,
    play::{Session, Story},
};

/// A game that lacks its figures. It has no session if it cannot be read.
pub(super) type Due = (Place, Option<Session>);

impl Store {
    /// Works out the figures of games that were finished before such figures were stored.
    pub(crate) fn catch_up_on_skill(&self) -> Result<(), Error> {
        // A class that opens its statistics all at once needs this done only once.
        let _turn = lock(&self.catching_up);
        loop {
            let games = self.read(|sql| self.due_games(sql))?;
            if games.is_empty() {
                return Ok(());
            }
            self.store_skill(&games)?;
        }
    }

    fn due_games(&self, sql: &Connection) -> Result<Vec<Due>, Error> {
        let mut query = sql.prepare("SELECT game_id FROM skill_due LIMIT 200")?;
        let ids = query.query_map([], |row| row.get(0))?;
        let due = |id| {
            let session = games::load(sql, id).ok();
            (Place { id, file: self.file() }, session)
        };
        Ok(ids.map(|id| id.map(due)).collect::<Result<_, _>>()?)
    }

    /// Works out and stores the figures of games that an earlier transaction loaded.
    pub(super) fn store_skill(&self, games: &[Due]) -> Result<(), Error> {
        let stories: Vec<Option<Story>> =
            games.iter().map(|(_, session)| session.as_ref().map(Story::of)).collect();
        self.write(|sql| {
            for ((place, _), story) in games.iter().zip(&stories) {
                // If the file has been replaced since, the id may belong to another game.
                if place.file != self.file() {
                    continue;
                }
                if let Some(story) = story {
                    skill::note(sql, place.id, story)?;
                }
                sql.execute("DELETE FROM skill_due WHERE game_id = ?", [place.id])?;
            }
            ledger::note_rewrite(sql)
        })
    }
}
