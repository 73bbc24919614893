//! How often each face came up, as bars between axes, with a line at what a fair die would give.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    widgets::Widget,
};

use crate::{
    play::{fairness::Instrument, narrate},
    rules::Side,
    tui::{Theme, columns, line, middle, widgets::Pixels},
};

/// The numbers of faces that may share a bar, where there are too many for one each.
const RANGES: [usize; 8] = [1, 2, 5, 10, 20, 25, 50, 100];

pub(super) struct FaceChart<'a> {
    pub(super) instrument: Instrument,
    /// The count of each face.
    pub(super) faces: &'a [u64],
    /// Whose colour the bars have.
    pub(super) side: Side,
    pub(super) theme: &'a Theme,
}

struct Bar {
    label: String,
    count: u64,
    expected: f64,
}

/// Turns counts into heights. A row is two pixels high.
#[derive(Clone, Copy)]
struct Scale {
    pixels_per_draw: f64,
    plot: Rect,
}

impl Scale {
    /// The largest scale at which every bar fits and the expected count is in the middle of a row,
    /// where its line is drawn. A bar then ends on the true side of the line.
    fn new(bars: &[Bar], plot: Rect) -> Self {
        let expected = bars.first().map_or(0.0, |bar| bar.expected);
        let tallest = bars.iter().map(|bar| bar.count as f64).fold(expected.max(1.0), f64::max);
        // The top row is kept for the tallest bar's count.
        let largest = f64::from(2 * (plot.height - 1)) / tallest;
        let pixels_per_draw = match (expected * largest) as u16 {
            0 => largest,
            pixels => f64::from((pixels - 1) | 1) / expected,
        };
        Self { pixels_per_draw, plot }
    }

    /// A face that came up at all has a bar.
    fn pixels(self, count: f64) -> u16 {
        let pixels = (count * self.pixels_per_draw).round() as u16;
        if count > 0.0 { pixels.max(1) } else { 0 }
    }

    /// The row in which a bar of this count ends.
    fn y(self, count: f64) -> u16 {
        self.plot.bottom() - self.pixels(count).div_ceil(2).min(self.plot.height)
    }
}

impl Widget for FaceChart<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        // No count has more digits than the total, and an expected count may have a decimal.
        let total: u64 = self.faces.iter().sum();
        let axis_width = columns(&total.to_string()).max(3) + 1;
        let [axis, right] = area.layout(&Layout::horizontal([Length(axis_width), Fill(1)]));
        let bars = self.bars(right.width);
        let Some(tallest) = bars.iter().map(|bar| bar.count).max() else { return };
        let pitch = right.width / bars.len() as u16;

        // Counts go over their bars. If they are too wide, they take turns in two rows below.
        let count_width = columns(&tallest.to_string());
        let count_rows = if (pitch..2 * pitch).contains(&count_width) { 2 } else { 0 };
        let [plot, _, labels, counts] =
            right.layout(&Layout::vertical([Fill(1), Length(1), Length(1), Length(count_rows)]));
        if plot.height < 2 {
            return;
        }
        let scale = Scale::new(&bars, plot);
        self.render_axes(&bars, scale, Rect { height: plot.height, ..axis }, buffer);

        let used = middle(plot, pitch * bars.len() as u16, plot.height);
        let mut free_from = area.x;
        for (index, bar) in (0..).zip(&bars) {
            let slot = Rect { x: used.x + index * pitch, width: pitch, ..plot };
            let column = middle(slot, pitch - (pitch / 4).max(1), slot.height);
            self.render_bar(bar, scale, slot, column, buffer);
            if count_width < 2 * pitch {
                let y = match count_rows {
                    0 => scale.y(bar.count as f64).saturating_sub(1).max(plot.y),
                    _ => counts.y + index % 2,
                };
                let count = bar.count.to_string();
                let place = centred_on(column, Rect { y, height: 1, ..area }, &count);
                line(count, self.theme.side(self.side).bold()).render(place, buffer);
            }
            // A label is left out if it would run into the one before.
            let place = centred_on(column, labels, &bar.label);
            if place.x >= free_from {
                line(&bar.label, self.theme.text()).render(place, buffer);
                free_from = place.right() + 1;
            }
        }
    }
}

/// The place in a row for text that is centred on a column, as nearly as the row allows.
fn centred_on(column: Rect, row: Rect, text: &str) -> Rect {
    let width = columns(text).min(row.width);
    let x = (2 * column.x + column.width).saturating_sub(width) / 2;
    Rect { x: x.max(row.x).min(row.right() - width), width, ..row }
}

impl FaceChart<'_> {
    /// A bar for each face, or for each range of faces. There are none if even those do not fit.
    fn bars(&self, width: u16) -> Vec<Bar> {
        let fits = |range: &usize| 2 * self.faces.len().div_ceil(*range) <= width.into();
        let Some(range) = RANGES.into_iter().find(fits) else { return Vec::new() };
        let expected_per_face = self.faces.iter().sum::<u64>() as f64 / self.faces.len() as f64;
        let bar = |(index, faces): (usize, &[u64])| Bar {
            label: self.label(index * range + 1, faces.len()),
            count: faces.iter().sum(),
            expected: expected_per_face * faces.len() as f64,
        };
        self.faces.chunks(range).enumerate().map(bar).collect()
    }

    /// Names the `count` faces that start at `first`.
    fn label(&self, first: usize, count: usize) -> String {
        match (self.instrument, Side::numbered(first as u8)) {
            (Instrument::Coin, Some(side)) => narrate::coin(side).to_owned(),
            _ if count == 1 => first.to_string(),
            _ => format!("{first}-{}", first + count - 1),
        }
    }

    /// Draws both axes. The upright one marks zero, the tallest bar and the expected count.
    fn render_axes(&self, bars: &[Bar], scale: Scale, axis: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let x = axis.right() - 1;
        for y in axis.y..axis.bottom() {
            buffer.set_string(x, y, "│", theme.line());
        }
        let room = usize::from(axis.width - 1);
        let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(0) as f64;
        let expected = bars.first().map_or(0.0, |bar| bar.expected);
        for count in [0.0, tallest, expected] {
            let decimals = if count.fract() > 0.0 && count < 9.95 { 1 } else { 0 };
            let y = scale.y(count);
            buffer.set_string(axis.x, y, format!("{count:>room$.decimals$}"), theme.dim());
            buffer.set_string(x, y, "┤", theme.line());
        }
        let baseline = format!("┼{}", "─".repeat(scale.plot.width.into()));
        buffer.set_string(x, axis.bottom(), baseline, theme.line());
    }

    /// Draws a bar in its column, in front of the expected line, which crosses the whole slot.
    fn render_bar(&self, bar: &Bar, scale: Scale, slot: Rect, column: Rect, buffer: &mut Buffer) {
        let dashes = "┄".repeat(slot.width.into());
        buffer.set_string(slot.x, scale.y(bar.expected), dashes, self.theme.dim());

        let height = 2 * column.height;
        let top = height.saturating_sub(scale.pixels(bar.count as f64));
        let colour = self.theme.colours.sides[self.side];
        Pixels::from_fn(column.width, height, |_, y| (y >= top).then_some(colour))
            .render(column, buffer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::widgets::testing::{drawn, theme};

    fn chart(faces: &[u64], width: u16, height: u16) -> Vec<String> {
        let instrument = Instrument::Die(faces.len() as u8);
        drawn(FaceChart { instrument, faces, side: Side::First, theme: &theme() }, width, height)
    }

    #[test]
    fn each_bar_has_its_count_and_ends_on_its_side_of_the_expected_line() {
        let expected = [
            "   │",
            "   │         6",
            "  6┤     3  ███",
            "  3┤┄┄┄┄▄▄▄┄███┄",
            "   │ 0  ███ ███",
            "  0┼────────────",
            "     1   2   3",
        ];
        assert_eq!(chart(&[0, 3, 6], 16, 7), expected);
    }

    #[test]
    fn counts_too_wide_for_their_bars_are_listed_below() {
        let text = chart(&[601, 602, 603, 604, 605, 606], 19, 10);
        assert_eq!(text[7..], ["      1 2 3 4 5 6", "     601 603 605", "       602 604 606"]);
    }

    #[test]
    fn any_die_can_be_charted_at_any_size() {
        for sides in [2, 6, 7, 33, 200] {
            for count in [0, 1, 1_000_000] {
                let mut faces = vec![count; sides];
                faces[0] += 1;
                for (width, height) in [(0, 0), (5, 3), (9, 4), (19, 9), (92, 30)] {
                    let text = chart(&faces, width, height).concat();
                    let has_room = height >= 9;
                    let has_chart = text.contains("0┼") && text.contains('█');
                    assert!(has_chart || !has_room, "{sides} sides in {width}x{height}:\n{text}");
                }
            }
        }
    }
}
