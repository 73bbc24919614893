//! Reading the score files and class lists that people bring.
//!
//! Any file becomes a [`Source`] of rows, and a [`Layout`](layout::Layout) says what each of their
//! fields holds. A file is read whole before anything is stored. A file that could mean two things
//! is refused, with a message that says how to settle it. `docs/importing.md` states the rules.

mod columns;
mod dates;
mod guard;
mod header;
mod layout;
mod lists;
mod numbers;
mod ods;
mod players;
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
mod vocabulary;
mod workbook;

use std::path::Path;

use self::{report::Refusal, source::Source};
use super::text;
use crate::data::{Error, Newcomer, Score};

pub(crate) use columns::Columns;
pub(crate) use report::Import;
pub(crate) use separator::Separator;
pub(crate) use source::Options;

/// The most that a file may hold: far above real use, and too little to exhaust the memory.
#[derive(Clone, Copy)]
struct Limit {
    megabytes: u64,
    rows: usize,
}

const SCORES: Limit = Limit { megabytes: 50, rows: 1_000_000 };
const PLAYERS: Limit = Limit { megabytes: 10, rows: 100_000 };

pub(crate) fn scores(path: &Path, options: &Options) -> Result<Import<Score>, Error> {
    let source = open(path, options, SCORES)?;
    scores::parse(source, options).map_err(|refusal| refusal.in_file(path))
}

/// Reads a class list. Each player is returned once, however often the file names them.
pub(crate) fn players(path: &Path, options: &Options) -> Result<Import<Newcomer>, Error> {
    let source = open(path, options, PLAYERS)?;
    players::parse(source, options).map_err(|refusal| refusal.in_file(path))
}

/// Reads a pasted class list, which can also be three or more names on one line, between commas.
pub(crate) fn pasted_players(text: &str) -> Result<Import<Newcomer>, Refusal> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_one_line = text.trim().lines().count() == 1 && text.matches([',', ';']).count() > 1;
    let columns = "name,...".parse().ok().filter(|_| is_one_line);
    let options = Options { columns, ..Options::default() };
    let mut list = players::parse(Source::typed(&text, None), &options)?;
    // Advice about flags is of no use on a screen.
    list.remarks.retain(|remark| remark.reason != lists::TAKEN_AS_PERSON);
    Ok(list)
}

fn open(path: &Path, options: &Options, limit: Limit) -> Result<Source, Error> {
    let bytes = text::bytes(path, limit.megabytes).map_err(Error::file(path))?;
    let source = Source::of(bytes, options, limit.megabytes).map_err(Error::file(path))?;
    rows::check_size(&source.text, limit.rows).map_err(|refusal| refusal.in_file(path))?;
    Ok(source)
}

#[cfg(test)]
mod tests;
