//! Backing up, which is safe while others play.

use std::{fs, io, path::Path};

use rusqlite::{Connection, MAIN_DB};

use super::{backup_file, connect, database::Store, paths, schema};
use crate::data::{Class, Error};

/// Who is to own a copy of the database. The two differ only for a command run as root.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    /// The user who makes the copy.
    Maker,
    /// The owner of the folder that the copy is in.
    OfFolder,
}

impl Store {
    /// Copies everything to `to`, or only the class if this store is a class's. Returns the classes
    /// that were copied.
    ///
    /// An earlier backup there is replaced, but no other kind of file. The copy is private to
    /// whoever makes it.
    pub(crate) fn back_up(&self, to: &Path) -> Result<Vec<Class>, Error> {
        let classes = match self.class() {
            Some(class) => vec![class.clone()],
            None => self.classes()?,
        };
        if classes.is_empty() {
            self.copy_to(to, Owner::Maker)?;
            return Ok(classes);
        }
        let mut stores: Vec<Self> =
            classes.iter().map(|class| self.of_class(Some(class))).collect();
        if self.class().is_none() {
            stores.insert(0, self.clone());
        }
        self.write_backup(to, Owner::Maker, |bundle| {
            backup_file::begin_bundle(bundle)?;
            stores.iter().try_for_each(|store| store.add_to(bundle))
        })?;
        Ok(classes)
    }

    /// Makes a plain copy of this one database.
    pub(super) fn copy_to(&self, to: &Path, owner: Owner) -> Result<(), Error> {
        let own = &self.paths()?.database;
        if !own.try_exists().map_err(Error::file(own))? {
            return Err(Error::file(own)(io::Error::other("nothing has been stored yet")));
        }
        self.write_backup(to, owner, |copy| {
            // Nobody can save during the copying, so the check comes after it.
            self.read(|sql| connect::copy_pages(sql, copy, to).map_err(|error| error.in_file(to)))?;
            schema::check(copy, own).map_err(|error| error.in_file(own))
        })
    }

    fn add_to(&self, bundle: &Connection) -> Result<(), Error> {
        let own = &self.paths()?.database;
        let mut copy = Connection::open_in_memory()?;
        self.read(|sql| connect::copy_pages(sql, &mut copy, own))?;
        let bytes = copy.serialize(MAIN_DB)?;
        backup_file::open_bytes(&bytes, own).map_err(|error| error.in_file(own))?;
        backup_file::add_to_bundle(bundle, self.class().map(|class| &class.name), &bytes)
    }

    /// Has `fill` write a new SQLite file, which becomes `to` only once it is whole.
    fn write_backup(
        &self,
        to: &Path,
        owner: Owner,
        fill: impl FnOnce(&mut Connection) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.check_destination(to)?;
        if let Ok(existing) = fs::metadata(to) {
            let is_replaceable =
                existing.is_file() && (existing.len() == 0 || backup_file::read(to).is_ok());
            if !is_replaceable {
                let reason = "this is not a backup, and is left as it is";
                return Err(Error::file(to)(io::Error::other(reason)));
            }
        }
        let folder = paths::make_folder_for(to).map_err(Error::file(to))?;
        let file = tempfile::NamedTempFile::new_in(folder)
            .map_err(|error| Error::file(to)(error.kind().into()))?;
        if owner == Owner::OfFolder {
            paths::take_owner_from(folder, file.as_file());
        }
        let file = file.into_temp_path();
        let write = || {
            let mut sql = Connection::open(&file)?;
            // The wait for the disk comes once, at the end, when it holds up nobody's save.
            sql.execute_batch("PRAGMA journal_mode = off; PRAGMA synchronous = off")?;
            fill(&mut sql)
        };
        write().map_err(|error| error.in_file(to))?;
        let sync = || fs::OpenOptions::new().write(true).open(&file)?.sync_all();
        sync().map_err(Error::file(to))?;
        file.persist(to).map_err(|failure| Error::file(to)(failure.error))
    }
}
