//! Backing up, which is safe while others play.

use std::{fs, io, path::Path};

use rusqlite::{Connection, MAIN_DB};

use super::{backup_file, connect, database::Store, paths, restore, schema};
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
    /// Copies everything to `to`, or only the class if this store is a class's. Returns the other
    /// classes that were copied.
    ///
    /// An earlier backup there is replaced, but no other kind of file. The copy is private to
    /// whoever makes it.
    pub(crate) fn back_up(&self, to: &Path) -> Result<Vec<Class>, Error> {
        let classes = if self.class().is_some() { Vec::new() } else { self.classes()? };
        if classes.is_empty() {
            self.copy_to(to, Owner::Maker)?;
            return Ok(classes);
        }
        self.bundle_to(to, Owner::Maker, &classes)?;
        Ok(classes)
    }

    /// Copies this one database. A class's goes in a bundle, so that a restore knows whose it is.
    pub(super) fn copy_to(&self, to: &Path, owner: Owner) -> Result<(), Error> {
        if self.class().is_some() {
            return self.bundle_to(to, owner, &[]);
        }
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

    /// Writes a bundle of this database and those of `others`.
    fn bundle_to(&self, to: &Path, owner: Owner, others: &[Class]) -> Result<(), Error> {
        self.write_backup(to, owner, |bundle| {
            backup_file::begin_bundle(bundle)?;
            self.add_to(bundle)?;
            for class in others {
                let naming_class = |error: Error| {
                    let cause = error.in_file(to);
                    Error::Refused(format!("{} cannot be backed up: {cause}", class.name))
                };
                self.of_class(Some(class)).add_to(bundle).map_err(naming_class)?;
            }
            Ok(())
        })
    }

    fn add_to(&self, bundle: &Connection) -> Result<(), Error> {
        let own = &self.paths()?.database;
        let mut copy = Connection::open_in_memory()?;
        self.read(|sql| connect::copy_pages(sql, &mut copy, own))?;
        let bytes = copy.serialize(MAIN_DB)?;
        // Opening the bytes proves that they can be restored.
        backup_file::open_bytes(&bytes, own).map_err(|error| error.in_file(own))?;
        backup_file::add_to_bundle(bundle, self.class(), &bytes)
    }

    /// Has `fill` write a new SQLite file, which becomes `to` only once it is whole.
    fn write_backup(
        &self,
        to: &Path,
        owner: Owner,
        fill: impl FnOnce(&mut Connection) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.check_destination(to)?;
        self.check_replaceable(to)?;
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

    /// Refuses a file that is no backup, and one that holds more than this store's class.
    fn check_replaceable(&self, file: &Path) -> Result<(), Error> {
        let refusal = |reason: &str| {
            Error::file(file)(io::Error::other(format!("{reason}, and is left as it is")))
        };
        let holds_nothing = |existing: fs::Metadata| existing.is_file() && existing.len() == 0;
        if fs::metadata(file).map_or(true, holds_nothing) {
            return Ok(());
        }
        let databases = backup_file::read(file).map_err(|_| refusal("this is not a backup"))?;
        let Some(class) = self.class() else { return Ok(()) };
        let places = restore::places_for(databases, &self.classes()?);
        if places.iter().any(|(place, _)| place.name() != Some(&class.name)) {
            return Err(refusal(&format!("this backup is not of {} alone", class.name)));
        }
        Ok(())
    }
}
