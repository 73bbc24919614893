//! Where the files live.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use directories::ProjectDirs;

#[derive(Clone, Debug)]
pub(crate) struct Paths {
    pub(crate) settings: PathBuf,
    pub(crate) database: PathBuf,
    pub(crate) leaderboard: PathBuf,
}

impl Paths {
    /// `None` if `NAMERACE_HOME` is not set and the user has no home folder.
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
        Self {
            settings: config.join("settings.toml"),
            database: data.join("namerace.db"),
            leaderboard: data.join("leaderboard.csv"),
        }
    }
}

/// Opens a file, making it if need be, readable by the user alone.
pub(super) fn open_private(path: &Path) -> io::Result<fs::File> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).write(true).truncate(false).open(path)
}

/// The first of `file.label-1.ext`, `file.label-2.ext` and so on that does not exist.
pub(super) fn unused_beside(file: &Path, label: &str) -> PathBuf {
    let extension = file.extension().unwrap_or_default().display();
    let mut numbered =
        (1_u32..).map(|number| file.with_extension(format!("{label}-{number}.{extension}")));
    numbered.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// Makes the folder that a file belongs in, readable by the user alone, and returns it.
pub(super) fn make_folder_for(file: &Path) -> io::Result<&Path> {
    let folder = file.parent().filter(|parent| !parent.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    Ok(folder)
}
