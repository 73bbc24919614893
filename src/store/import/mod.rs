//! Reading the score files and class lists that people bring.
//!
//! Any file becomes a [`Source`] of rows, and a [`Layout`](layout::Layout) says what each of their
//! fields holds. A file is read whole before anything is stored. A file that could mean two things
//! is refused, with a message that says how to settle it. On the screen, [`preview`] shows the
//! same guesses for a person to change. `docs/importing.md` states the rules.

mod columns;
mod dates;
mod encodings;
mod guard;
mod header;
mod layout;
mod lists;
mod numbers;
mod ods;
mod players;
mod preview;
mod reading;
mod records;
mod report;
mod roles;
mod rows;
mod scores;
mod separator;
mod source;
mod splitting;
mod summaries;
mod tables;
mod vocabulary;
mod workbook;

use std::path::Path;

use self::source::Source;
use super::text;
use crate::data::{Error, Newcomer, Score};

pub(crate) use columns::Columns;
pub(crate) use encodings::commonest_but;
pub(crate) use preview::class_table;
pub(crate) use report::Import;
pub(crate) use separator::Separator;
pub(crate) use source::Options;
pub(crate) use tables::TableChoice;

/// The most that a file may hold: far above real use, and too little to exhaust the memory.
#[derive(Clone, Copy)]
struct Limit {
    megabytes: u64,
    rows: usize,
}

const SCORES: Limit = Limit { megabytes: 50, rows: 1_000_000 };
const PLAYERS: Limit = Limit { megabytes: 10, rows: 100_000 };

/// Reads a file of scores. A failure has an error for each bad line.
pub(crate) fn scores(path: &Path, options: &Options) -> Result<Import<Score>, Vec<Error>> {
    let source = open(path, options, SCORES).map_err(|error| vec![error])?;
    scores::parse(source, options).map_err(|refusal| refusal.all_in_file(path))
}

/// Reads a class list. Each player is returned once, however often the file names them.
pub(crate) fn players(path: &Path, options: &Options) -> Result<Import<Newcomer>, Vec<Error>> {
    let source = open(path, options, PLAYERS).map_err(|error| vec![error])?;
    players::parse(source, options).map_err(|refusal| refusal.all_in_file(path))
}

fn open(path: &Path, options: &Options, limit: Limit) -> Result<Source, Error> {
    let bytes = text::bytes(path, limit.megabytes).map_err(Error::file(path))?;
    let source = Source::of(bytes, options, limit.megabytes).map_err(Error::file(path))?;
    rows::check_size(&source.text, limit.rows).map_err(|refusal| refusal.in_file(path))?;
    Ok(source)
}

#[cfg(test)]
mod tests;
