//! How well each side chose in each finished game.

use rusqlite::{Connection, params};

use super::{
    columns::{self, integer},
    database::Store,
    puzzles,
};
use crate::{
    data::{Error, GameId},
    play::{
        Story,
        skill::{RECENT_GAMES, Skill},
    },
    rules::Side,
};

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
            let rows = query.query_map(wanted, |row| columns::skill(row, 0))?;
            let mut games: Vec<Skill> = rows.collect::<Result<_, _>>()?;
            games.reverse();
            Ok(games)
        })
    }
}
