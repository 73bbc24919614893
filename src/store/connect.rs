//! Opening the database file.
//!
//! The database is kept in SQLite's rollback mode, which needs only file locks. WAL mode needs
//! memory that all its users share, and two machines on one network folder have none.

use std::{
    fs, io,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use rusqlite::{
    Connection, OpenFlags,
    backup::{Backup, StepResult},
};

use super::{paths, schema};
use crate::data::Error;

/// A pass over all the games or scores reads this many at a time, which takes a few milliseconds.
pub(super) const ROWS_AT_A_TIME: usize = 2000;

const SMALLEST_PAGE: u64 = 512;

/// Opens the database for writing, after creating it or upgrading it to the latest version.
pub(super) fn to_write(path: &Path, patience: Duration) -> Result<Connection, Error> {
    create_private(path).map_err(Error::file(path))?;
    let sql = open(path, patience)?;
    let is_latest = schema::is_latest(&sql, path)?;
    let journal_mode: String = sql.query_row("PRAGMA journal_mode", [], |row| row.get(0))?;
    if journal_mode == "wal" {
        schema::check(&sql, path)?;
        drop(sql);
        leave_wal(path, patience)?;
        return to_write(path, patience);
    }
    if !is_latest {
        schema::check(&sql, path)?;
        schema::upgrade(&sql, path)?;
    }
    Ok(sql)
}

/// Opens the database for reading. This works in a read-only folder and on a full disk too: an
/// older version that cannot be upgraded there is upgraded in memory. A missing file reads as an
/// empty one, and is not created.
pub(super) fn to_read(path: &Path, patience: Duration) -> Result<Connection, Error> {
    if !path.try_exists().map_err(Error::file(path))? {
        let sql = Connection::open_in_memory()?;
        schema::upgrade(&sql, path)?;
        return Ok(sql);
    }
    match to_write(path, patience).map_err(|error| error.in_file(path)) {
        Err(Error::Full(_) | Error::Database { .. }) => {
            let sql = snapshot(path, patience)?;
            schema::upgrade(&sql, path)?;
            Ok(sql)
        }
        opened => opened,
    }
}

/// Copies the database into memory, without writing anything beside the file.
pub(super) fn snapshot(path: &Path, patience: Duration) -> Result<Connection, Error> {
    let has_journal =
        journals(path).iter().any(|file| fs::metadata(file).is_ok_and(|file| file.len() > 0));
    let source = if has_journal {
        open(path, patience)?
    } else {
        // The file is opened as immutable, or SQLite would want to make the side files of WAL mode.
        let name = std::path::absolute(path).map_err(Error::file(path))?;
        let bytes = name.as_os_str().as_encoded_bytes().iter();
        let escaped: String = bytes.map(|byte| format!("%{byte:02x}")).collect();
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?
    };
    let mut copy = Connection::open_in_memory()?;
    copy_pages(&source, &mut copy, path)?;
    Ok(copy)
}

/// Replaces everything in `to`, as one transaction. `path` is the file that may be locked.
pub(super) fn copy_pages(from: &Connection, to: &mut Connection, path: &Path) -> Result<(), Error> {
    match Backup::new(from, to)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(Error::Locked(path.to_owned())),
    }
}

/// The side files in which SQLite may keep part of a database.
pub(super) fn journals(path: &Path) -> [PathBuf; 2] {
    ["-journal", "-wal"].map(|suffix| {
        let mut name = path.as_os_str().to_owned();
        name.push(suffix);
        name.into()
    })
}

fn open(path: &Path, patience: Duration) -> Result<Connection, Error> {
    // SQLite takes some very short files for empty ones, and would write over them.
    if fs::metadata(path).is_ok_and(|file| (1..SMALLEST_PAGE).contains(&file.len())) {
        return Err(Error::Damaged(path.to_owned()));
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut sql = Connection::open_with_flags(path, flags)?;
    // SQLite's own busy handler is not used: its waits grow to 100 ms, so whoever has waited
    // longest would be served last.
    let started = Instant::now();
    sql.busy_handler(Some(move |_| pause(started, patience)))?;
    Ok(sql)
}

/// Sleeps for a few milliseconds and returns true, or returns false if `patience` has run out. The
/// length of the sleep varies, so that two processes that collided once do not do so again.
pub(super) fn pause(started: Instant, patience: Duration) -> bool {
    let waited = started.elapsed();
    if waited >= patience {
        return false;
    }
    let jitter = u64::from(waited.subsec_nanos() % 4000);
    thread::sleep(Duration::from_micros(1000 + jitter));
    true
}

/// Takes the database out of WAL mode, which version 1 used. That needs the only connection to the
/// file, so this function closes its own connection between tries.
fn leave_wal(path: &Path, patience: Duration) -> Result<(), Error> {
    let started = Instant::now();
    loop {
        let mode =
            open(path, Duration::ZERO)?
                .query_row("PRAGMA journal_mode = delete", [], |row| row.get::<_, String>(0));
        match mode.map_err(|cause| Error::from(cause).in_file(path)) {
            Ok(mode) if mode != "wal" => return Ok(()),
            Ok(_) | Err(Error::Locked(_)) if pause(started, patience) => {}
            Ok(_) => return Err(Error::Locked(path.to_owned())),
            Err(error) => return Err(error),
        }
    }
}

/// Creates the file if it is missing, readable by its owner alone. SQLite gives its journal the
/// same permissions.
fn create_private(path: &Path) -> io::Result<()> {
    if !path.exists() {
        paths::make_folder_for(path)?;
        paths::open_private(path)?;
    }
    Ok(())
}
