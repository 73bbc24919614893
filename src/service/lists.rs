//! Picking a class list and reading it, which stores nothing. A guest can reach none of this.

use std::path::{Path, PathBuf};

use super::Service;
use crate::{
    data::{Error, Folder, ListSource, ListTable, OpenList, Reading},
    store::{self, import},
};

/// What a path or a paste has led to.
#[derive(Debug)]
pub(crate) enum Picked {
    Folder(Folder),
    List(Box<OpenList>),
}

impl Service {
    /// With no path, this is the folder where picking starts.
    pub(crate) fn pick_path(&self, path: Option<PathBuf>) -> Result<Picked, Error> {
        self.as_owner()?;
        let folders = self.folders();
        let path = path.unwrap_or_else(|| folders.start().to_owned());
        if path.is_dir() {
            return folders.list(&path).map(Picked::Folder);
        }
        self.open_list(ListSource::File(path))
    }

    /// `typed` is a whole path, or one from `folder`.
    pub(crate) fn pick_typed(&self, folder: &Path, typed: &str) -> Result<Picked, Error> {
        self.as_owner()?;
        let path =
            store::dropped_file(typed).unwrap_or_else(|| folder.join(store::typed_path(typed)));
        self.pick_path(Some(path))
    }

    /// What is pasted is a list, or the path of one.
    pub(crate) fn pick_pasted(&self, text: String) -> Result<Picked, Error> {
        self.as_owner()?;
        match store::dropped_file(&text) {
            Some(path) => self.pick_path(Some(path)),
            None => self.open_list(ListSource::Pasted(text)),
        }
    }

    pub(crate) fn read_list(
        &self,
        list: &ListSource,
        reading: &Reading,
    ) -> Result<ListTable, Error> {
        self.as_owner()?;
        import::class_table(list, reading)
    }

    fn open_list(&self, source: ListSource) -> Result<Picked, Error> {
        let table = self.read_list(&source, &Reading::default())?;
        let listed = self.players()?.into_iter().map(|player| player.name).collect();
        Ok(Picked::List(Box::new(OpenList { source, table, listed })))
    }
}
