//! Exports both leaderboards as CSV.

use std::{io, path::Path};

use super::{Paths, atomic, database::Store};
use crate::{data::Error, play::Keyword};

pub(super) const HEADINGS: [&str; 6] = ["name", "score", "sudden_death", "rules", "level", "date"];

impl Store {
    pub(crate) fn export(&self) -> Result<Vec<u8>, Error> {
        let mut sheet = Sheet::new(&HEADINGS);
        self.each_score(|score| {
            sheet.row(&[
                score.name.as_str(),
                &score.points().to_string(),
                &score.sudden_death.to_string(),
                score.rules.word(),
                score.level.map_or("", Keyword::word),
                &score.date.map(|date| date.to_string()).unwrap_or_default(),
            ]);
        })?;
        Ok(sheet.finish())
    }

    pub(crate) fn export_to(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.check_destination(path)?;
        atomic::write_with(path, write).map_err(Error::file(path))
    }

    /// Refuses a file that the user has named for output, if that is surely a mistake.
    pub(super) fn check_destination(&self, path: &Path) -> Result<(), Error> {
        let paths = self.paths()?;
        if path.canonicalize().is_ok_and(|file| is_own_file(&file, paths)) {
            return Err(Error::file(path)(io::Error::other("the game keeps its own data there")));
        }
        if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.exists()) {
            return Err(Error::file(path)(io::Error::other("there is no such folder")));
        }
        Ok(())
    }
}

/// Whether a canonical path is that of the settings or of any database.
fn is_own_file(file: &Path, paths: &Paths) -> bool {
    let is_at = |own: &Path| own.canonicalize().is_ok_and(|own| own == file);
    let is_in_a_class = paths.classes().canonicalize().is_ok_and(|folder| file.starts_with(folder));
    let is_class_database = is_in_a_class && file.file_name() == paths.database.file_name();
    is_class_database
        || is_at(&paths.database)
        || is_at(&paths.of_class(None).database)
        || is_at(&paths.settings)
}

/// Builds a CSV file in memory. Its fields are guarded, so that a spreadsheet will not run them as
/// formulas.
pub(crate) struct Sheet(csv::Writer<Vec<u8>>);

impl Sheet {
    pub(crate) fn new(headings: &[&str]) -> Self {
        let mut sheet = Self(csv::Writer::from_writer(Vec::new()));
        sheet.row(headings);
        sheet
    }

    pub(crate) fn row(&mut self, fields: &[impl AsRef<str>]) {
        // Writing to memory cannot fail.
        let _ = self.0.write_record(fields.iter().map(|field| guard(field.as_ref())));
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.0.into_inner().unwrap_or_default()
    }
}

/// Gives some whole rows the line ends that Excel needs, and the first of a file its byte-order
/// mark. Every LF can be replaced, because no field holds a line break.
pub(crate) fn for_excel(rows: &[u8], is_first: bool) -> Vec<u8> {
    let mark = if is_first { "\u{feff}" } else { "" };
    format!("{mark}{}", String::from_utf8_lossy(rows).replace('\n', "\r\n")).into_bytes()
}

/// Whether a spreadsheet could begin a cell at `rest` and take it for a formula. A cell can begin
/// at the start of a field, and after any mark that the spreadsheet might split on instead of
/// commas. Apostrophes that are there already are skipped, so that [`unguard`] undoes [`guard`]
/// exactly.
fn needs_guard(before: Option<char>, rest: &str) -> bool {
    const FORMULA: [char; 8] = ['=', '＝', '+', '-', '@', '＋', '－', '＠'];
    match before {
        None => rest.trim_start_matches('\'').starts_with(FORMULA),
        Some(';') => rest.trim_start_matches(['\'', '"']).starts_with(FORMULA),
        Some(',' | ' ' | '|' | ':') => {
            rest.trim_start_matches(['\'', '"']).starts_with(&FORMULA[..2])
        }
        Some(_) => false,
    }
}

/// Puts an apostrophe before anything like a formula, which makes a spreadsheet show it as text.
fn guard(text: &str) -> String {
    let mut guarded = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let before = text[..at].chars().next_back();
        if needs_guard(before, &text[at..]) {
            guarded.push('\'');
        }
        guarded.push(c);
    }
    guarded
}

pub(super) fn unguard(field: &str) -> String {
    let is_guard = |&(at, c): &(usize, char)| {
        c == '\'' && needs_guard(field[..at].chars().next_back(), &field[at + 1..])
    };
    field.char_indices().filter(|place| !is_guard(place)).map(|(_, c)| c).collect()
}
