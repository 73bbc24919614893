//! The classes, and the workbooks of their lessons. A guest can reach none of this.

use std::path::{Path, PathBuf};

use super::Service;
use crate::data::{Class, ClassFacts, ClassName, Error, LessonNumber, LessonSummary};

/// A class, with its facts or the reason why they cannot be read.
pub(crate) type ListedClass = (Class, Result<ClassFacts, Error>);

impl Service {
    /// The class whose players and games this service has.
    pub(crate) fn class(&self) -> Option<Class> {
        self.store.class().cloned()
    }

    /// Every class, by name. One class's damaged file does not hide the others.
    pub(crate) fn classes(&self) -> Result<Vec<ListedClass>, Error> {
        self.as_owner()?;
        let with_facts = |class: Class| {
            let facts = self.store.of_class(Some(&class)).class_facts(self.calendar.now());
            (class, facts)
        };
        Ok(self.store.classes()?.into_iter().map(with_facts).collect())
    }

    pub(crate) fn add_class(&self, name: &ClassName) -> Result<Class, Error> {
        self.as_owner()?;
        self.store.add_class(name)
    }

    pub(crate) fn rename_class(&self, class: &Class, name: &ClassName) -> Result<Class, Error> {
        self.as_owner()?;
        self.store.rename_class(class, name)
    }

    pub(crate) fn remove_class(&self, class: &Class) -> Result<(), Error> {
        self.as_owner()?;
        self.store.remove_class(class)
    }

    /// The lessons that have a record, newest first.
    pub(crate) fn lessons(&self) -> Result<Vec<LessonSummary>, Error> {
        self.as_owner()?;
        self.store.lessons(self.calendar.now())
    }

    /// The folder that a copy of a workbook goes in, unless the user gives a whole path.
    pub(crate) fn folder_for_copies(&self) -> Result<PathBuf, Error> {
        self.as_owner()?;
        Ok(self.folders().documents().to_owned())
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
