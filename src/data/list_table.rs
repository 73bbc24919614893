//! A class list as a table, for a person to look over before anything is stored.

use std::path::PathBuf;

use encoding_rs::Encoding;

use crate::play::PlayerName;

/// Where a class list comes from.
#[derive(Clone, Debug)]
pub(crate) enum ListSource {
    Pasted(String),
    File(PathBuf),
}

/// A list that has been read, with the names that are on the list of players already.
#[derive(Debug)]
pub(crate) struct OpenList {
    pub(crate) source: ListSource,
    pub(crate) table: ListTable,
    pub(crate) listed: Vec<PlayerName>,
}

/// How a list is made into rows and cells. Whatever is not given is guessed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Reading {
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) splitting: Option<Splitting>,
    pub(crate) sheet: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Splitting {
    At(u8),
    WholeLines,
    /// A line's last word is a column of its own.
    LastWordApart,
    /// Every cell is a row of its own.
    EveryCell,
}

/// Every row of a list, and a guess at what is wanted of them.
#[derive(Clone, Debug)]
pub(crate) struct ListTable {
    pub(crate) rows: Vec<ListRow>,
    /// The columns that make a name, in its order.
    pub(crate) name_columns: Vec<usize>,
    pub(crate) password_column: Option<usize>,
    /// Why the passwords cannot be taken from their column, if they cannot.
    pub(crate) password_fault: Option<String>,
    /// Why the guess may well be wrong.
    pub(crate) doubt: Option<String>,
    /// How the list was read, such as "Central European, commas".
    pub(crate) description: String,
    /// Whether the letters rest on a guess, or on the user's choice.
    pub(crate) is_encoding_guessed: bool,
    pub(crate) next_encoding: Option<Reading>,
    /// This is `None` while the encoding is the guess.
    pub(crate) previous_encoding: Option<Reading>,
    pub(crate) next_splitting: Option<Reading>,
    pub(crate) next_sheet: Option<Reading>,
}

#[derive(Clone, Debug)]
pub(crate) struct ListRow {
    pub(crate) line: usize,
    pub(crate) cells: Vec<String>,
    /// What the row seems to be, if it does not seem to be a person.
    pub(crate) left_out: Option<&'static str>,
}

impl ListTable {
    /// The number of columns, which is at least one.
    pub(crate) fn width(&self) -> usize {
        let last_filled = |row: &ListRow| row.cells.iter().rposition(|cell| !cell.is_empty());
        self.rows.iter().filter_map(last_filled).max().unwrap_or(0) + 1
    }
}

impl ListRow {
    pub(crate) const HEADINGS: &str = "headings";

    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}
