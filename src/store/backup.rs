//! Backing up, which is safe while others play.

use std::{fs, io, path::Path, time::Duration};

use rusqlite::Connection;

use super::{connect, database::Store, paths, schema};
use crate::data::Error;

/// Who is to own a copy of the database. The two differ only for a command run as root.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    /// The user who makes the copy.
    Maker,
    /// The owner of the folder that the copy is in.
    OfFolder,
}

impl Store {
    /// Copies the database to `to`. An earlier backup there is replaced, but no other kind of file.
    /// The copy is private to whoever makes it.
    pub(crate) fn back_up(&self, to: &Path) -> Result<(), Error> {
        self.copy_to(to, Owner::Maker)
    }

    pub(super) fn copy_to(&self, to: &Path, owner: Owner) -> Result<(), Error> {
        let refuse = |path: &Path, reason: &str| Err(Error::file(path)(io::Error::other(reason)));
        let own = &self.paths()?.database;
        if !own.try_exists().map_err(Error::file(own))? {
            return refuse(own, "nothing has been stored yet");
        }
        self.check_destination(to)?;
        if let Ok(existing) = fs::metadata(to) {
            let is_replaceable =
                existing.is_file() && (existing.len() == 0 || read_backup(to).is_ok());
            if !is_replaceable {
                return refuse(to, "this is not a backup, and is left as it is");
            }
        }
        let folder = paths::make_folder_for(to).map_err(Error::file(to))?;
        let file = tempfile::NamedTempFile::new_in(folder)
            .map_err(|error| Error::file(to)(error.kind().into()))?;
        if owner == Owner::OfFolder {
            paths::take_owner_from(folder, file.as_file());
        }
        let file = file.into_temp_path();
        let mut copy = Connection::open(&file).map_err(|error| Error::from(error).in_file(to))?;
        // Nobody can save during the copying, so the check and the wait for the disk come after it.
        self.read(|sql| {
            let mut fill = || {
                copy.execute_batch("PRAGMA journal_mode = off; PRAGMA synchronous = off")?;
                connect::copy_pages(sql, &mut copy, to)
            };
            fill().map_err(|error| error.in_file(to))
        })?;
        schema::check(&copy, own).map_err(|error| error.in_file(own))?;
        drop(copy);
        let sync = || fs::OpenOptions::new().write(true).open(&file)?.sync_all();
        sync().map_err(Error::file(to))?;
        file.persist(to).map_err(|failure| Error::file(to)(failure.error))
    }
}

/// Reads a backup into memory, checks it, and upgrades it to the latest version.
pub(super) fn read_backup(path: &Path) -> Result<Connection, Error> {
    let not_ours = || Error::file(path)(io::Error::other("this is not a sound backup of namerace"));
    if !fs::metadata(path).map_err(Error::file(path))?.is_file() {
        return Err(not_ours());
    }
    let read = || {
        let sql = connect::snapshot(path, Duration::ZERO)?;
        if schema::version(&sql, path)? == 0 {
            return Err(not_ours());
        }
        schema::check(&sql, path)?;
        schema::upgrade(&sql, path)?;
        Ok(sql)
    };
    read().map_err(|error| match error.in_file(path) {
        Error::Damaged(_) => not_ours(),
        error => error,
    })
}
