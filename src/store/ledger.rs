//! The running total of the finished games, which is added up once and then kept up to date.

use rusqlite::{Connection, Row, params};

use super::{
    columns::{integer, keyword, seat, skill},
    connect::ROWS_AT_A_TIME,
    watch::FileId,
};
use crate::{
    data::{Error, GameId},
    play::{
        COMPUTER, PlayerName,
        statistics::{Finished, Statistics},
    },
    rules::BySide,
};

/// The finished games that have been added up so far.
#[derive(Debug, Default)]
pub(super) struct Ledger {
    pub(super) statistics: Statistics,
    /// The file that they were read from, and how many rewrites it had had.
    edition: (FileId, i64),
    games: i64,
    /// When the last of them ended, and its id.
    last: Option<(i64, GameId)>,
}

/// Says that finished games have been changed, so that every process adds them up afresh.
pub(super) fn note_rewrite(sql: &Connection) -> Result<(), Error> {
    sql.execute("UPDATE identity SET rewrites = rewrites + 1", [])?;
    Ok(())
}

impl Ledger {
    /// Adds some more games, and returns whether that was all of them.
    pub(super) fn read_on(&mut self, sql: &Connection, file: FileId) -> Result<bool, Error> {
        let rewrites = sql.query_row("SELECT rewrites FROM identity", [], |row| row.get(0))?;
        let edition = (file, rewrites);
        if edition != self.edition {
            *self = Self { edition, ..Self::default() };
        }
        if self.add_next_games(sql)? == ROWS_AT_A_TIME {
            return Ok(false);
        }
        let count = "SELECT (SELECT count(*) FROM games)
                          - (SELECT count(*) FROM games WHERE winner IS NULL)";
        let finished: i64 = sql.query_row(count, [], |row| row.get(0))?;
        // After a clock has been set back, a new game belongs among those already added.
        if finished != self.games {
            *self = Self::default();
            return Ok(false);
        }
        Ok(true)
    }

    /// Returns how many games it has added.
    fn add_next_games(&mut self, sql: &Connection) -> Result<usize, Error> {
        let mut query = sql.prepare(
            "SELECT played_at, id, game, rules, first_name, first_key, second_name, second_key,
                 first_points, second_points, winner, lowest, level,
                 a.decisions, a.given, a.random, b.decisions, b.given, b.random
             FROM games
             LEFT JOIN skill a ON NOT hinted AND games.decisions != ''
                 AND (a.game_id, a.seat) = (id, 1)
             LEFT JOIN skill b ON NOT hinted AND games.decisions != ''
                 AND (b.game_id, b.seat) = (id, 2)
             WHERE winner IS NOT NULL AND (played_at, id) > (?, ?)
             ORDER BY played_at, id LIMIT ?",
        )?;
        let (time, id) = self.last.unwrap_or((i64::MIN, i64::MIN));
        let mut rows = query.query(params![time, id, integer(ROWS_AT_A_TIME)])?;
        let computer_key = PlayerName::fold(COMPUTER);
        let mut added = 0;
        while let Some(row) = rows.next()? {
            let place = (row.get(0)?, row.get(1)?);
            if let Some(game) = finished(row, &computer_key)? {
                self.statistics.add(&game);
            }
            self.last = Some(place);
            self.games += 1;
            added += 1;
        }
        Ok(added)
    }
}

fn finished<'a>(row: &'a Row<'_>, computer_key: &'a str) -> rusqlite::Result<Option<Finished<'a>>> {
    let Some(winner) = seat(row, 10)? else { return Ok(None) };
    let text = |column| Ok::<_, rusqlite::Error>(row.get_ref(column)?.as_str_or_null()?);
    let second_name = text(6)?;
    Ok(Some(Finished {
        kind: keyword(row, 2)?,
        rules: keyword(row, 3)?,
        names: BySide([text(4)?.unwrap_or_default(), second_name.unwrap_or(COMPUTER)]),
        keys: BySide([text(5)?.unwrap_or_default(), text(7)?.unwrap_or(computer_key)]),
        points: BySide([row.get(8)?, row.get(9)?]),
        winner,
        lowest: row.get(11)?,
        level: second_name.is_none().then_some(keyword(row, 12)?),
        skill: BySide([skill(row, 13)?, skill(row, 16)?]),
    }))
}
