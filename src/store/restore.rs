//! Going back to a backup, which is safe while others play. Only a server keeps a restore away.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rusqlite::{Connection, params};

use super::{
    backup::Owner,
    backup_file::{self, SavedDatabase},
    claim::FolderLock,
    connect,
    database::Store,
    paths,
};
use crate::data::{Class, ClassName, Error};

/// One database of a backup, which has been checked and is ready to replace the one in `store`.
pub(crate) struct Restore {
    pub(crate) store: Store,
    backup: Connection,
    _lock: FolderLock,
}

impl Store {
    /// Prepares to restore all that a backup holds, or `only` one class. A class that is missing is
    /// made.
    pub(crate) fn prepare_restore(
        &self,
        from: &Path,
        only: Option<&ClassName>,
    ) -> Result<Vec<Restore>, Error> {
        let classes = self.classes()?;
        let mut plan = places_for(backup_file::read(from)?, &classes);
        if let Some(name) = only {
            if let [(place @ Place::NoClass, _)] = &mut plan[..] {
                // A plain copy does not say whose it is, so it can be any class's.
                *place = Place::Class(self.class_named(name)?);
            }
            plan.retain(|(place, _)| place.name() == Some(name));
            if plan.is_empty() {
                return Err(Error::Refused(format!("the backup has no class called {name}")));
            }
        }
        // Classes are made last, when no server can refuse the restore any more.
        plan.sort_by_key(|(place, _)| matches!(place, Place::NewClass(_)));
        let prepare = |(place, backup)| {
            let class = match place {
                Place::NoClass => None,
                Place::Class(class) => Some(class),
                Place::NewClass(name) => Some(self.add_class(&name)?),
            };
            Restore::new(self.of_class(class.as_ref()), backup)
        };
        plan.into_iter().map(prepare).collect()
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

/// Where one database of a backup goes.
pub(super) enum Place {
    NoClass,
    Class(Class),
    NewClass(ClassName),
}

impl Place {
    pub(super) const fn name(&self) -> Option<&ClassName> {
        match self {
            Self::NoClass => None,
            Self::Class(Class { name, .. }) | Self::NewClass(name) => Some(name),
        }
    }
}

/// A class is found by its folder, which a rename does not change. Failing that, as on another
/// computer, it is found by its name, among the classes that no folder has claimed.
pub(super) fn places_for(
    databases: Vec<SavedDatabase>,
    classes: &[Class],
) -> Vec<(Place, Connection)> {
    let saved_folders: Vec<String> =
        databases.iter().filter_map(|saved| Some(saved.class.as_ref()?.folder.clone())).collect();
    let place_of = |saved: Class| {
        let by_folder = classes.iter().find(|class| class.folder == saved.folder);
        let mut unclaimed = classes.iter().filter(|class| !saved_folders.contains(&class.folder));
        let by_name = unclaimed.find(|class| class.name == saved.name);
        by_folder.or(by_name).cloned().map_or(Place::NewClass(saved.name), Place::Class)
    };
    let placed = |SavedDatabase { class, sql }| (class.map_or(Place::NoClass, place_of), sql);
    databases.into_iter().map(placed).collect()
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
