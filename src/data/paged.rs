//! Part of a long list.

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Paged<T> {
    /// The place of the first row in the whole list.
    pub(crate) offset: usize,
    pub(crate) rows: Vec<T>,
    pub(crate) total: usize,
}
