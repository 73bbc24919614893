//! Reading the score files and class lists that people bring.
//!
//! Any file becomes a [`Source`] of rows, and a [`Layout`](layout::Layout) says what each of their
//! fields holds. A file is read whole before anything is stored. A file that could mean two things
//! is refused, with a message that says how to settle it.

mod checks;
mod columns;
mod dates;
mod headings;
mod layout;
mod lists;
mod numbers;
mod players;
mod records;
mod report;
mod rows;
mod scores;
mod source;
mod workbook;

use std::path::Path;

pub(crate) use columns::Columns;
pub(crate) use report::Import;
pub(crate) use source::{Options, Separator};

use self::{report::Refusal, source::Source};
use super::{error::Error, password::Password, scores::Score, text};
use crate::play::PlayerName;

/// The limits on a file's size. They are far above real use, and low enough that a file within them
/// cannot exhaust the memory.
struct Limits {
    megabytes: u64,
    /// The most lines, not counting empty ones.
    lines: usize,
}

const SCORES: Limits = Limits { megabytes: 50, lines: 1_000_000 };
const PLAYERS: Limits = Limits { megabytes: 10, lines: 100_000 };

pub(crate) fn scores(path: &Path, options: &Options) -> Result<Import<Score>, Error> {
    read(path, options, &SCORES, scores::parse)
}

/// Reads a class list. Each player is returned once, however often the file names them.
pub(crate) fn players(
    path: &Path,
    options: &Options,
) -> Result<Import<(PlayerName, Option<Password>)>, Error> {
    read(path, options, &PLAYERS, players::parse)
}

type Parse<T> = fn(Source, Option<&Columns>) -> Result<Import<T>, Refusal>;

fn read<T>(
    path: &Path,
    options: &Options,
    limits: &Limits,
    parse: Parse<T>,
) -> Result<Import<T>, Error> {
    let bytes = text::bytes(path, limits.megabytes).map_err(Error::file(path))?;
    let source = Source::of(bytes, options, limits.megabytes).map_err(Error::file(path))?;
    let in_file = |Refusal { line, reason }| Error::Line { path: path.to_owned(), line, reason };
    rows::check_size(&source.text, limits.lines).map_err(in_file)?;
    parse(source, options.columns.as_ref()).map_err(in_file)
}

#[cfg(test)]
mod tests;
