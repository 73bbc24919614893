//! Exports both leaderboards as CSV.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{atomic, database::Store};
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

    pub(crate) fn export_to(&self, path: &Path, csv: &[u8]) -> Result<(), Error> {
        self.check_destination(path)?;
        atomic::write(path, csv).map_err(Error::file(path))
    }

    /// Refuses a file that the user has named for output, if that is surely a mistake.
    pub(super) fn check_destination(&self, path: &Path) -> Result<(), Error> {
        let paths = self.paths()?;
        let real = |path: &Path| path.canonicalize().ok();
        let target = real(path);
        let no_class = paths.of_class(None);
        let own_files = [&paths.database, &no_class.database, &paths.settings];
        let is_of_a_class = |(file, classes): (&PathBuf, PathBuf)| {
            file.starts_with(classes) && file.file_name() == paths.database.file_name()
        };
        let is_own_file = target.is_some() && own_files.iter().any(|own| real(own) == target)
            || target.as_ref().zip(real(&paths.classes())).is_some_and(is_of_a_class);
        if is_own_file {
            return Err(Error::file(path)(io::Error::other("the game keeps its own data there")));
        }
        if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.exists()) {
            return Err(Error::file(path)(io::Error::other("there is no such folder")));
        }
        Ok(())
    }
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

/// Adds the byte-order mark and the line ends that Excel needs. Every LF can be replaced, because
/// no field holds a line break.
pub(crate) fn for_excel(csv: &[u8]) -> Vec<u8> {
    format!("\u{feff}{}", String::from_utf8_lossy(csv).replace('\n', "\r\n")).into_bytes()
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
