//! A row that has been fitted to a layout.

use calamine::CellErrorType;

use super::{
    layout::Layout,
    report::Refusal,
    roles::Role,
    rows::{self, Row},
    separator::SPACES,
};
use crate::{play::PlayerName, store::export::unguard};

/// A row, with the layout that says what its fields hold.
pub(super) struct Record<'a> {
    pub(super) row: Row,
    pub(super) layout: &'a Layout,
}

impl Record<'_> {
    pub(super) fn field(&self, role: Role) -> &str {
        self.layout.column(role).map_or("", |column| self.row.field(column))
    }

    /// Whether the file has such a column, and this row has nothing in it.
    pub(super) fn lacks(&self, role: Role) -> bool {
        self.layout.column(role).is_some() && self.field(role).is_empty()
    }

    /// Whether a field is a spreadsheet's error, such as `#REF!`.
    pub(super) fn is_error(&self, role: Role) -> bool {
        let field = self.field(role);
        let may_be_error = field.starts_with('#') && !self.layout.source.is_exact;
        may_be_error && field.parse::<CellErrorType>().is_ok()
    }

    pub(super) fn whole_name(&self) -> String {
        format!("{} {}", self.field(Role::Name), self.field(Role::Surname)).trim().to_owned()
    }

    pub(super) fn name(&self) -> Result<PlayerName, Refusal> {
        let mut name = self.whole_name();
        if name.is_empty() {
            let advice = format!(
                "To leave such rows out, use {}, or name another column",
                self.layout.flags(None)
            );
            return Err(self.row.refuse("the name is empty").advise(advice));
        }
        if self.layout.source.is_guarded() {
            name = unguard(&name);
        }
        name.parse().map_err(|error| self.row.refuse(error))
    }
}

impl Layout {
    /// The rows below the header, fitted to the layout.
    pub(super) fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let mut rows: Box<dyn Iterator<Item = Row>> =
            Box::new(self.source.rows().filter(|row| row.line > self.header_line()));
        if self.repeats {
            rows = Box::new(rows::regroup(rows, self.width));
        }
        rows.map(move |row| Record { row: self.fit(row), layout: self })
    }

    /// If spaces separate the fields, the name takes whatever words the other columns leave, less
    /// any mark that joins it to them, as in `Ada - 36` or `Ada: 36`.
    fn fit(&self, mut row: Row) -> Row {
        if self.source.separator() != SPACES {
            // With no header to say otherwise, an empty column is only a margin.
            if self.header.is_none() && !self.is_given && row.fields.len() > self.width {
                row.fields.retain(|field| !field.is_empty());
            }
            return row;
        }
        let Some(first) = self.column(Role::Name) else { return row };
        let Some(spare) = row.fields.len().checked_sub(self.width) else { return row };
        let mut words: Vec<String> = row.fields.drain(first..=first + spare).collect();
        let is_joiner =
            |word: &String| word.chars().all(|c| c.is_ascii_punctuation() || "–—→…".contains(c));
        let has_column_after = first + 1 < self.width;
        if has_column_after && words.len() > 1 && words.last().is_some_and(is_joiner) {
            words.pop();
        }
        if first > 0 && words.len() > 1 && is_joiner(&words[0]) {
            words.remove(0);
        }
        let mut name = words.join(" ");
        if has_column_after {
            name = name.trim_end_matches([':', ',', ';']).to_owned();
        }
        row.fields.insert(first, name);
        row
    }
}
