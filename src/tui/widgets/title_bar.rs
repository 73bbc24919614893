//! A screen's title and a detail, in its top row.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    text::Span,
    widgets::{Block, Widget},
};

use crate::tui::{Theme, columns, fit};

#[derive(Clone, Copy)]
pub(crate) struct TitleBar<'a> {
    title: &'a str,
    detail: &'a str,
    theme: &'a Theme,
}

impl<'a> TitleBar<'a> {
    pub(crate) const fn new(title: &'a str, detail: &'a str, theme: &'a Theme) -> Self {
        Self { title, detail, theme }
    }

    /// What the title and the detail leave of a row.
    pub(crate) fn rest(self, row: Rect) -> Rect {
        self.places(row)[2]
    }

    fn places(self, row: Rect) -> [Rect; 3] {
        let row = row.inner(Margin::new(1, 0));
        let title_width = columns(&self.title.to_uppercase()) + 2;
        let detail = fit(self.detail, row.width.saturating_sub(title_width));
        row.layout(&Layout::horizontal([Length(title_width), Length(columns(&detail)), Fill(1)]))
    }
}

impl Widget for TitleBar<'_> {
    fn render(self, row: Rect, buffer: &mut Buffer) {
        let Self { title, detail, theme } = self;
        let [title_place, detail_place, _] = self.places(row);
        Block::new().style(theme.text().bg(theme.surface)).render(row, buffer);
        Span::styled(title.to_uppercase(), theme.accent()).render(title_place, buffer);
        Span::styled(fit(detail, detail_place.width), theme.dim()).render(detail_place, buffer);
    }
}
