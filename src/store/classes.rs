//! The classes. Each is a data folder of its own inside the game's, so two share nothing.
//!
//! A class's folder has a made-up name, and the class's own name is in a file inside it.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use super::{atomic, database::Store, paths, text};
use crate::{
    data::{Class, ClassName, Error},
    play::narrate,
};

/// How the name of a class's folder begins.
const PREFIX: &str = "class-";
const NAME_FILE: &str = "name.txt";
/// This file is locked while a name is checked and given, so that two classes never get the same.
const NAMES_LOCK: &str = "names.lock";

impl Store {
    /// The store of a class, or with `None` of those who are in no class.
    pub(crate) fn of_class(&self, class: Option<&Class>) -> Self {
        let paths = self.all_paths().ok().map(|paths| paths.of_class(class));
        Self::new(paths).with_patience(self.patience)
    }

    /// The class whose store this is.
    pub(crate) fn class(&self) -> Option<&Class> {
        self.all_paths().ok()?.class.as_ref()
    }

    /// Every class, by name.
    pub(crate) fn classes(&self) -> Result<Vec<Class>, Error> {
        let folder = self.all_paths()?.classes();
        let entries = match fs::read_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(Error::file(&folder))?,
        };
        let mut classes = Vec::new();
        for entry in entries {
            classes.extend(class_in(&entry.map_err(Error::file(&folder))?.path()));
        }
        classes.sort_by_cached_key(|class| class.name.order());
        Ok(classes)
    }

    /// Fails with the list of classes if none has that name.
    pub(crate) fn class_named(&self, name: &ClassName) -> Result<Class, Error> {
        let classes = self.classes()?;
        if let Some(class) = classes.iter().find(|class| class.name == *name) {
            return Ok(class.clone());
        }
        let quoted = classes.iter().map(|class| format!("\"{}\"", class.name));
        let advice = if classes.is_empty() {
            "There are none yet: `namerace classes add NAME` makes one".to_owned()
        } else {
            format!("Choose {}", narrate::either(quoted))
        };
        Err(Error::Refused(format!("there is no class \"{name}\". {advice}")))
    }

    pub(crate) fn add_class(&self, name: &ClassName) -> Result<Class, Error> {
        let _lock = self.reserve(name, None)?;
        let classes = self.all_paths()?.classes();
        let make = || {
            let mut builder = tempfile::Builder::new();
            builder.prefix(PREFIX);
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let folder = builder.tempdir_in(&classes)?;
            paths::give_to_parents_owner(folder.path());
            write_name(folder.path(), name)?;
            io::Result::Ok(folder.keep())
        };
        let folder = make().map_err(Error::file(&classes))?;
        Ok(Class { name: name.clone(), folder: name_of(&folder) })
    }

    /// This is safe while a server uses the class.
    pub(crate) fn rename_class(&self, class: &Class, name: &ClassName) -> Result<Class, Error> {
        let _lock = self.reserve(name, Some(class))?;
        let folder = self.of_class(Some(class)).paths()?.folder().to_owned();
        write_name(&folder, name).map_err(Error::file(&folder))?;
        Ok(Class { name: name.clone(), ..class.clone() })
    }

    /// Deletes a class's folder with all that is in it.
    pub(crate) fn remove_class(&self, class: &Class) -> Result<(), Error> {
        let store = self.of_class(Some(class));
        let paths = store.paths()?;
        let Some(lock) = store.lock_folder()? else {
            let name = &class.name;
            return Err(Error::Refused(format!("{name} is being hosted: stop its server first")));
        };
        // Windows cannot delete a folder that has an open file in it.
        if cfg!(windows) {
            drop(lock);
        }
        fs::remove_dir_all(paths.folder()).map_err(Error::file(paths.folder()))
    }

    /// Fails if any class but `owner` has the name. Otherwise none can take it while the returned
    /// file is open.
    fn reserve(&self, name: &ClassName, owner: Option<&Class>) -> Result<File, Error> {
        let classes = self.all_paths()?.classes();
        let path = classes.join(NAMES_LOCK);
        paths::make_own_folder(&classes).map_err(Error::file(&classes))?;
        let lock = paths::open_private(&path).map_err(Error::file(&path))?;
        // A file system with no locks is no reason to refuse.
        let _ = lock.lock();
        let is_rival = |other: &Class| other.name == *name && Some(other) != owner;
        match self.classes()?.into_iter().find(is_rival) {
            Some(rival) => Err(Error::Refused(format!("there is a class {} already", rival.name))),
            None => Ok(lock),
        }
    }
}

/// A class whose name cannot be read goes by its folder's, so that its data is never out of sight.
fn class_in(folder: &Path) -> Option<Class> {
    let folder_name = name_of(folder);
    if !folder_name.starts_with(PREFIX) || !folder.is_dir() {
        return None;
    }
    let stored = text::read(&folder.join(NAME_FILE), 1).ok();
    let name = stored.and_then(|text| text.content.parse().ok());
    Some(Class { name: name.or_else(|| folder_name.parse().ok())?, folder: folder_name })
}

fn name_of(folder: &Path) -> String {
    folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn write_name(folder: &Path, name: &ClassName) -> io::Result<()> {
    atomic::write(&folder.join(NAME_FILE), format!("{name}\n").as_bytes())
}
