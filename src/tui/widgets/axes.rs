//! A chart's two axes, with round numbers up the side.
//!
//! A line of box-drawing characters runs through the middle of its cells. Heights are therefore
//! measured from the middle of the axis's row, so that a bar stands on the line and ends at its tick.

use ratatui::{buffer::Buffer, layout::Rect, style::Color, widgets::Widget};

use super::Pixels;
use crate::tui::{Theme, columns, line};

/// The columns for a tick's number, and for the upright axis itself.
pub(super) const GUTTER: u16 = 5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Axes {
    /// The cells to the right of the upright axis. The last row is the level axis, at 0.
    pub(super) plot: Rect,
    /// What one tick is worth.
    step: u64,
    rows_to_a_step: u16,
}

impl Axes {
    /// The largest scale at which `tallest` leaves `spare_rows` above it. `area` has at least two rows.
    pub(super) fn new(area: Rect, tallest: f64, spare_rows: u16) -> Self {
        let plot = Rect { x: area.x + GUTTER, width: area.width.saturating_sub(GUTTER), ..area };
        let rows = (area.height - 1).saturating_sub(spare_rows).max(1);
        let closest = if rows < 4 { 1 } else { (rows / 6).max(2) };
        let widest = (rows / 2).max(closest + 1).min(rows);
        let at_spacing = |rows_to_a_step: u16| {
            let least_step = tallest * f64::from(rows_to_a_step) / f64::from(rows);
            let step = steps().find(|&step| step as f64 >= least_step).unwrap_or(u64::MAX);
            Self { plot, step, rows_to_a_step }
        };
        let larger = |a: Self, b: Self| if b.pixels(1.0) > a.pixels(1.0) { b } else { a };
        (closest + 1..=widest).map(at_spacing).fold(at_spacing(closest), larger)
    }

    /// A value's height above the level axis. A row is two pixels.
    pub(super) fn pixels(self, value: f64) -> f64 {
        value * f64::from(2 * self.rows_to_a_step) / self.step as f64
    }

    /// The height of the topmost pixel.
    pub(super) const fn top(self) -> u16 {
        2 * self.plot.height - 1
    }

    /// The row that has the pixel at this height, where the lowest pixel is at 1.
    pub(super) const fn row_of(self, height: u16) -> u16 {
        (self.plot.bottom() - 1).saturating_sub(height / 2)
    }

    /// Paints the plot. `colour` is given a column, and a pixel's height from 1.
    pub(super) fn paint(self, buffer: &mut Buffer, colour: impl Fn(usize, u16) -> Option<Color>) {
        let dot = |x: u16, y: u16| {
            let height = Some(self.top() - y).filter(|&height| height > 0)?;
            colour(x.into(), height)
        };
        Pixels::from_fn(self.plot.width, 2 * self.plot.height, dot).render(self.plot, buffer);
    }

    /// Draws both lines, and a tick with its label for each step that has one.
    pub(super) fn draw(
        self,
        buffer: &mut Buffer,
        theme: &Theme,
        label: impl Fn(u64) -> Option<String>,
    ) {
        let x = self.plot.x - 1;
        for rows_up in 0..self.plot.height {
            let y = self.plot.bottom() - 1 - rows_up;
            let value = u64::from(rows_up / self.rows_to_a_step).saturating_mul(self.step);
            let label = label(value).filter(|_| rows_up.is_multiple_of(self.rows_to_a_step));
            buffer.set_string(x, y, if label.is_some() { "┤" } else { "│" }, theme.line());
            let place = Rect::new(self.plot.x - GUTTER, y, GUTTER - 1, 1);
            line(label.unwrap_or_default(), theme.dim()).right_aligned().render(place, buffer);
        }
        let level = format!("┼{}", "─".repeat(self.plot.width.into()));
        buffer.set_string(x, self.plot.bottom() - 1, level, theme.line());
    }
}

/// Names an axis, or a row under one, at the start of a row that has no line in it.
pub(super) fn write_name(name: &str, row: Rect, theme: &Theme, buffer: &mut Buffer) {
    let width = columns(name).max(GUTTER - 1);
    line(name, theme.dim()).right_aligned().render(Rect { width, height: 1, ..row }, buffer);
}

/// What a tick may be worth. With 3 and 4 among them, the tallest value is never far below the top.
fn steps() -> impl Iterator<Item = u64> {
    (0..19).flat_map(|power| (1..=5).map(move |digit| digit * 10_u64.pow(power)))
}

/// 1, 2, 5, 10, 20, 50 and so on.
pub(super) fn round_numbers() -> impl Iterator<Item = u64> {
    (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)))
}

/// A number in a few characters, such as "1500", "25K" or "1.5M". A round one has at most four.
pub(crate) fn compact(number: u64) -> String {
    let units = [(1e12_f64, "T"), (1e9, "B"), (1e6, "M"), (1e3, "K")];
    let unit = units.into_iter().find(|&(size, _)| number as f64 >= size.max(1e4));
    let Some((size, letter)) = unit else { return number.to_string() };
    let tenths = (number as f64 / (size / 10.0)) as u64;
    match (tenths / 10, tenths % 10) {
        (whole @ 100.., _) | (whole, 0) => format!("{whole}{letter}"),
        (whole, tenth) => format!("{whole}.{tenth}{letter}"),
    }
}

/// The place in a row for text that is centred on some columns, as nearly as the row allows.
pub(super) fn centred_on(target: Rect, row: Rect, text: &str) -> Rect {
    let width = columns(text).min(row.width);
    let x = (2 * target.x + target.width + 1).saturating_sub(width) / 2;
    Rect { x: x.max(row.x).min(row.right() - width), width, ..row }
}
