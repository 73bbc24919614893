//! Going back to a backup, which is safe while others play. Only a server keeps a restore away.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rusqlite::params;

use super::{
    backup::{Owner, read_backup},
    connect,
    database::Store,
    paths,
};
use crate::data::Error;

impl Store {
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
