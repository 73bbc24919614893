//! The result of reading a file.

/// A file's records, and an account of how they were found.
#[derive(Debug)]
pub(crate) struct Import<T> {
    pub(crate) records: Vec<T>,
    /// A description of the file's layout, such as "UTF-8, commas, header on line 1".
    pub(crate) layout: String,
    /// Which column was taken for what.
    pub(crate) columns: String,
    /// Each line that was left out or merged, and why.
    pub(crate) remarks: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub(crate) line: usize,
    pub(crate) reason: String,
}

/// A remark that stops the import.
pub(super) type Refusal = Remark;

/// Quotes a field for a message. It is cut short, and escaped so that it cannot disturb the
/// terminal.
pub(super) fn quoted(field: &str) -> String {
    format!("{:?}", field.chars().take(40).collect::<String>())
}
