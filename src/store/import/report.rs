//! The result of reading a file.

use std::{collections::HashSet, fmt, path::Path};

use encoding_rs::Encoding;

use super::tables::LaterTable;
use crate::{data::Error, play::narrate};

/// A file's records, and an account of how they were found.
#[derive(Debug)]
pub(crate) struct Import<T> {
    pub(crate) records: Vec<T>,
    /// A description of the file's layout, such as "UTF-8, commas, header on line 1".
    pub(crate) layout: String,
    /// Which column was taken for what.
    pub(crate) columns: String,
    /// The encoding, if it was a guess and some record has letters that rest on it.
    pub(crate) guessed_encoding: Option<&'static Encoding>,
    /// The tables that were left out, though the user has not said which to read.
    pub(crate) later_tables: Vec<LaterTable>,
    /// Whether the file has left nothing to a guess, so that there is nothing to ask about.
    pub(crate) is_certain: bool,
    /// Each line that was left out or merged, or that might have been, and why.
    pub(crate) remarks: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub(crate) line: usize,
    pub(crate) reason: String,
}

impl Remark {
    pub(super) fn new(line: usize, reason: impl Into<String>) -> Self {
        Self { line, reason: reason.into() }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {} {}.", self.line, self.reason)
    }
}

/// What stops an import.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub(crate) line: usize,
    pub(crate) reason: String,
    /// Sentences that say how to settle it on the command line, each after a full stop.
    pub(super) advice: String,
    /// What is wrong with the lines after it.
    pub(super) others: Vec<Self>,
}

impl Refusal {
    pub(super) fn new(line: usize, reason: impl ToString) -> Self {
        Self { line, reason: reason.to_string(), advice: String::new(), others: Vec::new() }
    }

    pub(super) fn advise(self, sentence: impl fmt::Display) -> Self {
        Self { advice: format!("{}. {sentence}", self.advice), ..self }
    }

    /// The same without its advice, which is of no use on a screen.
    pub(super) fn bare(self) -> Self {
        Self::new(self.line, self.reason)
    }

    /// An error for each bad line. Each piece of advice is given only once.
    pub(super) fn all_in_file(mut self, path: &Path) -> Vec<Error> {
        let others = std::mem::take(&mut self.others);
        let mut given = HashSet::new();
        let once = |one: Self| if given.insert(one.advice.clone()) { one } else { one.bare() };
        [self].into_iter().chain(others).map(once).map(|one| one.in_file(path)).collect()
    }

    pub(super) fn in_file(self, path: &Path) -> Error {
        Error::Line { path: path.to_owned(), line: self.line, reason: self.reason + &self.advice }
    }
}

/// Quotes a field for a message. It is cut short, and escaped so that it cannot disturb the
/// terminal.
pub(super) fn quoted(field: &str) -> String {
    format!("\"{}\"", narrate::printable(field.chars().take(40).collect::<String>()))
}
