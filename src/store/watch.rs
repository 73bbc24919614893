//! Noticing that the database has been deleted, or swapped for another.

use rusqlite::Connection;

use crate::data::Error;

/// Tells the database from any that replaces it while this process runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FileId(u32);

/// The number of writes that the database has had, by anyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision(i64);

impl Revision {
    pub(super) fn read(sql: &Connection) -> Result<Self, Error> {
        Ok(Self(sql.query_row("SELECT revision FROM identity", [], |row| row.get(0))?))
    }

    pub(crate) const fn after_one_write(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Which file this is, and how many writes it has had.
#[derive(Clone, Copy, Debug)]
pub(super) struct Identity {
    token: i64,
    revision: i64,
}

impl Identity {
    /// Returns `None` for an in-memory database, which stands in for a missing or older file.
    pub(super) fn read(sql: &Connection) -> Result<Option<Self>, Error> {
        if sql.path().is_some_and(str::is_empty) {
            return Ok(None);
        }
        let identity =
            |row: &rusqlite::Row<'_>| Ok(Self { token: row.get(0)?, revision: row.get(1)? });
        Ok(Some(sql.query_row("SELECT token, revision FROM identity", [], identity)?))
    }

    pub(super) fn count_write(sql: &Connection) -> Result<(), Error> {
        sql.execute("UPDATE identity SET revision = revision + 1", [])?;
        Ok(())
    }
}

/// What this process has seen of the file.
#[derive(Debug, Default)]
pub(super) struct Watch {
    pub(super) seen: Option<Identity>,
    /// This id changes each time that the file turns out to be a different one.
    pub(super) file: FileId,
    /// Whether the user has yet to be told of the latest swap.
    pub(super) has_unreported_swap: bool,
    /// Whether the file has passed the check for damage.
    pub(super) is_checked: bool,
    /// Whether another file is refused, as it is by a server. Otherwise it is taken up.
    pub(super) keeps_to_file: bool,
}

impl Watch {
    /// Records the identity that was `found`, and notices if the file has been replaced. `before`
    /// is what had been seen when the file was opened, since another thread may have seen more by
    /// now. Returns false if the file is one that must not be used.
    pub(super) fn compare(&mut self, before: Option<Identity>, found: Option<Identity>) -> bool {
        let follows = |old: Identity| {
            found.is_some_and(|new| new.token == old.token && new.revision >= old.revision)
        };
        let contradicts = |old: Option<Identity>| old.is_some_and(|old| !follows(old));
        if contradicts(before) && contradicts(self.seen) {
            if self.keeps_to_file {
                return false;
            }
            let file = FileId(self.file.0 + 1);
            *self = Self { seen: found, file, has_unreported_swap: true, ..Self::default() };
        } else if self.seen.is_none_or(follows) {
            self.seen = found;
        }
        true
    }
}
