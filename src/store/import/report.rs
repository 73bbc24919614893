//! What reading a file comes to.

/// A file's records, and an account of how they were found.
#[derive(Debug)]
pub(crate) struct Import<T> {
    pub(crate) records: Vec<T>,
    /// Such as "UTF-8, commas, header on line 1".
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

/// A field as a message quotes it: short, and unable to disturb the terminal.
pub(super) fn quoted(field: &str) -> String {
    format!("{:?}", field.chars().take(40).collect::<String>())
}
