//! Reading the score files and class lists that people bring.
//!
//! A file is read whole before anything is stored. What could mean two things is refused, with
//! the way to settle it.

mod dates;
mod outcome;
mod players;
mod rows;
mod scores;

use std::path::Path;

pub(crate) use outcome::Import;
use outcome::Refusal;

use super::{error::Error, password::Password, scores::Score, text};
use crate::play::PlayerName;

/// Far above real use, and low enough that a file within them cannot exhaust the memory.
struct Limits {
    megabytes: u64,
    /// Those with something on them.
    lines: usize,
}

const SCORES: Limits = Limits { megabytes: 50, lines: 1_000_000 };
const PLAYERS: Limits = Limits { megabytes: 10, lines: 100_000 };

pub(crate) fn scores(path: &Path) -> Result<Import<Score>, Error> {
    read(path, &SCORES, scores::parse)
}

/// Each player comes once, however often the file names them.
pub(crate) fn players(path: &Path) -> Result<Import<(PlayerName, Option<Password>)>, Error> {
    read(path, &PLAYERS, players::parse)
}

fn read<T>(
    path: &Path,
    limits: &Limits,
    parse: fn(&str) -> Result<Import<T>, Refusal>,
) -> Result<Import<T>, Error> {
    let text = text::read(path, limits.megabytes).map_err(Error::file(path))?;
    let Import { records, layout } = rows::check_size(&text.content, limits.lines)
        .and_then(|()| parse(&text.content))
        .map_err(|Refusal { line, reason }| Error::Line { path: path.to_owned(), line, reason })?;
    Ok(Import { records, layout: format!("{}, {layout}", text.encoding.name()) })
}

#[cfg(test)]
mod tests;
