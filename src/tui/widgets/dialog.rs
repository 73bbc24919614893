//! A question that is drawn over a screen. Its buttons are the keys of the moment.

use crate::tui::field::Field;

#[derive(Debug)]
pub(crate) struct Dialog<'a> {
    pub(crate) title: &'static str,
    pub(crate) text: String,
    pub(crate) field: Option<&'a Field>,
}

impl<'a> Dialog<'a> {
    pub(crate) fn new(title: &'static str, text: impl Into<String>) -> Self {
        Self { title, text: text.into(), field: None }
    }

    pub(crate) const fn with_field(mut self, field: &'a Field) -> Self {
        self.field = Some(field);
        self
    }
}
