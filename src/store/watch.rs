//! Noticing that the database has been deleted, or swapped for another.

use rusqlite::Connection;

use super::error::Error;

/// Tells the database from any that replaces it while this process runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FileId(u32);

/// The database at one moment. Any write by anyone makes it another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version {
    file: FileId,
    /// `None` while there is no file.
    revision: Option<i64>,
}

impl Version {
    pub(super) fn read(sql: &Connection, file: FileId) -> Result<Self, Error> {
        Ok(Self { file, revision: Identity::read(sql)?.map(|identity| identity.revision) })
    }

    pub(crate) fn after_one_write(self) -> Self {
        Self { revision: self.revision.map(|revision| revision + 1), ..self }
    }
}

/// Which file this is, and how many writes it has had.
#[derive(Clone, Copy, Debug)]
pub(super) struct Identity {
    token: i64,
    revision: i64,
}

impl Identity {
    /// `None` for the stand-in of a missing or older file, which is in memory.
    pub(super) fn read(sql: &Connection) -> Result<Option<Self>, Error> {
        if sql.path().is_some_and(str::is_empty) {
            return Ok(None);
        }
        let identity =
            |row: &rusqlite::Row<'_>| Ok(Self { token: row.get(0)?, revision: row.get(1)? });
        Ok(Some(sql.query_row("SELECT token, revision FROM identity", [], identity)?))
    }

    pub(super) fn count_write(sql: &Connection) -> Result<(), Error> {
        Ok(sql.execute("UPDATE identity SET revision = revision + 1", []).map(drop)?)
    }
}

/// What this process has seen of the file.
#[derive(Debug, Default)]
pub(super) struct Watch {
    pub(super) seen: Option<Identity>,
    /// It changes each time that the file turns out to be a different one.
    pub(super) file: FileId,
    /// Whether the user has yet to be told of the latest swap.
    pub(super) has_news: bool,
    /// Whether it has been checked for damage.
    pub(super) is_sound: bool,
}

impl Watch {
    /// `before` is what had been seen when the file was opened: another thread may have seen
    /// more since.
    pub(super) fn compare(&mut self, before: Option<Identity>, found: Option<Identity>) {
        let follows = |old: Identity| {
            found.is_some_and(|new| new.token == old.token && new.revision >= old.revision)
        };
        if [before, self.seen].iter().all(|old| old.is_some_and(|old| !follows(old))) {
            let file = FileId(self.file.0 + 1);
            *self = Self { seen: found, file, has_news: true, is_sound: false };
        } else if self.seen.is_none_or(follows) {
            self.seen = found;
        }
    }
}
