//! Choosing the separator of a file that has not named one.

use super::{
    columns::Columns,
    numbers::is_numeric,
    roles::Kind,
    rows::Row,
    separator::{MARKS, NONE, SPACES},
    source::Source,
    vocabulary,
};

/// Picks the mark that splits most rows, if that is over half of them. Failing that, spaces part a
/// record that is known to have several fields.
pub(super) fn choose_separator(source: &Source, kind: Kind, columns: Option<&Columns>) -> u8 {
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
