//! A short message in the middle of an area that would otherwise be empty.

use ratatui::{buffer::Buffer, layout::Rect, style::Style, widgets::Widget};

use crate::tui::{middle, rows, wrapped};

const WIDEST: u16 = 60;

pub(crate) struct Placeholder<'a>(pub(crate) &'a str, pub(crate) Style);

impl Widget for Placeholder<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self(text, style) = self;
        let width = area.width.min(WIDEST);
        let text = wrapped(text, width, style).centered();
        let place = middle(area, width, rows(&text));
        text.render(place, buffer);
    }
}
