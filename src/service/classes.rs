//! The classes, and the workbooks of their lessons. A guest can reach none of this.

use std::path::{Path, PathBuf};

use super::Service;
use crate::data::{Class, Error, LessonNumber};

impl Service {
    /// The class whose players and games this service has.
    pub(crate) fn class(&self) -> Option<Class> {
        self.store.class().cloned()
    }

    /// Returns where the workbook is. With no `file`, it goes in the data folder.
    pub(crate) fn save_workbook(
        &self,
        lesson: LessonNumber,
        file: Option<&Path>,
    ) -> Result<PathBuf, Error> {
        self.as_owner()?;
        self.store.save_workbook(Some(lesson), file, self.calendar.now())
    }
}
