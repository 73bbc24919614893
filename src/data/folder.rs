//! One of the user's folders, as the screen for picking a list shows it.

use std::path::PathBuf;

#[derive(Debug, Default)]
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    pub(crate) entries: Vec<FolderEntry>,
}

#[derive(Clone, Debug)]
pub(crate) struct FolderEntry {
    pub(crate) label: String,
    /// The day on which a file was last changed, or a word on a folder.
    pub(crate) detail: String,
    pub(crate) path: PathBuf,
    pub(crate) is_folder: bool,
}
