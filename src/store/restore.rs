//! Going back to a backup, which is safe while others play. Only a server keeps a restore away.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rusqlite::{Connection, params};

use super::{
    backup::Owner,
    backup_file::{self, Saved},
    claim::FolderLock,
    connect,
    database::Store,
    paths,
};
use crate::data::{Class, Error};

/// One database of a backup, which has been checked and is ready to replace the one in `store`.
pub(crate) struct Restore {
    pub(crate) store: Store,
    backup: Connection,
    _lock: FolderLock,
}

impl Store {
    /// Prepares to restore all that a backup holds, or only the class if this store is a class's.
    /// Classes go by their names, and any that is missing is made.
    pub(crate) fn prepare_restore(&self, from: &Path) -> Result<Vec<Restore>, Error> {
        let databases = backup_file::read(from)?;
        if let Some(class) = self.class() {
            return Ok(vec![Restore::new(self.clone(), database_for(class, databases)?)?]);
        }
        let classes = self.classes()?;
        let mut restores = Vec::new();
        let mut missing = Vec::new();
        for Saved { class: name, sql } in databases {
            let Some(name) = name else {
                restores.push(Restore::new(self.clone(), sql)?);
                continue;
            };
            match classes.iter().find(|class| class.name == name) {
                Some(class) => restores.push(Restore::new(self.of_class(Some(class)), sql)?),
                None => missing.push((name, sql)),
            }
        }
        // Classes are made last, when no server can refuse the restore any more.
        for (name, sql) in missing {
            let class = self.add_class(&name)?;
            restores.push(Restore::new(self.of_class(Some(&class)), sql)?);
        }
        Ok(restores)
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

/// A backup of one database serves any class, since the class may have been renamed.
fn database_for(class: &Class, databases: Vec<Saved>) -> Result<Connection, Error> {
    let is_single = databases.len() == 1;
    let fits = |saved: &Saved| is_single || saved.class.as_ref() == Some(&class.name);
    match databases.into_iter().find(fits) {
        Some(saved) => Ok(saved.sql),
        None => Err(Error::Refused(format!("the backup has no class called {}", class.name))),
    }
}

impl Restore {
    fn new(store: Store, backup: Connection) -> Result<Self, Error> {
        let Some(lock) = store.lock_folder()? else {
            let place =
                store.class().map_or("this folder".to_owned(), |class| class.name.to_string());
            return Err(Error::Refused(format!(
                "a server is using {place}. Stop it (q on its screen, or Ctrl-C), restore, and then \
                 start it again"
            )));
        };
        Ok(Self { store, backup, _lock: lock })
    }

    /// Replaces the database. Returns where the old one is kept, if there was one.
    pub(crate) fn carry_out(&self) -> Result<Option<PathBuf>, Error> {
        let Self { store, backup, .. } = self;
        let own = &store.paths()?.database;
        let kept = if own.exists() { Some(store.set_aside(own)?) } else { None };
        let restore = || {
            let mut sql = connect::to_write(own, store.patience)?;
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
            connect::copy_pages(backup, &mut sql, own)
        };
        restore().map_err(|error| error.in_file(own))?;
        Ok(kept)
    }
}
