//! How well each side chose in each finished game.

use rusqlite::{Connection, params};

use super::{columns, database::Store, puzzles};
use crate::{
    data::{Error, GameId},
    play::{Story, skill::Skill},
    rules::Side,
};

/// Stores how well each side chose in a finished game, and their big mistakes.
pub(super) fn note(sql: &Connection, game: GameId, story: &Story) -> Result<(), Error> {
    let mut insert = sql.prepare_cached("INSERT OR REPLACE INTO skill VALUES (?, ?, ?, ?, ?)")?;
    for side in Side::BOTH {
        let Skill { decisions, given, random } = story.skill_of(side);
        insert.execute(params![game, side.number(), decisions, given, random])?;
    }
    puzzles::note_mistakes(sql, game, story)
}

impl Store {
    /// How well the person in one seat of a game chose in all their games before it. Hinted games are
    /// left out.
    pub(crate) fn earlier_skill(&self, game: GameId, side: Side) -> Result<Skill, Error> {
        let in_seat = |sql: &Connection, seat: u8, key: &str| {
            let query = format!(
                "SELECT sum(skill.decisions), total(given), total(random)
                 FROM games this JOIN games JOIN skill ON (game_id, seat) = (games.id, {seat})
                 WHERE this.id = ?1 AND games.{key} = iif(?2 = 1, this.first_key, this.second_key)
                 AND (games.played_at, games.id) < (this.played_at, this.id) AND NOT games.hinted"
            );
            sql.query_row(&query, params![game, side.number()], |row| columns::skill(row, 0))
        };
        self.read(|sql| Ok(in_seat(sql, 1, "first_key")? + in_seat(sql, 2, "second_key")?))
    }
}
