//! The schema's versions, and bringing a database up to the latest.

use std::path::Path;

use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::data::Error;

/// One script for each version, in order.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
    include_str!("migrations/5.sql"),
    include_str!("migrations/6.sql"),
    include_str!("migrations/7.sql"),
    include_str!("migrations/8.sql"),
    include_str!("migrations/9.sql"),
    include_str!("migrations/10.sql"),
    include_str!("migrations/11.sql"),
];
/// "NmRc", which tells our files from other SQLite databases.
const APPLICATION_ID: i64 = 0x4e6d_5263;

/// Returns the file's version, which is 0 if it is empty. Fails if the file is newer or not ours.
pub(super) fn version(sql: &Connection, path: &Path) -> Result<usize, Error> {
    // All three are read in one statement, since another process may be creating the tables now.
    let query = "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_user_version, pragma_application_id";
    let (version, owner, tables): (i64, i64, i64) =
        sql.query_row(query, [], |row| row.try_into())?;
    if version == 0 && tables == 0 {
        Ok(0)
    } else if version > MIGRATIONS.len() as i64 {
        Err(Error::Newer(path.to_owned()))
    } else if version >= 1 && owner == APPLICATION_ID {
        Ok(version as usize)
    } else {
        Err(Error::Damaged(path.to_owned()))
    }
}

pub(super) fn is_latest(sql: &Connection, path: &Path) -> Result<bool, Error> {
    Ok(version(sql, path)? == MIGRATIONS.len())
}

pub(super) fn upgrade(sql: &Connection, path: &Path) -> Result<(), Error> {
    let transaction = Transaction::new_unchecked(sql, TransactionBehavior::Immediate)?;
    // The version is read under the lock, because another process may have upgraded the file first.
    for script in &MIGRATIONS[version(sql, path)?..] {
        sql.execute_batch(script)?;
    }
    sql.pragma_update(None, "application_id", APPLICATION_ID)?;
    sql.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
    transaction.commit()?;
    Ok(())
}

/// Checks the file for damage. This reads the whole file, so it is done before the first write and
/// not at start-up.
pub(super) fn check(sql: &Connection, path: &Path) -> Result<(), Error> {
    let verdict: String = sql.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Error::Damaged(path.to_owned())) }
}
