//! Keeping a lesson's record as it goes: who came, and which games they played.

use jiff::Timestamp;
use rusqlite::{Connection, params};

use super::seats::{Device, SeatRecord, SeatState};
use crate::data::{Error, GameId};

/// The list of players, without the names that the host plays under.
pub(super) const PUPILS: &str = "SELECT name_key, name FROM players WHERE id NOT IN
    (SELECT player_id FROM seats WHERE device = 'host' AND state = 'held' AND player_id NOT NULL)";

/// Notes what some seats, which have just been saved, say of who has come.
pub(super) fn note_seats(
    sql: &Connection,
    seats: &[SeatRecord],
    now: Timestamp,
) -> Result<(), Error> {
    for seat in seats {
        // The host's own seats outlast a lesson, so they count only while they are in use.
        let is_idle_host_seat = seat.device == Device::Host && seat.left_at.is_some();
        match seat.state {
            SeatState::Waiting | SeatState::Refused => {}
            _ if is_idle_host_seat => {}
            SeatState::Released => unmark_unless_seated(sql, seat.account.id())?,
            _ => mark_present(sql, seat, now)?,
        }
    }
    Ok(())
}

fn mark_present(sql: &Connection, seat: &SeatRecord, now: Timestamp) -> Result<(), Error> {
    if begin(sql, now)? {
        add_absentees(sql)?;
    }
    let mut mark = sql.prepare_cached(
        "INSERT INTO attendance (lesson, name_key, name, present, host)
         SELECT number, name_key, name, 1, ?2 FROM lesson, players WHERE id = ?1
         ON CONFLICT DO UPDATE SET present = 1, host = ?2 WHERE NOT present OR host != ?2",
    )?;
    mark.execute(params![seat.account.id(), seat.device == Device::Host])?;
    Ok(())
}

/// The host has taken a name back from a device, so that device was no sign of its owner.
fn unmark_unless_seated(sql: &Connection, player: Option<i64>) -> Result<(), Error> {
    sql.execute(
        "UPDATE attendance SET present = 0
         WHERE (lesson, name_key) = (SELECT number, name_key FROM lesson, players WHERE id = ?1)
         AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = ?1
                         AND state NOT IN ('waiting', 'refused', 'released'))",
        [player],
    )?;
    Ok(())
}

/// Gives the lesson in progress its record, and returns whether it had none.
fn begin(sql: &Connection, now: Timestamp) -> Result<bool, Error> {
    let mut insert =
        sql.prepare_cached("INSERT OR IGNORE INTO lesson_records SELECT number, ? FROM lesson")?;
    Ok(insert.execute([now.as_millisecond()])? > 0)
}

fn add_absentees(sql: &Connection) -> Result<(), Error> {
    Ok(sql.execute_batch(&format!(
        "INSERT OR IGNORE INTO attendance (lesson, name_key, name)
         SELECT number, name_key, name FROM lesson, ({PUPILS})"
    ))?)
}

/// For a lesson that its host is ending. Its absentees are those on the list now. A lesson that
/// lapses keeps the list that it began with, since by then the list may be next week's.
pub(super) fn close(sql: &Connection, now: Timestamp) -> Result<(), Error> {
    begin(sql, now)?;
    sql.execute(
        "DELETE FROM attendance WHERE lesson = (SELECT number FROM lesson) AND NOT present",
        [],
    )?;
    add_absentees(sql)
}

/// Keeps who was removed from the lesson that is ending.
pub(super) fn note_removals(sql: &Connection) -> Result<(), Error> {
    Ok(sql.execute_batch(
        "UPDATE attendance SET removed = 1
         WHERE (lesson, name_key) IN (SELECT number, name_key FROM lesson, removed)",
    )?)
}

/// For a game that has just been begun or finished.
pub(super) fn note_game(sql: &Connection, game: GameId, is_finished: bool) -> Result<(), Error> {
    let mut insert =
        sql.prepare_cached("INSERT OR REPLACE INTO lesson_games SELECT number, ?, ? FROM lesson")?;
    insert.execute(params![game, is_finished])?;
    Ok(())
}
