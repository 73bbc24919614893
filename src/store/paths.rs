//! Where the files live.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use directories::ProjectDirs;

use crate::data::Class;

/// The file that a running server locks, beside the database.
pub(super) const LOCK: &str = "serve.lock";
const CLASSES: &str = "classes";

#[derive(Clone, Debug)]
pub(crate) struct Paths {
    pub(crate) settings: PathBuf,
    pub(crate) database: PathBuf,
    pub(crate) leaderboard: PathBuf,
    /// The class that the database and the leaderboard are of.
    pub(super) class: Option<Class>,
    /// The game's own data folder, which all classes are inside.
    data: PathBuf,
}

impl Paths {
    /// Finds the files. Returns `None` if `NAMERACE_HOME` is not set and the user has no home
    /// folder.
    pub(crate) fn find() -> Option<Self> {
        match env::var_os("NAMERACE_HOME").filter(|home| !home.is_empty()) {
            Some(home) => {
                // SQLite would take a relative path that starts with `file:` for a URI.
                let home = std::path::absolute(&home).unwrap_or_else(|_| home.into());
                Some(Self::within(&home, &home))
            }
            None => ProjectDirs::from("", "", "namerace")
                .map(|dirs| Self::within(dirs.config_dir(), dirs.data_dir())),
        }
    }

    pub(crate) fn within(config: &Path, data: &Path) -> Self {
        Self::new(config.join("settings.toml"), data, None)
    }

    /// The files of a class, or with `None` of those who are in no class.
    pub(crate) fn of_class(&self, class: Option<&Class>) -> Self {
        Self::new(self.settings.clone(), &self.data, class)
    }

    fn new(settings: PathBuf, data: &Path, class: Option<&Class>) -> Self {
        let folder = class.map_or(data.to_owned(), |class| data.join(CLASSES).join(&class.folder));
        Self {
            settings,
            database: folder.join("namerace.db"),
            leaderboard: folder.join("leaderboard.csv"),
            class: class.cloned(),
            data: data.to_owned(),
        }
    }

    /// The folder that the database is in.
    pub(crate) fn folder(&self) -> &Path {
        self.database.parent().unwrap_or(&self.data)
    }

    pub(super) fn classes(&self) -> PathBuf {
        self.data.join(CLASSES)
    }

    /// All classes have one host key, so that a guest's `ssh` knows the server in any of them.
    pub(super) fn host_key(&self) -> PathBuf {
        self.data.join("host_key")
    }
}

/// Opens a file for writing. If it has to be made, only its owner can read it.
pub(super) fn open_private(path: &Path) -> io::Result<fs::File> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    match options.clone().create_new(true).open(path) {
        Ok(file) => {
            take_owner_from(path.parent().unwrap_or(path), &file);
            Ok(file)
        }
        // A symbolic link may still lead to a file that has to be made.
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            options.create(true).truncate(false).open(path)
        }
        Err(error) => Err(error),
    }
}

/// Gives a new file to the owner of the file that it replaces, or of its folder. Otherwise one
/// command run as root would leave files that the folder's owner cannot write.
pub(super) fn take_owner_from(model: &Path, file: &fs::File) {
    #[cfg(unix)]
    if let Ok(model) = fs::metadata(model) {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only root needs to.
        let _ = fchown(file, Some(model.uid()), Some(model.gid()));
    }
    #[cfg(not(unix))]
    let _ = (model, file);
}

/// Does the same for a new folder.
pub(super) fn give_to_parents_owner(folder: &Path) {
    if let (Some(parent), Ok(opened)) = (folder.parent(), fs::File::open(folder)) {
        take_owner_from(parent, &opened);
    }
}

/// Makes a folder inside a data folder, unless it is there.
pub(super) fn make_own_folder(folder: &Path) -> io::Result<()> {
    if !folder.is_dir() {
        make_private_folder(folder)?;
        give_to_parents_owner(folder);
    }
    Ok(())
}

/// The first of `file.label-1.ext`, `file.label-2.ext` and so on that does not exist.
pub(super) fn unused_beside(file: &Path, label: &str) -> PathBuf {
    let extension = file.extension().unwrap_or_default().display();
    let numbered = |number: u32| file.with_extension(format!("{label}-{number}.{extension}"));
    (1..).map(numbered).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// Makes the folder that a file belongs in, readable by the user alone, and returns it.
pub(super) fn make_folder_for(file: &Path) -> io::Result<&Path> {
    let folder = file.parent().filter(|parent| !parent.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    make_private_folder(folder)?;
    Ok(folder)
}

fn make_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
