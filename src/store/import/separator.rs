//! What parts the fields of a row.

use std::str::FromStr;

use super::{
    columns::{Columns, Kind},
    numbers::is_numeric,
    rows::Row,
    source::Source,
    vocabulary,
};

/// The marks that are tried, the likeliest first. Only the first three are rare in a name.
pub(super) const MARKS: [u8; 5] = [b'\t', b';', b',', b':', b'|'];
/// This separator splits at every run of spaces, and gives quotes no meaning.
pub(super) const SPACES: u8 = b' ';
/// This separator never occurs in text, so each line is one field.
pub(super) const NONE: u8 = 0;

/// The value of `--separator`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separator(pub(super) u8);

impl FromStr for Separator {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self(match text.as_bytes() {
            b"tab" | b"\\t" | b"\t" => b'\t',
            b"space" | b" " => SPACES,
            b"none" => NONE,
            &[mark] if mark.is_ascii_punctuation() && mark != b'"' => mark,
            _ => return Err("expected one punctuation mark, or tab, space or none"),
        }))
    }
}

/// Picks the mark that splits most rows, if that is over half of them. Failing that, spaces part a
/// record that is known to have several fields.
pub(super) fn choose(source: &Source, kind: Kind, columns: Option<&Columns>) -> u8 {
    let width = columns.map_or(0, |columns| columns.width).max(2);
    let rows_split = |separator: u8| {
        let sample = source.sample_with(separator);
        let has_number = |row: &Row| row.fields.iter().any(|field| is_numeric(field));
        let ends_in_number =
            |row: &Row| row.fields.concat().ends_with(|c: char| c.is_ascii_digit());
        // The comma in `Lee, Jo 40` leaves no field that could be the score.
        let is_in_name = kind == Kind::Scores
            && !sample.iter().any(has_number)
            && sample.iter().any(ends_in_number);
        sample.iter().filter(|row| !is_in_name && row.fields.len() >= width).count()
    };
    let lines = source.sample_with(NONE);
    // Half is enough if the user has said that a line holds several fields.
    let benefit = usize::from(columns.is_some_and(|columns| columns.width > 1 && !columns.repeats));
    let splits_most = |&separator: &u8| 2 * rows_split(separator) + benefit > lines.len();
    let likeliest = MARKS.into_iter().rev().max_by_key(|&mark| rows_split(mark));

    // A header such as `user password` also says that a record has several fields.
    let top: Vec<&str> = lines.first().map_or("", |line| line.field(0)).split(' ').collect();
    let is_login_header = matches!(top[..], [name, last] if vocabulary::is_known(name) && vocabulary::is_password(last));
    let is_given = columns.is_some_and(Columns::are_several);
    let has_several = kind == Kind::Scores || is_given || is_login_header;
    let others: &[u8] = if has_several { &[b'=', SPACES, b'/'] } else { &[] };
    let common = likeliest.into_iter().chain(others.iter().copied()).find(splits_most);

    // Under a long title, or where few have a password, a mark splits only some of the lines.
    let enough = if has_several { lines.len().div_ceil(2).min(2) } else { 1 };
    let rare = || MARKS.into_iter().take(3).find(|&mark| rows_split(mark) >= enough);
    common.or_else(rare).unwrap_or(if has_several && !is_given { SPACES } else { NONE })
}

pub(super) fn describe(separator: u8) -> String {
    let name = match separator {
        b',' => "commas",
        b';' => "semicolons",
        b'\t' => "tabs",
        SPACES => "spaces",
        NONE => "whole lines",
        other => return format!("{} between fields", char::from(other)),
    };
    name.to_owned()
}
