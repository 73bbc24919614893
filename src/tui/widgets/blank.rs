//! ratatui's `Clear`, in the theme's colours.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    widgets::{Clear, Widget},
};
use unicode_width::UnicodeWidthStr;

use crate::tui::Theme;

/// Blanks an area, so that something can be drawn over what was there.
pub(crate) struct Blank<'a>(pub(crate) &'a Theme);

impl Widget for Blank<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self(theme) = self;
        Clear.render(area, buffer);
        buffer.set_style(area, theme.text().bg(theme.colours.background));

        // A wide character just to the left would hide the area's first column.
        let Some(left) = area.x.checked_sub(1) else { return };
        for y in area.top()..area.bottom() {
            if let Some(cell) = buffer.cell_mut((left, y))
                && cell.symbol().width() > 1
            {
                cell.set_char(' ');
            }
        }
    }
}
