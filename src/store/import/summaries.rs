//! Finds the rows that sum a table up, such as a gradebook's `Class average`.

use super::{
    columns::Role,
    layout::Layout,
    numbers::figure,
    records::Record,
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
    let suspects: Vec<Record<'_>> =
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
    let summaries = suspects.iter().filter(|row| people > 0 && is_summary(row, &columns, people));
    summaries.map(|summary| summary.row.line).collect()
}

/// A label alone never makes a summary, because someone can be called Total.
fn is_summary(record: &Record<'_>, columns: &[Column], people: usize) -> bool {
    let names = [Role::Name, Role::Surname].map(|role| record.layout.column(role));
    let name = record.whole_name();
    let is_one_word = name.split_whitespace().count() == 1;
    let mut has_gap = false;
    let mut adds_up = name.ends_with(&format!(": {people}"));
    for (index, column) in columns.iter().enumerate().filter(|cell| !names.contains(&Some(cell.0)))
    {
        let field = record.row.field(index);
        if !column.lacks_words && field.contains(char::is_alphabetic) {
            // The row has what only people have, such as an address or a class.
            return false;
        }
        has_gap |= !column.has_gap && field.is_empty();
        let is_figure =
            |known: f64| figure(field).is_some_and(|value| (value - known).abs() <= 0.5);
        let mean = column.sum / f64::from(column.figures);
        adds_up |=
            column.figures > u32::from(is_one_word) && (is_figure(column.sum) || is_figure(mean));
    }
    if record.lacks(Role::Name) && !name.is_empty() {
        let has_digit = record.row.fields.concat().contains(|c: char| c.is_ascii_digit());
        return (has_digit || has_gap) && names[0].is_some_and(|index| !columns[index].has_gap);
    }
    adds_up || (has_gap && !is_one_word)
}
