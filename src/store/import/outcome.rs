//! What reading a file comes to.

/// A file's records, and how they were found.
#[derive(Debug)]
pub(crate) struct Import<T> {
    pub(crate) records: Vec<T>,
    /// Such as "UTF-8, commas, header on line 1".
    pub(crate) layout: String,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Refusal {
    pub(super) line: usize,
    pub(super) reason: String,
}
