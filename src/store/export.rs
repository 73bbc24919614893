//! Both boards as CSV.

use std::{borrow::Cow, io, path::Path};

use rusqlite::Connection;

use super::{atomic, database::Store, error::Error, scores};
use crate::play::Keyword;

impl Store {
    pub(crate) fn export(&self) -> Result<Vec<u8>, Error> {
        self.read(csv)
    }

    pub(crate) fn export_to(&self, path: &Path) -> Result<(), Error> {
        self.check_destination(path)?;
        atomic::write(path, &self.export()?).map_err(Error::file(path))
    }

    /// Refuses a file that the user has named for output, if that is surely a slip.
    pub(super) fn check_destination(&self, path: &Path) -> Result<(), Error> {
        let real = |path: &Path| path.canonicalize().ok();
        let kept = [&self.paths()?.database, &self.paths()?.settings];
        if real(path).is_some_and(|path| kept.iter().any(|own| real(own).as_ref() == Some(&path))) {
            return Err(Error::file(path)(io::Error::other("the game keeps its own data there")));
        }
        if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.exists()) {
            return Err(Error::file(path)(io::Error::other("there is no such folder")));
        }
        Ok(())
    }
}

pub(super) fn csv(sql: &Connection) -> Result<Vec<u8>, Error> {
    let mut sheet = Sheet::new(&["name", "score", "sudden_death", "rules", "level", "date"]);
    scores::for_each(sql, |score| {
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

/// A CSV file in the making, whose text a spreadsheet will not run.
pub(crate) struct Sheet(csv::Writer<Vec<u8>>);

impl Sheet {
    pub(crate) fn new(headings: &[&str]) -> Self {
        let mut sheet = Self(csv::Writer::from_writer(Vec::new()));
        sheet.row(headings);
        sheet
    }

    pub(crate) fn row(&mut self, fields: &[impl AsRef<str>]) {
        let _memory_cannot_refuse =
            self.0.write_record(fields.iter().map(|field| guard(field.as_ref()).into_owned()));
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.0.into_inner().unwrap_or_default()
    }
}

/// Names that already start with apostrophes count too, so that [`unguard`] is exact.
fn looks_like_a_formula(name: &str) -> bool {
    name.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// A leading apostrophe makes a spreadsheet show a name as text.
fn guard(name: &str) -> Cow<'_, str> {
    if looks_like_a_formula(name) { format!("'{name}").into() } else { name.into() }
}

pub(super) fn unguard(field: &str) -> &str {
    field.strip_prefix('\'').filter(|name| looks_like_a_formula(name)).unwrap_or(field)
}
