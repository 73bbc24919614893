//! Stored tournaments.

use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{
    columns::{required, seat, variant},
    database::Store,
    error::Error,
};
use crate::{
    play::{
        Finish, Keyword,
        tournament::{Bout, Schedule, Tournament},
    },
    rules::BySide,
};

/// The columns that [`schedule`] reads.
pub(super) const SCHEDULE: &str = "tournaments.game, tournaments.rules, tournaments.spots,
    tournaments.rounds, starts_at, ends_at, closed, length, hard_stop, paused_at";

impl Store {
    /// Newest first.
    pub(crate) fn tournaments(&self) -> Result<Vec<Tournament>, Error> {
        self.read(|sql| newest(sql, i64::MAX))
    }
}

pub(super) fn newest(sql: &Connection, limit: i64) -> Result<Vec<Tournament>, Error> {
    let mut query =
        sql.prepare(&format!("SELECT {SCHEDULE}, id FROM tournaments ORDER BY id DESC LIMIT ?"))?;
    let rows = query.query_map([limit], |row| {
        let id = row.get("id")?;
        Ok(Tournament { id, schedule: schedule(row)?, bouts: bouts(sql, id)? })
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}

/// The tournament's id in this file, to which it is added if it is not there.
pub(super) fn find_or_add(sql: &Connection, schedule: &Schedule) -> Result<i64, Error> {
    let Schedule { variant, starts, ends, length, is_closed, has_hard_stop, paused_at } = schedule;
    let find = "SELECT id FROM tournaments WHERE starts_at = ?";
    if let Some(id) = sql.query_row(find, [starts.as_millisecond()], |row| row.get(0)).optional()? {
        return Ok(id);
    }
    sql.execute(
        "INSERT INTO tournaments
             (game, rules, spots, rounds, starts_at, ends_at, closed, length, hard_stop, paused_at)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            variant.kind.word(),
            variant.rules.word(),
            variant.size.get(),
            variant.rounds.word(),
            starts.as_millisecond(),
            ends.as_millisecond(),
            is_closed,
            i64::try_from(length.as_millis()).unwrap_or(i64::MAX),
            has_hard_stop,
            paused_at.map(Timestamp::as_millisecond),
        ],
    )?;
    Ok(sql.last_insert_rowid())
}

/// Returns the tournament's id.
pub(super) fn save(sql: &Connection, schedule: &Schedule) -> Result<i64, Error> {
    let id = find_or_add(sql, schedule)?;
    let paused_at = schedule.paused_at.map(Timestamp::as_millisecond);
    sql.execute(
        "UPDATE tournaments SET ends_at = ?, closed = ?, paused_at = ? WHERE id = ?",
        params![schedule.ends.as_millisecond(), schedule.is_closed, paused_at, id],
    )?;
    Ok(id)
}

/// Reads the columns of [`SCHEDULE`], which come first.
pub(super) fn schedule(row: &Row<'_>) -> rusqlite::Result<Schedule> {
    let time = |millisecond| Timestamp::from_millisecond(millisecond).unwrap_or_default();
    Ok(Schedule {
        variant: variant(row)?,
        starts: time(row.get(4)?),
        ends: time(row.get(5)?),
        is_closed: row.get(6)?,
        length: Duration::from_millis(row.get::<_, i64>(7)?.try_into().unwrap_or_default()),
        has_hard_stop: row.get(8)?,
        paused_at: row.get::<_, Option<i64>>(9)?.map(time),
    })
}

fn bouts(sql: &Connection, tournament: i64) -> rusqlite::Result<Vec<Bout>> {
    let mut query = sql.prepare_cached(
        "SELECT id, first_name, second_name, winner, gave_up NOT NULL, played_out
         FROM served JOIN games ON id = game_id WHERE tournament_id = ? ORDER BY id",
    )?;
    let bouts = query.query_map([tournament], |row| {
        let people = BySide([required(row, 1, str::parse)?, required(row, 2, str::parse)?]);
        let finish = Finish::of(row.get(4)?, row.get(5)?);
        Ok(Bout { game: row.get(0)?, people, winner: seat(row, 3)?, finish })
    })?;
    bouts.collect()
}
