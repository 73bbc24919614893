//! The figures behind the statistics and fairness pages.

use rusqlite::{Connection, params};

use super::{
    columns::{integer, keyword, seat},
    database::Store,
    error::Error,
    games::GameId,
    puzzles,
};
use crate::{
    play::{
        COMPUTER, Session, Story,
        fairness::{Counts, Instrument},
        skill::{RECENT_GAMES, Skill},
        statistics::{Career, Finished, Statistics},
    },
    rules::{BySide, Input, Need, Side},
};

/// Counts a game's coins and dice from step `from` on. A game with a chosen seed is left out,
/// because its draws repeat.
pub(super) fn count_draws(sql: &Connection, session: &Session, from: usize) -> Result<(), Error> {
    if session.seed().chosen {
        return Ok(());
    }
    let setup = session.setup();
    let mut add = sql.prepare_cached(
        "INSERT INTO draws VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1",
    )?;
    let history = session.history();
    for (game, input) in history.positions().zip(history.inputs()).skip(from) {
        let (sides, seat, face) = match (game.need(), game.mover(), input) {
            // A coin belongs to neither player. It counts as the computer's in a game against it.
            (_, _, Input::Coin(side)) => (0, Side::Second, side.number()),
            (Need::Die(sides), Some(side), Input::Die(face)) => (sides, side, face),
            _ => continue,
        };
        add.execute(params![sides, setup.person(seat).is_none(), face])?;
    }
    Ok(())
}

/// Stores how well each side chose in a finished game, and their big mistakes.
pub(super) fn note_skill(sql: &Connection, game: i64, story: &Story) -> Result<(), Error> {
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
fn skill(row: &rusqlite::Row<'_>, first: usize) -> rusqlite::Result<Skill> {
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
    pub(crate) fn careers(&self) -> Result<Vec<Career>, Error> {
        self.read(|sql| {
            let mut query = sql.prepare(
                "SELECT game, rules, first_name, second_name, first_points, second_points,
                     winner, lowest, level, a.decisions, a.given, a.easy, a.normal, a.random,
                     b.decisions, b.given, b.easy, b.normal, b.random
                 FROM games
                 LEFT JOIN skill a ON NOT hinted AND (a.game_id, a.seat) = (id, 1)
                 LEFT JOIN skill b ON NOT hinted AND (b.game_id, b.seat) = (id, 2)
                 WHERE winner IS NOT NULL ORDER BY played_at, id",
            )?;
            let mut rows = query.query([])?;
            let mut statistics = Statistics::default();
            while let Some(row) = rows.next()? {
                let Some(winner) = seat(row, 6)? else { continue };
                let first: String = row.get(2)?;
                let second: Option<String> = row.get(3)?;
                statistics.add(&Finished {
                    kind: keyword(row, 0)?,
                    rules: keyword(row, 1)?,
                    names: BySide([&first, second.as_deref().unwrap_or(COMPUTER)]),
                    points: BySide([row.get(4)?, row.get(5)?]),
                    winner,
                    lowest: row.get(7)?,
                    level: second.is_none().then_some(keyword(row, 8)?),
                    skill: BySide([skill(row, 9)?, skill(row, 14)?]),
                });
            }
            Ok(statistics.careers())
        })
    }

    /// How well the person in one seat of a game chose in their latest other games of that kind,
    /// oldest first. Hinted games, and games that ended after it, are left out.
    pub(crate) fn earlier_skill(&self, game: GameId, side: Side) -> Result<Vec<Skill>, Error> {
        self.read(|sql| {
            let mut query = sql.prepare(
                "SELECT skill.decisions, given, easy, normal, random
                 FROM games this JOIN games USING (game, rules) JOIN skill ON game_id = games.id
                 WHERE this.id = ?1 AND (games.played_at, games.id) < (this.played_at, this.id)
                 AND iif(seat = 1, games.first_key, games.second_key)
                     = iif(?2 = 1, this.first_key, this.second_key)
                 AND NOT games.hinted AND skill.decisions > 0
                 ORDER BY games.played_at DESC, games.id DESC LIMIT ?3",
            )?;
            let wanted = params![game, side.number(), integer(RECENT_GAMES)];
            let rows = query.query_map(wanted, |row| skill(row, 0))?;
            let mut games: Vec<Skill> = rows.collect::<Result<_, _>>()?;
            games.reverse();
            Ok(games)
        })
    }

    /// Returns how often each face has come up, for the coin and then for the dice by size. A
    /// one-sided die is left out, because it has nothing to show.
    pub(crate) fn draws(&self) -> Result<Vec<Counts>, Error> {
        self.read(|sql| {
            let mut query = sql.prepare(
                "SELECT sides, computer, face, count FROM draws WHERE sides != 1 ORDER BY sides",
            )?;
            let mut rows = query.query([])?;
            let mut all: Vec<Counts> = Vec::new();
            while let Some(row) = rows.next()? {
                let instrument = match row.get(0)? {
                    0 => Instrument::Coin,
                    sides => Instrument::Die(sides),
                };
                if all.last().is_none_or(|counts| counts.instrument != instrument) {
                    let none = vec![0; instrument.faces().into()];
                    all.push(Counts { instrument, people: none.clone(), computer: none });
                }
                let is_computer: bool = row.get(1)?;
                let face: u8 = row.get(2)?;
                let Some(counts) = all.last_mut() else { continue };
                let by_face = if is_computer { &mut counts.computer } else { &mut counts.people };
                if let Some(index) = usize::from(face).checked_sub(1)
                    && let Some(count) = by_face.get_mut(index)
                {
                    *count = row.get::<_, i64>(3)?.unsigned_abs();
                }
            }
            Ok(all)
        })
    }
}
