//! An accuracy on its scale, from choosing at random to perfect play.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint::Length, Layout, Rect},
    style::Style,
    text::{Line, Span},
    widgets::Widget,
};

use crate::tui::{Theme, columns, line};

pub(crate) struct AccuracyScale<'a> {
    pub(crate) accuracy: u8,
    /// The player's accuracy over all their games, to point at below the bar.
    pub(crate) overall: Option<u8>,
    pub(crate) style: Style,
    pub(crate) theme: &'a Theme,
}

impl AccuracyScale<'_> {
    pub(crate) const ROWS: u16 = 3;
}

impl Widget for AccuracyScale<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { accuracy, overall, style, theme } = self;
        let [ends, bar, below] = area.layout(&Layout::vertical([Length(1); 3]));
        let [worst, best] =
            if area.width > 20 { ["0 random", "perfect 100"] } else { ["random", "perfect"] };
        line(worst, theme.dim()).render(ends, buffer);
        line(best, theme.dim()).right_aligned().render(ends, buffer);

        let column_of = |accuracy: u8| area.width * u16::from(accuracy) / 100;
        let filled = column_of(accuracy);
        let parts = [
            Span::styled("█".repeat(filled.into()), style),
            Span::styled("░".repeat((area.width - filled).into()), theme.line()),
        ];
        Line::from_iter(parts).render(bar, buffer);

        // The label goes to the left of its arrow in the right half, so that it stays in the area.
        if let Some(value) = overall {
            let arrow = column_of(value).min(area.width.saturating_sub(1));
            let text = if value < 50 {
                format!("↑ overall {value}")
            } else {
                format!("overall {value} ↑")
            };
            let width = columns(&text);
            let x = if value < 50 { arrow } else { (arrow + 1).saturating_sub(width) };
            let x = x.min(area.width.saturating_sub(width));
            let place = Rect { x: below.x + x, width, ..below }.intersection(below);
            line(text, theme.text()).render(place, buffer);
        }
    }
}
