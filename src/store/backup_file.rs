//! What is in a backup.
//!
//! A backup that has no class in it is a plain copy of the database. Any other is a bundle: an
//! SQLite file whose one table has a row for each database, with the name and the folder of its class.

use std::{fs, io, path::Path, time::Duration};

use rusqlite::{Connection, MAIN_DB, params};

use super::{connect, schema};
use crate::data::{Class, Error};

/// "NmRb", which tells a bundle from a plain copy.
const BUNDLE_ID: i64 = 0x4e6d_5262;

/// One database of a backup. It is in memory, checked, and upgraded to the latest version.
pub(super) struct SavedDatabase {
    /// The class as it was then. This is `None` for those who are in no class, and in a plain copy.
    pub(super) class: Option<Class>,
    pub(super) sql: Connection,
}

/// Makes an empty database into an empty bundle.
pub(super) fn begin_bundle(bundle: &Connection) -> Result<(), Error> {
    bundle.pragma_update(None, "application_id", BUNDLE_ID)?;
    bundle.execute("CREATE TABLE databases (class TEXT, folder TEXT, bytes BLOB NOT NULL)", [])?;
    Ok(())
}

pub(super) fn add_to_bundle(
    bundle: &Connection,
    class: Option<&Class>,
    bytes: &[u8],
) -> Result<(), Error> {
    let name = class.map(|class| class.name.to_string());
    let folder = class.map(|class| &class.folder);
    bundle.execute("INSERT INTO databases VALUES (?, ?, ?)", params![name, folder, bytes])?;
    Ok(())
}

/// Opens the bytes of a database as a restore does. Errors are said to be about `path`.
pub(super) fn open_bytes(bytes: &[u8], path: &Path) -> Result<Connection, Error> {
    let mut sql = Connection::open_in_memory()?;
    sql.deserialize_read_exact(MAIN_DB, bytes, bytes.len(), false)?;
    made_ready(sql, path)
}

/// Reads every database of a backup, or fails if any is unsound.
pub(super) fn read(path: &Path) -> Result<Vec<SavedDatabase>, Error> {
    let not_ours = || Error::file(path)(io::Error::other("this is not a sound backup of namerace"));
    if !fs::metadata(path).map_err(Error::file(path))?.is_file() {
        return Err(not_ours());
    }
    match read_databases(path).map_err(|error| error.in_file(path)) {
        Ok(databases) if databases.is_empty() => Err(not_ours()),
        Err(Error::Damaged(_)) => Err(not_ours()),
        read => read,
    }
}

fn read_databases(path: &Path) -> Result<Vec<SavedDatabase>, Error> {
    let file = connect::snapshot(path, Duration::ZERO)?;
    let id: i64 = file.query_row("PRAGMA application_id", [], |row| row.get(0))?;
    if id != BUNDLE_ID {
        return Ok(vec![SavedDatabase { class: None, sql: made_ready(file, path)? }]);
    }
    let mut query = file.prepare("SELECT class, folder, bytes FROM databases ORDER BY rowid")?;
    let mut rows = query.query([])?;
    let mut databases = Vec::new();
    while let Some(row) = rows.next()? {
        let (name, folder, bytes): (Option<String>, Option<String>, Vec<u8>) = row.try_into()?;
        let name = name.map(|name| name.parse()).transpose();
        let name = name.map_err(|_| Error::Damaged(path.to_owned()))?;
        let class = name.map(|name| Class { name, folder: folder.unwrap_or_default() });
        databases.push(SavedDatabase { class, sql: open_bytes(&bytes, path)? });
    }
    Ok(databases)
}

fn made_ready(sql: Connection, path: &Path) -> Result<Connection, Error> {
    if schema::version(&sql, path)? == 0 {
        return Err(Error::Damaged(path.to_owned()));
    }
    schema::check(&sql, path)?;
    schema::upgrade(&sql, path)?;
    Ok(sql)
}
