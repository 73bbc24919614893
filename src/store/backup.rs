//! Copying the database out and back in, safely beside copies that are running.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, params};

use super::{connect, database::Store, error::Error, paths, schema};

impl Store {
    /// An earlier backup is replaced, but no other kind of file.
    pub(crate) fn back_up(&self, to: &Path) -> Result<(), Error> {
        let refuse = |path: &Path, reason: &str| Err(Error::file(path)(io::Error::other(reason)));
        let own = &self.paths()?.database;
        if !own.try_exists().map_err(Error::file(own))? {
            return refuse(own, "nothing has been stored yet");
        }
        self.check_destination(to)?;
        let is_free =
            |file: fs::Metadata| file.is_file() && (file.len() == 0 || read_backup(to).is_ok());
        if !fs::metadata(to).map_or(true, is_free) {
            return refuse(to, "this is not a backup, and is left as it is");
        }
        let folder = paths::make_folder_for(to).map_err(Error::file(to))?;
        let file = tempfile::NamedTempFile::new_in(folder)
            .map_err(|error| Error::file(to)(error.kind().into()))?
            .into_temp_path();
        self.read(|sql| {
            schema::check(sql, own)?;
            let copy = || connect::copy_pages(sql, &mut Connection::open(&file)?, to);
            copy().map_err(|error| error.in_file(to))
        })?;
        file.persist(to).map_err(|failure| Error::file(to)(failure.error))
    }

    /// Returns where the database that was there has been kept.
    pub(crate) fn restore(&self, from: &Path) -> Result<Option<PathBuf>, Error> {
        let backup = read_backup(from)?;
        let own = &self.paths()?.database;
        let kept = own.exists().then(|| self.set_aside(own)).transpose()?;
        let restore = || {
            let mut sql = connect::to_write(own, self.patience)?;
            // The CSV is still that of the old scores, and has not been edited.
            let query = "SELECT digest, next_digest FROM leaderboard_csv";
            let digests: (Option<Vec<u8>>, Option<Vec<u8>>) =
                sql.query_row(query, [], |row| row.try_into())?;
            backup.execute(
                "UPDATE leaderboard_csv SET changes = 1, written = 0, digest = ?, next_digest = ?",
                params![digests.0, digests.1],
            )?;
            backup.execute("UPDATE identity SET token = random()", [])?;
            connect::copy_pages(&backup, &mut sql, own)
        };
        restore().map_err(|error| error.in_file(own))?;
        Ok(kept)
    }

    /// Copies a sound file, which others may be using. One that nobody can use is moved.
    fn set_aside(&self, own: &Path) -> Result<PathBuf, Error> {
        let kept = paths::unused_beside(own, "before-restore");
        match self.back_up(&kept) {
            Err(Error::Damaged(_) | Error::Newer(_)) => {
                let journals = connect::journals(own).into_iter().zip(connect::journals(&kept));
                for (old, new) in
                    journals.chain([(own.to_owned(), kept.clone())]).filter(|(old, _)| old.exists())
                {
                    fs::rename(&old, new).map_err(Error::file(&old))?;
                }
            }
            copied => copied?,
        }
        Ok(kept)
    }
}

/// The file's contents in memory, checked and at the latest version.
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
        schema::upgrade(&sql, path).map(|()| sql)
    };
    read().map_err(|error| match error.in_file(path) {
        Error::Damaged(_) => not_ours(),
        error => error,
    })
}
