//! The result of reading a file.

use std::{fmt, path::Path};

use crate::data::Error;

/// A file's records, and an account of how they were found.
#[derive(Debug)]
pub(crate) struct Import<T> {
    pub(crate) records: Vec<T>,
    /// A description of the file's layout, such as "UTF-8, commas, header on line 1".
    pub(crate) layout: String,
    /// Which column was taken for what.
    pub(crate) columns: String,
    pub(crate) is_encoding_guessed: bool,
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
}

impl Refusal {
    pub(super) fn new(line: usize, reason: impl ToString) -> Self {
        Self { line, reason: reason.to_string(), advice: String::new() }
    }

    pub(super) fn advise(self, sentence: impl fmt::Display) -> Self {
        Self { advice: format!("{}. {sentence}", self.advice), ..self }
    }

    pub(super) fn in_file(self, path: &Path) -> Error {
        Error::Line { path: path.to_owned(), line: self.line, reason: self.reason + &self.advice }
    }
}

/// Quotes a field for a message. It is cut short, and escaped so that it cannot disturb the
/// terminal.
pub(super) fn quoted(field: &str) -> String {
    format!("{:?}", field.chars().take(40).collect::<String>())
}
