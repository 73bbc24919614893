//! A block of colour to be tapped: a button, or a row of a list.

use ratatui::{buffer::Buffer, layout::Rect, style::Color, text::Line, widgets::Widget};

use crate::tui::{Painter, Target, theme::Ink};

/// It leaves a row's gap between itself and the next, unless it is only a row high.
pub(crate) struct ColourBlock(pub(crate) Color);

impl ColourBlock {
    /// The row in its middle, for its words.
    pub(crate) const fn text_row(area: Rect) -> Rect {
        Rect { y: area.y + area.height.saturating_sub(1) / 2, height: 1, ..area }
    }
}

impl Widget for ColourBlock {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        // An even height has a blank row below. An odd one has half a row above and below.
        let is_even = area.height.is_multiple_of(2);
        for position in area.positions() {
            let cell = &mut buffer[position];
            let is_first = position.y == area.top();
            let is_last = position.y == area.bottom() - 1;
            match (is_first, is_last) {
                (_, true) if is_even => cell,
                (true, false) if !is_even => cell.set_symbol("▄").set_fg(self.0),
                (false, true) => cell.set_symbol("▀").set_fg(self.0),
                _ => cell.set_symbol(" ").set_bg(self.0),
            };
        }
    }
}

/// Draws a button, which stands out if it is urgent.
pub(crate) fn button(
    painter: &mut Painter<'_>,
    area: Rect,
    label: &str,
    is_urgent: bool,
    target: Target,
) {
    let theme = painter.theme;
    let (colour, style) = if is_urgent {
        (theme.colours.accent, theme.selected().bg(theme.colours.background))
    } else {
        (theme.wash(Ink::Accent, 0.22), theme.accent())
    };
    painter.draw(area, ColourBlock(colour));
    painter.draw(ColourBlock::text_row(area), Line::styled(label, style).centered());
    painter.clickable(area, target);
}
