//! How well each side chose in each finished game.

use rusqlite::{Connection, Row, params};

use super::{
    careers,
    columns::integer,
    database::{Store, lock},
    games::{self, Place},
    puzzles,
};
use crate::{
    data::{Error, GameId},
    play::{
        Session, Story,
        skill::{RECENT_GAMES, Skill},
    },
    rules::Side,
};

/// A game that lacks its figures. It has no session if it cannot be read.
pub(super) type Due = (Place, Option<Session>);

/// Stores how well each side chose in a finished game, and their big mistakes.
pub(super) fn note(sql: &Connection, game: GameId, story: &Story) -> Result<(), Error> {
    let mut insert =
        sql.prepare_cached("INSERT OR REPLACE INTO skill VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    for side in Side::BOTH {
        let Skill { decisions, given, easy, normal, random } = story.skill_of(side);
        insert.execute(params![game, side.number(), decisions, given, easy, normal, random])?;
    }
    puzzles::note_mistakes(sql, game, story)
}

/// Reads a skill from the five columns that start at `first`. They are null if the game has no
/// skill to count.
pub(super) fn read(row: &Row<'_>, first: usize) -> rusqlite::Result<Skill> {
    let Some(decisions) = row.get(first)? else { return Ok(Skill::default()) };
    Ok(Skill {
        decisions,
        given: row.get(first + 1)?,
        easy: row.get(first + 2)?,
        normal: row.get(first + 3)?,
        random: row.get::<_, Option<f64>>(first + 4)?.unwrap_or(0.0),
    })
}

impl Store {
    /// How well the person in one seat of a game chose in their latest other games of that kind,
    /// oldest first. Hinted games, and games that ended after it, are left out.
    pub(crate) fn earlier_skill(&self, game: GameId, side: Side) -> Result<Vec<Skill>, Error> {
        let in_seat = |seat: u8, key: &str| {
            format!(
                "SELECT skill.decisions, given, easy, normal, random, games.played_at, games.id
                 FROM games this JOIN games USING (game, rules)
                 JOIN skill ON (game_id, seat) = (games.id, {seat})
                 WHERE this.id = ?1 AND games.{key} = iif(?2 = 1, this.first_key, this.second_key)
                 AND (games.played_at, games.id) < (this.played_at, this.id)
                 AND NOT games.hinted AND skill.decisions > 0"
            )
        };
        let as_first = in_seat(1, "first_key");
        let as_second = in_seat(2, "second_key");
        self.read(|sql| {
            let mut query = sql.prepare(&format!(
                "{as_first} UNION ALL {as_second} ORDER BY 6 DESC, 7 DESC LIMIT ?3"
            ))?;
            let wanted = params![game, side.number(), integer(RECENT_GAMES)];
            let rows = query.query_map(wanted, |row| read(row, 0))?;
            let mut games: Vec<Skill> = rows.collect::<Result<_, _>>()?;
            games.reverse();
            Ok(games)
        })
    }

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
                    note(sql, place.id, story)?;
                }
                sql.execute("DELETE FROM skill_due WHERE game_id = ?", [place.id])?;
            }
            careers::note_rewrite(sql)
        })
    }
}
