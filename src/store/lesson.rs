//! The stored lesson: what a server needs in order to go on after a restart.

use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, params};

use super::{
    account::Account,
    attendance,
    columns::{required, time},
    experiments,
    seats::{self, SeatId, SeatRecord},
};
use crate::{
    data::Error,
    play::{PlayerName, tournament::TournamentId},
};

/// A lesson ends when its server has been down this long, and a seat lapses when its device has
/// been silent this long.
pub(crate) const LONGEST_SILENCE: Duration = Duration::from_secs(3 * 3600);

/// What the host has decided in a lesson, apart from its seats and its tournament.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lesson {
    /// Storing a lesson with another number ends the last one.
    pub(crate) number: i64,
    /// The join code, if the server made it up.
    pub(crate) code: Option<String>,
    pub(crate) is_locked: bool,
    /// During a pause every clock waits, and nobody moves or is seated.
    pub(crate) is_paused: bool,
    pub(crate) needs_approval: bool,
    /// Whether the server was started with `--approve`.
    pub(crate) has_approve_flag: bool,
    /// In the order of their removal.
    pub(crate) removed: Vec<Account>,
}

/// One save of a lesson.
#[derive(Debug)]
pub(crate) struct LessonChanges {
    pub(crate) lesson: Lesson,
    /// The seats that are new or have changed.
    pub(crate) seats: Vec<SeatRecord>,
    /// The seats to delete. With `None`, `seats` takes the place of all that are stored.
    pub(crate) gone: Option<Vec<SeatId>>,
}

pub(super) fn read(sql: &Connection) -> Result<Lesson, Error> {
    let mut query = sql.prepare("SELECT name FROM removed ORDER BY rowid")?;
    let names = query.query_map([], |row| required(row, 0, str::parse::<PlayerName>))?;
    let removed = names.map(|name| Account::named(sql, &name?)).collect::<Result<_, _>>()?;
    let query = "SELECT number, code, locked, paused, approval, approve_flag FROM lesson";
    let (number, code, is_locked, is_paused, needs_approval, has_approve_flag) =
        sql.query_row(query, [], |row| row.try_into())?;
    Ok(Lesson { number, code, is_locked, is_paused, needs_approval, has_approve_flag, removed })
}

pub(super) fn tournament(sql: &Connection) -> Result<Option<TournamentId>, Error> {
    Ok(sql.query_row("SELECT tournament_id FROM lesson", [], |row| row.get(0))?)
}

/// Whether the lesson's server has been down for too long.
pub(super) fn has_lapsed(sql: &Connection, now: Timestamp) -> Result<bool, Error> {
    let alive_at: Option<i64> =
        sql.query_row("SELECT alive_at FROM lesson", [], |row| row.get(0))?;
    let lapses_at = alive_at.and_then(|alive_at| time(alive_at).checked_add(LONGEST_SILENCE).ok());
    Ok(lapses_at.is_some_and(|lapses_at| lapses_at <= now))
}

/// Makes the lesson ready for a server that is starting, or begins another if it has lapsed.
pub(super) fn take_up(sql: &Connection, now: Timestamp) -> Result<(), Error> {
    if has_lapsed(sql, now)? {
        end(sql)?;
    }
    sql.execute(
        "UPDATE seats SET left_at = (SELECT alive_at FROM lesson) WHERE left_at IS NULL",
        [],
    )?;
    note_alive(sql, now)
}

pub(super) fn note_alive(sql: &Connection, now: Timestamp) -> Result<(), Error> {
    sql.execute("UPDATE lesson SET alive_at = ?", [now.as_millisecond()])?;
    Ok(())
}

pub(super) fn save(sql: &Connection, changes: &LessonChanges, now: Timestamp) -> Result<(), Error> {
    let Lesson { number, code, is_locked, is_paused, needs_approval, has_approve_flag, removed } =
        &changes.lesson;
    note_alive(sql, now)?;
    if sql.query_row("SELECT number != ? FROM lesson", [number], |row| row.get(0))? {
        attendance::close(sql, now)?;
        end(sql)?;
    }
    sql.execute(
        "UPDATE lesson SET number = ?, code = ?, locked = ?, paused = ?, approval = ?,
             approve_flag = ?",
        params![number, code, is_locked, is_paused, needs_approval, has_approve_flag],
    )?;
    save_removed(sql, removed)?;

    if changes.gone.is_none() {
        sql.execute("DELETE FROM seats", [])?;
    }
    for id in changes.gone.iter().flatten() {
        sql.execute("DELETE FROM seats WHERE id = ?", [id])?;
    }
    changes.seats.iter().try_for_each(|seat| seats::save(sql, seat))?;
    attendance::note_seats(sql, &changes.seats, now)
}

/// Stores these players under the names that they have now. The lesson's tournament keeps a copy,
/// which outlasts the lesson.
fn save_removed(sql: &Connection, accounts: &[Account]) -> Result<(), Error> {
    sql.execute("DELETE FROM removed", [])?;
    for account in accounts {
        let current = account.current(sql)?;
        let name = current.name();
        sql.execute("INSERT OR IGNORE INTO removed VALUES (?, ?)", [name.key(), name.as_str()])?;
    }
    Ok(sql.execute_batch(
        "DELETE FROM unranked WHERE tournament_id = (SELECT tournament_id FROM lesson);
         INSERT INTO unranked
             SELECT tournament_id, name_key FROM lesson, removed WHERE tournament_id IS NOT NULL;",
    )?)
}

/// The tournament's results stand as they are, and its unfinished games become ordinary ones. The
/// host keeps their own seats, so that no guest can take those names. A lesson in which nothing
/// happened leaves its number to the next.
fn end(sql: &Connection) -> Result<(), Error> {
    attendance::note_removals(sql)?;
    experiments::close(sql)?;
    Ok(sql.execute_batch(
        "UPDATE tournaments SET time_left = 0,
                 ends_at = iif(time_left > 0, (SELECT ifnull(alive_at, ends_at) FROM lesson), ends_at)
             WHERE id = (SELECT tournament_id FROM lesson);
         UPDATE served SET tournament_id = NULL
             WHERE tournament_id = (SELECT tournament_id FROM lesson)
             AND game_id IN (SELECT id FROM games WHERE winner IS NULL);
         DELETE FROM seats WHERE device != 'host' OR state != 'held';
         UPDATE seats SET part = 'in', game = NULL, activity = NULL, last_game = NULL;
         DELETE FROM removed;
         UPDATE players SET made_up = 0 WHERE made_up;
         UPDATE lesson SET number = number + 1
             WHERE number IN (SELECT number FROM lesson_records) OR tournament_id NOT NULL;
         UPDATE lesson SET code = NULL, locked = 0, paused = 0, approval = 0, approve_flag = 0,
             tournament_id = NULL;",
    )?)
}
