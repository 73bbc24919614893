//! Reading the score files and class lists that people bring.
//!
//! A file is read whole before anything is stored. What could mean two things is refused, with
//! the way to settle it.

mod dates;
mod players;
mod scores;
mod table;

use std::path::Path;

use super::{Error, Password, Score, text};
use crate::play::PlayerName;

/// A file's records, and how they were found.
#[derive(Debug)]
pub(crate) struct Import<T> {
    pub(crate) records: Vec<T>,
    /// Such as "UTF-8, commas, header on line 1".
    pub(crate) layout: String,
}

#[derive(Debug, PartialEq, Eq)]
struct Refusal {
    line: usize,
    reason: String,
}

pub(crate) fn scores(path: &Path) -> Result<Import<Score>, Error> {
    read(path, scores::parse)
}

/// Each player comes once, however often the file names them.
pub(crate) fn players(path: &Path) -> Result<Import<(PlayerName, Option<Password>)>, Error> {
    read(path, players::parse)
}

fn read<T>(path: &Path, parse: fn(&str) -> Result<Import<T>, Refusal>) -> Result<Import<T>, Error> {
    let text = text::read(path).map_err(Error::file(path))?;
    let Import { records, layout } = parse(&text.content)
        .map_err(|Refusal { line, reason }| Error::Line { path: path.to_owned(), line, reason })?;
    Ok(Import { records, layout: format!("{}, {layout}", text.encoding.name()) })
}

#[cfg(test)]
mod tests;
