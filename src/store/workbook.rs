//! Saving a lesson's workbook. It is made from the lesson's record, so it can always be made again.

use std::{
    fs::{self, File},
    io::{self, Cursor},
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use zip::{ZipArchive, ZipWriter};

use super::{atomic, database::Store, lesson_report::LessonReport, paths, workbook_sheets};
use crate::data::{Class, Error, LessonNumber, check_workbook_name};

/// The comment on a workbook's zip archive. A spreadsheet makes a new archive whenever it saves, so
/// only an unedited workbook has it.
const MARK: &str = "Saved by namerace";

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
        let write = || atomic::write(&file, &marked_bytes(&report, class.as_ref())?);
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

fn marked_bytes(report: &LessonReport, class: Option<&Class>) -> io::Result<Vec<u8>> {
    let workbook = workbook_sheets::workbook(report, class);
    let bytes = workbook.and_then(|mut workbook| workbook.save_to_buffer());
    let mut archive = ZipWriter::new_append(Cursor::new(bytes.map_err(io::Error::other)?))?;
    archive.set_comment(MARK)?;
    Ok(archive.finish()?.into_inner())
}

/// Whether nothing would be lost with a file: it is missing or empty, or is just as the game wrote it.
fn is_replaceable(file: &Path) -> bool {
    let Ok(existing) = fs::metadata(file) else { return true };
    let is_unedited = || {
        let archive = File::open(file).ok().and_then(|file| ZipArchive::new(file).ok());
        archive.is_some_and(|archive| archive.comment() == MARK.as_bytes())
    };
    existing.is_file() && (existing.len() == 0 || is_unedited())
}
