//! Stored tournaments.

use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{
    columns::{required, seat, time, variant},
    database::Store,
    lesson,
};
use crate::{
    data::Error,
    play::{
        Finish, Keyword, PlayerName,
        tournament::{Bout, Schedule, Tournament, TournamentId},
    },
    rules::BySide,
};

impl Store {
    /// Newest first.
    pub(crate) fn tournaments(&self, now: Timestamp) -> Result<Vec<Tournament>, Error> {
        let ids: Vec<TournamentId> = self.read(|sql| {
            let mut query = sql.prepare("SELECT id FROM tournaments ORDER BY id DESC")?;
            Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })?;
        let mut all = Vec::new();
        // A read holds up a server's moves, so each takes only a few.
        for ids in ids.chunks(20) {
            self.read(|sql| {
                for &id in ids {
                    all.extend(as_of(sql, id, now)?);
                }
                Ok(())
            })?;
        }
        Ok(all)
    }

    pub(crate) fn tournament(
        &self,
        id: TournamentId,
        now: Timestamp,
    ) -> Result<Option<Tournament>, Error> {
        self.read(|sql| as_of(sql, id, now))
    }
}

/// A tournament ends with its lesson, even if no server has started since to store that.
fn as_of(sql: &Connection, id: TournamentId, now: Timestamp) -> Result<Option<Tournament>, Error> {
    let Some(mut tournament) = fetch(sql, id)? else { return Ok(None) };
    if !tournament.is_over()
        && lesson::tournament(sql)? == Some(id)
        && lesson::has_lapsed(sql, now)?
    {
        tournament.schedule.time_left = Duration::ZERO;
        tournament.bouts.retain(|bout| bout.winner.is_some());
    }
    Ok(Some(tournament))
}

pub(super) fn fetch(sql: &Connection, id: TournamentId) -> Result<Option<Tournament>, Error> {
    let mut query = sql.prepare_cached(
        "SELECT game, rules, spots, rounds, starts_at, ends_at, time_left, overtime_left,
             hard_stop
         FROM tournaments WHERE id = ?",
    )?;
    let Some(schedule) = query.query_row([id], schedule).optional()? else { return Ok(None) };
    let bouts = bouts(sql, id)?;
    let removed = unranked(sql, id, &bouts)?;
    Ok(Some(Tournament { id, schedule, bouts, removed }))
}

/// Stores a new tournament as the lesson's latest.
pub(super) fn add(sql: &Connection, schedule: &Schedule) -> Result<TournamentId, Error> {
    let variant = schedule.variant;
    sql.execute(
        "INSERT INTO tournaments (game, rules, spots, rounds, starts_at, ends_at, hard_stop, lesson)
         SELECT ?, ?, ?, ?, ?, 0, ?, number FROM lesson",
        params![
            variant.kind.word(),
            variant.rules.word(),
            variant.size.get(),
            variant.rounds.word(),
            schedule.starts.as_millisecond(),
            schedule.has_hard_stop,
        ],
    )?;
    let id = sql.last_insert_rowid();
    save_clock(sql, id, schedule)?;
    sql.execute("UPDATE lesson SET tournament_id = ?", [id])?;
    lesson::note_alive(sql, schedule.starts)?;
    Ok(id)
}

/// Stores the parts of a schedule that change.
pub(super) fn save_clock(
    sql: &Connection,
    id: TournamentId,
    schedule: &Schedule,
) -> Result<(), Error> {
    let milliseconds = |length: Duration| i64::try_from(length.as_millis()).unwrap_or(i64::MAX);
    sql.execute(
        "UPDATE tournaments SET ends_at = ?, time_left = ?, overtime_left = ?
         WHERE id = ?",
        params![
            schedule.ends.as_millisecond(),
            milliseconds(schedule.time_left),
            milliseconds(schedule.overtime_left),
            id,
        ],
    )?;
    Ok(())
}

fn schedule(row: &Row<'_>) -> rusqlite::Result<Schedule> {
    let length = |milliseconds: i64| Duration::from_millis(milliseconds.try_into().unwrap_or(0));
    Ok(Schedule {
        variant: variant(row)?,
        starts: time(row.get(4)?),
        ends: time(row.get(5)?),
        time_left: length(row.get(6)?),
        overtime_left: length(row.get(7)?),
        has_hard_stop: row.get(8)?,
    })
}

fn bouts(sql: &Connection, tournament: TournamentId) -> rusqlite::Result<Vec<Bout>> {
    let mut query = sql.prepare_cached(
        "SELECT id, first_name, second_name, winner, gave_up NOT NULL, played_out
         FROM served JOIN games ON id = game_id WHERE tournament_id = ? ORDER BY game_id",
    )?;
    let bouts = query.query_map([tournament], |row| {
        let people = BySide([required(row, 1, str::parse)?, required(row, 2, str::parse)?]);
        let finish = Finish::of(row.get(4)?, row.get(5)?);
        Ok(Bout { game: row.get(0)?, people, winner: seat(row, 3)?, finish })
    })?;
    bouts.collect()
}

/// Those of a tournament's players whom the host had removed.
fn unranked(
    sql: &Connection,
    tournament: TournamentId,
    bouts: &[Bout],
) -> rusqlite::Result<Vec<PlayerName>> {
    let mut query = sql.prepare_cached("SELECT name_key FROM unranked WHERE tournament_id = ?")?;
    let keys: Vec<String> =
        query.query_map([tournament], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let player = |key: &String| {
        bouts.iter().flat_map(|bout| &bout.people.0).find(|name| name.key() == key).cloned()
    };
    Ok(keys.iter().filter_map(player).collect())
}
