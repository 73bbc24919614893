//! Saving a lesson's workbook. It is made from the lesson's record, so it can always be made again.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use rust_xlsxwriter::DocProperties;
use zip::ZipArchive;

use super::{atomic, database::Store, paths, workbook_sheets};
use crate::data::{Error, LessonNumber, check_workbook_name};

/// Whom a workbook names as the last to have saved it, until a spreadsheet does.
const AUTHOR: &str = "namerace";

impl Store {
    /// Saves a lesson's workbook, and returns where. With no number, that is the last lesson that
    /// anyone came to. With no `file`, it goes in the data folder.
    pub(crate) fn save_workbook(
        &self,
        number: Option<LessonNumber>,
        file: Option<&Path>,
        now: Timestamp,
    ) -> Result<PathBuf, Error> {
        let report = self.lesson_report(number, now)?;
        // The class may have been renamed since its server started.
        let class = self
            .classes()
            .unwrap_or_default()
            .into_iter()
            .find(|class| Some(class) == self.class());
        let file = match file {
            Some(file) => self.check_workbook_file(file)?,
            None => self.usual_file(&report.summary.file_name(class.as_ref()))?,
        };
        let write = || {
            let mut workbook =
                workbook_sheets::workbook(&report, class.as_ref()).map_err(io::Error::other)?;
            workbook.set_properties(&DocProperties::new().set_author(AUTHOR));
            atomic::write(&file, &workbook.save_to_buffer().map_err(io::Error::other)?)
        };
        write().map_err(Error::file(&file))?;
        Ok(file)
    }

    /// Returns the whole path of a file that the user has named for a workbook. Fails if that could
    /// not be written now, or would replace their own work.
    pub(crate) fn check_workbook_file(&self, file: &Path) -> Result<PathBuf, Error> {
        let refuse = |reason: &str| Err(Error::file(file)(io::Error::other(reason)));
        if let Err(reason) = check_workbook_name(file) {
            return refuse(reason);
        }
        self.check_destination(file)?;
        if !is_replaceable(file) {
            return refuse("this is not an unedited workbook of a lesson, and is left as it is");
        }
        atomic::check(file).map_err(Error::file(file))?;
        std::path::absolute(file).map_err(Error::file(file))
    }

    fn usual_file(&self, name: &str) -> Result<PathBuf, Error> {
        let folder = self.paths()?.folder().join("workbooks");
        paths::make_own_folder(&folder).map_err(Error::file(&folder))?;
        let file = folder.join(name);
        Ok(if is_replaceable(&file) { file } else { paths::unused_beside(&file, "copy") })
    }
}

/// Whether nothing would be lost with a file: it is missing or empty, or is just as the game wrote it.
fn is_replaceable(file: &Path) -> bool {
    let Ok(existing) = fs::metadata(file) else { return true };
    let is_unedited = || {
        let mut archive = ZipArchive::new(File::open(file).ok()?).ok()?;
        let properties = archive.by_name("docProps/core.xml").ok()?;
        let properties = io::read_to_string(properties.take(10_000)).ok()?;
        Some(properties.contains(&format!("<cp:lastModifiedBy>{AUTHOR}<")))
    };
    existing.is_file() && (existing.len() == 0 || is_unedited() == Some(true))
}
