//! Finds the rows that sum a table up, such as a gradebook's `Class average`.

use super::{
    layout::Layout,
    numbers::figure,
    records::Record,
    roles::Role,
    vocabulary::{self, Term},
};

/// The most summaries that are looked for at each end of a table.
const MOST: usize = 10;

/// What the people have in one column.
#[derive(Clone, Default)]
struct Column {
    has_gap: bool,
    lacks_words: bool,
    figures: u32,
    sum: f64,
}

/// Returns the summaries' lines. A summary is above or below all the people.
pub(super) fn find(layout: &Layout) -> Vec<usize> {
    let is_suspect = |record: &Record<'_>| {
        record.lacks(Role::Name) || vocabulary::count(&record.whole_name(), Term::Summary) > 0
    };
    let top = layout.records().take(MOST).take_while(is_suspect);
    let last_few = layout.records().count().saturating_sub(MOST);
    let bottom: Vec<Record<'_>> = layout.records().skip(last_few).collect();
    let mut suspects: Vec<Record<'_>> =
        top.chain(bottom.into_iter().rev().take_while(is_suspect)).collect();
    let lines: Vec<usize> = suspects.iter().map(|suspect| suspect.row.line).collect();
    if lines.is_empty() {
        return lines;
    }

    let mut people = 0;
    let mut columns = vec![Column::default(); layout.width];
    for person in layout.records().filter(|record| !lines.contains(&record.row.line)) {
        people += 1;
        for (index, column) in columns.iter_mut().enumerate() {
            let field = person.row.field(index);
            column.has_gap |= field.is_empty();
            column.lacks_words |= !field.contains(char::is_alphabetic);
            column.figures += u32::from(figure(field).is_some());
            column.sum += figure(field).unwrap_or(0.0);
        }
    }
    suspects.retain(|suspect| people > 0 && !has_own_words(suspect, &columns));
    // `Highest` and `Lowest` do not add up, but keep company with a row that does.
    if !suspects.iter().any(|suspect| is_summary(suspect, &columns, people)) {
        return Vec::new();
    }
    suspects.iter().map(|summary| summary.row.line).collect()
}

/// A row's fields apart from the name, each with what the people have there.
fn cells<'a>(
    record: &'a Record<'_>,
    columns: &'a [Column],
) -> impl Iterator<Item = (&'a str, &'a Column)> {
    let names = [Role::Name, Role::Surname].map(|role| record.layout.column(role));
    let others = (0..columns.len()).filter(move |&index| !names.contains(&Some(index)));
    others.map(|index| (record.row.field(index), &columns[index]))
}

/// Whether a row has what only people have, such as an address or a class.
fn has_own_words(record: &Record<'_>, columns: &[Column]) -> bool {
    cells(record, columns)
        .any(|(field, column)| !column.lacks_words && field.contains(char::is_alphabetic))
}

/// A label alone never makes a summary, because someone can be called Total.
fn is_summary(record: &Record<'_>, columns: &[Column], people: usize) -> bool {
    let name = record.whole_name();
    let is_one_word = name.split_whitespace().count() == 1;
    let mut has_gap = false;
    let mut adds_up = name.ends_with(&format!(": {people}"));
    for (field, column) in cells(record, columns) {
        has_gap |= !column.has_gap && field.is_empty();
        let is_figure =
            |known: f64| figure(field).is_some_and(|value| (value - known).abs() <= 0.5);
        let mean = column.sum / f64::from(column.figures);
        adds_up |=
            column.figures > u32::from(is_one_word) && (is_figure(column.sum) || is_figure(mean));
    }
    if record.lacks(Role::Name) && !name.is_empty() {
        let has_digit = record.row.fields.concat().contains(|c: char| c.is_ascii_digit());
        let forename = record.layout.column(Role::Name);
        return (has_digit || has_gap) && forename.is_some_and(|index| !columns[index].has_gap);
    }
    adds_up || (has_gap && !is_one_word)
}
