//! Backing up and restoring the database, which is safe while others play. Only a server keeps a
//! restore away.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, params};

use super::{connect, database::Store, paths, schema};
use crate::data::Error;

/// Who is to own a copy of the database. The two differ only for a command run as root.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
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

    fn copy_to(&self, to: &Path, owner: Owner) -> Result<(), Error> {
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

    /// Replaces the database with a backup. Returns where the old database is kept, if there was
    /// one.
    pub(crate) fn restore(&self, from: &Path) -> Result<Option<PathBuf>, Error> {
        let backup = read_backup(from)?;
        let Some(_lock) = self.lock_folder()? else {
            let advice = "a server is using this folder. Stop it (q on its screen, or Ctrl-C), \
                          restore, and then start it again";
            return Err(Error::Refused(advice.to_owned()));
        };
        let own = &self.paths()?.database;
        let kept = if own.exists() { Some(self.set_aside(own)?) } else { None };
        let restore = || {
            let mut sql = connect::to_write(own, self.patience)?;
            // `leaderboard.csv` still holds the old scores. Its digests are carried over, so that
            // it is not taken for an edited file.
            let query = "SELECT digest, next_digest FROM leaderboard_csv";
            let (digest, next_digest): (Option<Vec<u8>>, Option<Vec<u8>>) =
                sql.query_row(query, [], |row| row.try_into())?;
            backup.execute(
                "UPDATE leaderboard_csv SET changes = 1, written = 0, digest = ?, next_digest = ?",
                params![digest, next_digest],
            )?;
            backup.execute("UPDATE identity SET token = random()", [])?;
            connect::copy_pages(&backup, &mut sql, own)
        };
        restore().map_err(|error| error.in_file(own))?;
        Ok(kept)
    }

    /// Keeps the database under another name. A sound file is copied, because others may be using
    /// it. A damaged or newer file is moved.
    fn set_aside(&self, own: &Path) -> Result<PathBuf, Error> {
        let kept = paths::unused_beside(own, "before-restore");
        match self.copy_to(&kept, Owner::OfFolder) {
            Err(Error::Damaged(_) | Error::Newer(_)) => {
                let journals = connect::journals(own).into_iter().zip(connect::journals(&kept));
                let database = (own.to_owned(), kept.clone());
                for (old, new) in journals.chain([database]) {
                    if old.exists() {
                        fs::rename(&old, new).map_err(Error::file(&old))?;
                    }
                }
            }
            copied => copied?,
        }
        Ok(kept)
    }
}

/// Reads a backup into memory, checks it, and upgrades it to the latest version.
fn read_backup(path: &Path) -> Result<Connection, Error> {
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
