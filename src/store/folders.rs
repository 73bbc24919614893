//! The user's own files and folders, where a list is picked and a copy of a workbook is saved.

use std::{
    cmp::Reverse,
    env, fs,
    path::{Path, PathBuf},
};

use directories::UserDirs;
use jiff::Timestamp;

use crate::{
    data::{Date, Error, Folder, FolderEntry},
    play::narrate,
};

/// The files that are offered. An .xls file is among them so that picking it says what to do.
const LIST_EXTENSIONS: [&str; 7] = ["csv", "json", "ods", "tsv", "txt", "xls", "xlsx"];

#[derive(Debug)]
pub(crate) struct Folders {
    /// Where picking starts.
    start: PathBuf,
    /// Where a copy is saved, unless the user says otherwise.
    documents: PathBuf,
    /// The folders that are offered wherever the user is.
    shortcuts: Vec<PathBuf>,
    /// The folder above this one is not offered.
    top: Option<PathBuf>,
}

impl Folders {
    pub(crate) fn of_user() -> Self {
        let user = UserDirs::new();
        let user = user.as_ref();
        let downloads = user.and_then(UserDirs::download_dir).filter(|folder| folder.is_dir());
        let start = chosen_folder()
            .or_else(|| downloads.map(Path::to_owned))
            .or_else(env::home_dir)
            .unwrap_or_default();
        let documents = user.and_then(UserDirs::document_dir).filter(|folder| folder.is_dir());
        let desktop = user.and_then(UserDirs::desktop_dir).filter(|folder| folder.is_dir());
        Self {
            documents: documents.unwrap_or(&start).to_owned(),
            shortcuts: [downloads, documents, desktop]
                .into_iter()
                .flatten()
                .map(Path::to_owned)
                .collect(),
            start,
            top: None,
        }
    }

    /// One folder, with no way out of it but a typed path.
    pub(crate) fn only(folder: &Path) -> Self {
        let folder = folder.to_owned();
        Self {
            start: folder.clone(),
            documents: folder.clone(),
            shortcuts: Vec::new(),
            top: Some(folder),
        }
    }

    pub(crate) fn start(&self) -> &Path {
        &self.start
    }

    pub(crate) fn documents(&self) -> &Path {
        &self.documents
    }

    /// The lists in a folder, newest first, and then the ways to other folders.
    pub(crate) fn list(&self, path: &Path) -> Result<Folder, Error> {
        let mut files = Vec::new();
        let mut folders = Vec::new();
        for entry in fs::read_dir(path).map_err(Error::file(path))?.flatten() {
            let path = entry.path();
            // A spreadsheet keeps a lock file that starts with ~$ beside each open workbook.
            let is_hidden = [".", "~$"].iter().any(|start| label(&path).starts_with(start));
            match path.metadata() {
                _ if is_hidden => {}
                Ok(facts) if facts.is_dir() => folders.push(path),
                Ok(facts) if may_be_list(&path) => {
                    let changed = facts.modified().ok().and_then(|time| time.try_into().ok());
                    files.push((Reverse(changed), path));
                }
                _ => {}
            }
        }
        files.sort();
        folders.sort_by_cached_key(|folder| label(folder).to_lowercase());

        let mut entries: Vec<FolderEntry> =
            files.into_iter().map(|(Reverse(changed), file)| file_entry(file, changed)).collect();
        let shortcuts = self.shortcuts.iter().filter(|shortcut| *shortcut != path);
        entries
            .extend(shortcuts.map(|shortcut| folder_entry(label(shortcut), shortcut, "shortcut")));
        let parent = path.parent().filter(|_| self.top.as_deref() != Some(path));
        entries.extend(parent.map(|parent| folder_entry("..".to_owned(), parent, "up")));
        let others = folders.iter().filter(|folder| !self.shortcuts.contains(folder));
        entries.extend(others.map(|folder| folder_entry(label(folder), folder, "")));
        Ok(Folder { path: path.to_owned(), entries })
    }
}

fn label(path: &Path) -> String {
    narrate::printable(path.file_name().unwrap_or_default().display())
}

fn may_be_list(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    LIST_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn file_entry(path: PathBuf, changed: Option<Timestamp>) -> FolderEntry {
    let day = changed.map(|time| Date::Moment(time).local_day().to_string());
    FolderEntry { label: label(&path), detail: day.unwrap_or_default(), path, is_folder: false }
}

fn folder_entry(label: String, path: &Path, detail: &str) -> FolderEntry {
    FolderEntry {
        label: label + "/",
        detail: detail.to_owned(),
        path: path.to_owned(),
        is_folder: true,
    }
}

/// A path as it is typed or dropped on a terminal, where no shell reads it. Quotes round it are
/// dropped, and `~` is the home folder.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let inside = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    let path = PathBuf::from(inside('"').or_else(|| inside('\'')).unwrap_or(text));
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}

/// The folder that the game was started in, unless that is only the program's own, as it is after a
/// double click.
fn chosen_folder() -> Option<PathBuf> {
    let current = env::current_dir().ok()?;
    let is_programs =
        env::current_exe().is_ok_and(|program| program.parent() == Some(current.as_path()));
    (!is_programs).then_some(current)
}

/// The file whose whole path this text is, as a terminal pastes it when a file is dropped on it.
pub(crate) fn dropped_file(text: &str) -> Option<PathBuf> {
    let unescaped = shlex::split(text).filter(|words| words.len() == 1).map(|words| words.concat());
    let mut paths = [typed_path(text)].into_iter().chain(unescaped.map(PathBuf::from));
    paths.find(|path| path.is_absolute() && path.exists())
}
