//! The live odds as a bar.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
    widgets::Widget,
};

use crate::{odds::Odds, rules::Side, tui::Theme};

/// A tug of war. The two sides differ in texture as well as colour.
pub(crate) struct OddsBar<'a> {
    pub(crate) odds: Odds,
    pub(crate) theme: &'a Theme,
}

impl Widget for OddsBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let width = usize::from(area.width);
        let mut first = (self.odds.win * width as f64).round() as usize;
        if !self.odds.certain {
            first = first.max(1).min(width.saturating_sub(1));
        }
        Line::from_iter([
            Span::styled("━".repeat(first), self.theme.side(Side::First)),
            Span::styled("─".repeat(width - first), self.theme.side(Side::Second)),
        ])
        .render(area, buffer);
    }
}
