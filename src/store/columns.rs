//! Converts values that are read from rows or passed to queries.

use jiff::Timestamp;
use rusqlite::{Row, types::Type};

use crate::{
    play::{Keyword, Variant, skill::Skill},
    rules::{BoardSize, Side},
};

/// Reads a column of text through a parser, so that a stored value is checked like any other.
pub(super) fn parsed<T, E: ToString>(
    row: &Row<'_>,
    column: usize,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> rusqlite::Result<Option<T>> {
    let unreadable = |reason: String| {
        rusqlite::Error::FromSqlConversionFailure(column, Type::Text, reason.into())
    };
    let text = row.get_ref(column)?.as_str_or_null().map_err(|e| unreadable(e.to_string()))?;
    text.map(parse).transpose().map_err(|error| unreadable(error.to_string()))
}

/// Like [`parsed`], for a column that cannot be null.
pub(super) fn required<T, E: ToString>(
    row: &Row<'_>,
    column: usize,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> rusqlite::Result<T> {
    let null = || rusqlite::Error::InvalidColumnType(column, String::new(), Type::Null);
    parsed(row, column, parse)?.ok_or_else(null)
}

pub(super) fn keyword<K: Keyword>(row: &Row<'_>, column: usize) -> rusqlite::Result<K> {
    required(row, column, K::parse)
}

/// Converts a count or an offset to SQLite's integer type.
pub(super) fn integer(count: usize) -> i64 {
    i64::try_from(count).unwrap_or(i64::MAX)
}

pub(super) fn time(millisecond: i64) -> Timestamp {
    Timestamp::from_millisecond(millisecond).unwrap_or_default()
}

pub(super) fn seat(row: &Row<'_>, column: usize) -> rusqlite::Result<Option<Side>> {
    Ok(row.get::<_, Option<u8>>(column)?.and_then(Side::numbered))
}

/// Writes numbers below ten as one digit each.
pub(super) fn digits(numbers: &[u8]) -> String {
    numbers.iter().map(|&number| char::from(b'0' + number)).collect()
}

pub(super) fn from_digits(text: &str) -> Vec<u8> {
    text.bytes().map(|digit| digit.wrapping_sub(b'0')).collect()
}

/// Reads the game, the rules, the size and the rounds, which are the row's first four columns.
pub(super) fn variant(row: &Row<'_>) -> rusqlite::Result<Variant> {
    let spots: u8 = row.get(2)?;
    let out_of_range = |_| rusqlite::Error::IntegralValueOutOfRange(2, spots.into());
    Ok(Variant {
        kind: keyword(row, 0)?,
        rules: keyword(row, 1)?,
        size: BoardSize::new(spots).map_err(out_of_range)?,
        rounds: keyword(row, 3)?,
    })
}

/// Reads a skill from the three columns that start at `first`. They are null if the game has no
/// skill to count.
pub(super) fn skill(row: &Row<'_>, first: usize) -> rusqlite::Result<Skill> {
    let Some(decisions) = row.get(first)? else { return Ok(Skill::default()) };
    Ok(Skill {
        decisions,
        given: row.get(first + 1)?,
        random: row.get::<_, Option<f64>>(first + 2)?.unwrap_or(0.0),
    })
}
