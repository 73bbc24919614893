//! The odds over a game, filled up or down from the 50% line.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::Line,
    widgets::Widget,
};

use super::pixels::Pixels;
use crate::{
    play::Names,
    rules::Side,
    tui::{Theme, fit_side, line, theme::mark},
};

pub(crate) struct OddsChart<'a> {
    /// The first player's chance at each step.
    pub(crate) shares: &'a [f64],
    /// A step to point at from below, and what to call it.
    pub(crate) pointer: Option<(usize, &'a str)>,
    pub(crate) theme: &'a Theme,
}

impl<'a> OddsChart<'a> {
    pub(crate) const fn of_odds(shares: &'a [f64], theme: &'a Theme) -> Self {
        Self { shares, pointer: None, theme }
    }

    pub(crate) fn legend(names: Names<'_>, width: u16, theme: &Theme) -> Line<'static> {
        let [first, second] = Side::BOTH
            .map(|side| theme.marked(side, fit_side(names, side, width.saturating_sub(40) / 2)));
        Line::from_iter([
            "Chance to win: ".into(),
            first,
            " above, ".into(),
            second,
            " below".into(),
        ])
    }
}

impl Widget for OddsChart<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let pointer_rows = if self.pointer.is_some() { 1 } else { 0 };
        // The plot has an odd number of rows, so that the middle one can carry the 50% line.
        let room = area.height.saturating_sub(pointer_rows);
        let plot_rows = if room % 2 == 1 { room } else { room.saturating_sub(1) };
        let [axis, right] = area.layout(&Layout::horizontal([Length(7), Fill(1)]));
        let [plot, below] = right.layout(&Layout::vertical([Length(plot_rows), Fill(1)]));
        if plot.is_empty() || self.shares.is_empty() {
            return;
        }
        self.render_scale(axis, plot, buffer);
        self.pixels(plot).render(plot, buffer);
        if let Some((step, label)) = self.pointer {
            self.pointer_line(step, label, plot.width).render(below, buffer);
        }
    }
}

impl OddsChart<'_> {
    /// Draws the labels on the axis, and the 50% line across the plot.
    fn render_scale(&self, axis: Rect, plot: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let row = |area: Rect, y: u16| Rect { y, height: 1, ..area };
        for (side, y) in [(Side::First, plot.y), (Side::Second, plot.bottom() - 1)] {
            line(format!("{} 100%", mark(side)), theme.side(side)).render(row(axis, y), buffer);
        }
        let middle = plot.y + plot.height / 2;
        line("   50%", theme.dim()).render(row(axis, middle), buffer);
        line("┄".repeat(plot.width.into()), theme.line()).render(row(plot, middle), buffer);
    }

    /// How many pixels a column reaches above the 50% line, or below it if negative. Where steps
    /// share a column, the most lopsided is shown, so no low point is lost.
    fn reach(&self, column: usize, plot: Rect) -> i32 {
        let first_step = |column: usize| column * self.shares.len() / usize::from(plot.width);
        let from = first_step(column);
        let to = first_step(column + 1).max(from + 1);
        let leads = self.shares[from..to].iter().map(|share| 2.0 * share - 1.0);
        let lead = leads.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
        (lead * f64::from(plot.height)).round() as i32
    }

    fn pixels(&self, plot: Rect) -> Pixels {
        let reaches: Vec<i32> = (0..plot.width).map(|x| self.reach(x.into(), plot)).collect();
        Pixels::from_fn(plot.width, 2 * plot.height, |x, y| {
            let above = i32::from(plot.height) - i32::from(y);
            let reach = reaches[usize::from(x)];
            let side = if above > 0 { Side::First } else { Side::Second };
            let is_filled = (1..=reach).contains(&above) || (reach + 1..=0).contains(&above);
            is_filled.then_some(self.theme.colours.sides[side])
        })
    }

    /// An arrow under a step, with its label on the left if it fits there.
    fn pointer_line(&self, step: usize, label: &str, width: u16) -> Line<'static> {
        let width = usize::from(width);
        let column = (step * width).div_ceil(self.shares.len()).min(width - 1);
        let text = match column.checked_sub(label.len() + 1) {
            Some(indent) => format!("{:indent$}{label} ↑", ""),
            None => format!("{:column$}↑ {label}", ""),
        };
        line(text, self.theme.accent())
    }
}
