//! How often each outcome came up, as bars between axes, with a mark at what the theory expects.

mod labels;
mod slots;

use std::ops::Range;

use ratatui::{buffer::Buffer, layout::Rect, style::Style, text::Line, widgets::Widget};

use self::slots::Slot;
use super::axes::{Axes, GUTTER, centred_on, compact, write_name};
use crate::{
    rules::Side,
    tui::{Theme, animation::ease_out, columns, line, theme::Ink},
};

pub(crate) use slots::outcomes_to_a_bar;

/// The scale always reaches this count, so that a first trial is a short bar that can grow.
const LEAST_TALLEST: f64 = 5.0;
/// A bar that is within this many pixels of its mark is drawn level with it. Rounding could
/// otherwise part the two by a whole pixel, even after a billion trials.
const NEAR_MARK: f64 = 0.1;

/// One outcome's part in the chart.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) value: i16,
    pub(crate) label: String,
    pub(crate) count: f64,
    /// The count that the bar is growing to. The scale is made for this.
    pub(crate) final_count: f64,
    /// Its probability, if the theory is on show.
    pub(crate) chance: Option<f64>,
    /// The same as a fraction, which is written over its mark if there is room.
    pub(crate) fraction: Option<String>,
    pub(crate) is_picked: bool,
    pub(crate) predictions: u64,
}

/// How the row under the labels shows predictions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Predictions {
    NoRow,
    Star,
    Counts,
}

/// Outcomes that outnumber the columns share bars. Nothing is drawn in fewer than four rows.
pub(crate) struct BarChart<'a> {
    pub(crate) outcomes: &'a [Outcome],
    /// What follows the name of the upright axis, in the top row.
    pub(crate) caption: Line<'a>,
    /// The name of the level axis, of at most five letters.
    pub(crate) outcome_name: &'a str,
    /// The name of the upright axis, of at most five letters.
    pub(crate) count_name: &'a str,
    /// Whose colour the bars have.
    pub(crate) side: Side,
    /// How far the theory's marks have dropped into place, from 0 to 1.
    pub(crate) reveal: f32,
    /// The place of the outcome to point at.
    pub(crate) cursor: Option<usize>,
    pub(crate) predictions: Predictions,
    /// Whether each bar's whole column is shown, as something to pick.
    pub(crate) shows_columns: bool,
    pub(crate) theme: &'a Theme,
}

/// One or more outcomes, where they are drawn.
struct Bar<'a> {
    slot: Slot,
    outcomes: &'a [Outcome],
}

impl Bar<'_> {
    fn sum(&self, figure: impl Fn(&Outcome) -> f64) -> f64 {
        self.outcomes.iter().map(figure).sum()
    }

    fn chance(&self) -> Option<f64> {
        self.outcomes.iter().map(|outcome| outcome.chance).sum()
    }

    fn is_picked(&self) -> bool {
        self.outcomes.iter().any(|outcome| outcome.is_picked)
    }
}

/// A bar's heights in pixels.
#[derive(Clone, Copy)]
struct Heights {
    bar: u16,
    mark: Option<u16>,
}

impl<'a> BarChart<'a> {
    pub(crate) fn new(
        outcomes: &'a [Outcome],
        outcome_name: &'a str,
        side: Side,
        theme: &'a Theme,
    ) -> Self {
        Self {
            outcomes,
            caption: Line::default(),
            outcome_name,
            count_name: "times",
            side,
            reveal: 1.0,
            cursor: None,
            predictions: Predictions::NoRow,
            shows_columns: false,
            theme,
        }
    }

    pub(crate) const fn caption_width(area: Rect) -> u16 {
        area.width.saturating_sub(GUTTER + 2)
    }

    /// Each bar's columns from top to bottom, with the places of its outcomes.
    pub(crate) fn columns(&self, area: Rect) -> impl Iterator<Item = (Rect, Range<usize>)> + use<> {
        slots::lay_out(self.outcomes.len(), area).into_iter().map(|slot| (slot.whole, slot.places))
    }

    fn total(&self, figure: impl Fn(&Outcome) -> f64) -> f64 {
        self.outcomes.iter().map(figure).sum()
    }

    /// With no trials to scale it by, the theory is shown in percent.
    fn is_in_percent(&self) -> bool {
        let has_theory = self.outcomes.iter().any(|outcome| outcome.chance.is_some());
        has_theory && self.total(|outcome| outcome.final_count) == 0.0
    }

    fn tallest(&self, bars: &[Bar<'_>]) -> f64 {
        let trials = if self.is_in_percent() { 100.0 } else { self.total(|one| one.final_count) };
        let reach = |bar: &Bar<'_>| {
            bar.sum(|outcome| outcome.final_count).max(bar.chance().unwrap_or(0.0) * trials)
        };
        bars.iter().map(reach).fold(LEAST_TALLEST, f64::max)
    }

    fn heights(&self, bars: &[Bar<'_>], axes: Axes) -> Vec<Heights> {
        let trials = if self.is_in_percent() { 100.0 } else { self.total(|one| one.count) };
        let heights = |(nth, bar): (usize, &Bar<'_>)| {
            let count = bar.sum(|outcome| outcome.count);
            let pixels = axes.pixels(count);
            let expected = bar.chance().map(|chance| axes.pixels(chance * trials));
            let pixels =
                expected.filter(|mark| (mark - pixels).abs() < NEAR_MARK).unwrap_or(pixels);
            // The marks drop one after another, from the left.
            let fallen = 2.0 * self.reveal - nth as f32 / bars.len() as f32;
            let left_to_fall = f64::from(1.0 - ease_out(fallen.min(1.0)));
            let falling = |mark: f64| mark + left_to_fall * (f64::from(axes.top()) - mark);
            let mark = expected.filter(|_| fallen > 0.0).map(falling);
            // An outcome that has come up at all has a bar, and its mark is then not lost below that.
            let least = u16::from(count >= 0.5);
            let whole = |pixels: f64| (pixels.round() as u16).max(least);
            Heights { bar: whole(pixels), mark: mark.map(whole) }
        };
        bars.iter().enumerate().map(heights).collect()
    }

    fn paint(&self, bars: &[Bar<'_>], heights: &[Heights], axes: Axes, buffer: &mut Buffer) {
        let theme = self.theme;
        let full = theme.colours.sides[self.side];
        let fades = theme.has_shades() && bars.iter().any(Bar::is_picked);
        let faded = if fades { theme.wash(Ink::Side(self.side), 0.5) } else { full };
        let mut by_column = vec![None; axes.plot.width.into()];
        for (bar, &heights) in bars.iter().zip(heights) {
            let colour = if bar.is_picked() { full } else { faded };
            for x in bar.slot.whole.left()..bar.slot.whole.right() {
                let is_in_bar = (bar.slot.bar.left()..bar.slot.bar.right()).contains(&x);
                by_column[usize::from(x - axes.plot.x)] =
                    Some((heights, is_in_bar.then_some(colour)));
            }
        }
        // With no trials, each mark has a dim bar of its own to stand on.
        let is_theory_alone = self.is_in_percent() && self.reveal >= 1.0;
        axes.paint(buffer, |column, height| {
            let (heights, colour) = by_column[column]?;
            let is_under_mark = is_theory_alone && heights.mark.is_some_and(|mark| height < mark);
            let bar = match colour {
                Some(_) if is_under_mark => Some(theme.colours.line),
                _ => colour.filter(|_| height <= heights.bar),
            };
            // Without shades a mark also crosses the gap, and without colours it is a slit in a bar.
            let has_mark = colour.is_some() || !theme.has_shades();
            if !has_mark || heights.mark != Some(height) {
                return bar;
            }
            Some(theme.colours.text).filter(|&mark| Some(mark) != bar)
        });
    }

    fn shade_columns(&self, bars: &[Bar<'_>], axes: Axes, buffer: &mut Buffer) {
        let theme = self.theme;
        for bar in bars {
            let column = Rect { y: axes.plot.y, height: axes.plot.height - 1, ..bar.slot.bar };
            if self.has_cursor(bar) {
                buffer.set_style(column, Style::new().bg(theme.wash(Ink::Accent, 0.22)));
            } else if self.shows_columns {
                buffer.set_style(column, Style::new().bg(theme.surface));
            }
        }
    }

    fn has_cursor(&self, bar: &Bar<'_>) -> bool {
        self.cursor.is_some_and(|place| bar.slot.places.contains(&place))
    }

    /// Over each bar goes its fraction once that has been revealed, or else its count. Either all
    /// of them have room, or none is written. Bars that touch have none.
    fn write_figures(
        &self,
        bars: &[Bar<'_>],
        heights: &[Heights],
        axes: Axes,
        buffer: &mut Buffer,
    ) {
        let fraction = |bar: &Bar<'_>| match bar.outcomes {
            [only] => only.fraction.clone(),
            _ => None,
        };
        let count = |bar: &Bar<'_>| match bar.sum(|outcome| outcome.count).round() as u64 {
            0 => String::new(),
            count => compact(count),
        };
        let all_fit = |figures: &Vec<String>| {
            bars.iter().zip(figures).all(|(bar, figure)| columns(figure).max(2) <= bar.slot.pitch)
        };
        let fractions = bars.iter().map(fraction).collect::<Option<Vec<_>>>().filter(all_fit);
        let are_fractions = fractions.is_some();
        let style =
            if are_fractions { self.theme.text().bold() } else { self.theme.side(self.side) };
        let counts = || Some(bars.iter().map(count).collect()).filter(all_fit);
        let Some(figures) = fractions.or_else(counts) else { return };

        let mut last = Rect::default();
        for ((bar, heights), figure) in bars.iter().zip(heights).zip(figures) {
            let over_bar = axes.row_of(heights.bar).saturating_sub(1);
            let mark_row = heights.mark.map(|mark| axes.row_of(mark));
            // A count stays with its bar, unless the mark is in the way. A fraction goes over both.
            let y = match mark_row {
                Some(row) if row == over_bar || (are_fractions && row < over_bar) => {
                    row.saturating_sub(1)
                }
                _ => over_bar,
            };
            let mut place =
                centred_on(bar.slot.bar, Rect { y, height: 1, ..bar.slot.whole }, &figure);
            // Two figures that touched would read as one.
            if place.y == last.y && place.x == last.right() {
                place.y = place.y.saturating_sub(1);
            }
            if place.y >= axes.plot.y && !figure.is_empty() {
                line(figure, style).render(place, buffer);
                last = place;
            }
        }
    }

    fn write_caption(&self, bars: &[Bar<'_>], row: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let name = if self.is_in_percent() { "%" } else { self.count_name };
        write_name(name, row, theme, buffer);
        let beside = Rect { x: row.x + GUTTER + 2, width: Self::caption_width(row), ..row };
        (&self.caption).render(beside, buffer);
        if let Some(shared @ 2..) = bars.first().map(|bar| bar.outcomes.len()) {
            let below = Rect { y: beside.y + 1, ..beside };
            line(format!("{shared} to a bar"), theme.dim()).right_aligned().render(below, buffer);
        }
    }
}

impl Widget for &BarChart<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        let slots = slots::lay_out(self.outcomes.len(), area).into_iter();
        let bar = |slot: Slot| Bar { outcomes: &self.outcomes[slot.places.clone()], slot };
        let bars: Vec<Bar<'_>> = slots.map(bar).collect();
        let label_rows = labels::rows(&bars);
        let prediction_rows = u16::from(self.predictions != Predictions::NoRow);
        let plot_rows = area.height.saturating_sub(1 + label_rows + prediction_rows);
        if bars.is_empty() || plot_rows < 2 {
            return;
        }
        let frame = Rect { y: area.y + 1, height: plot_rows, ..area };
        let axes = Axes::new(frame, self.tallest(&bars), (plot_rows > 4).into());
        let heights = self.heights(&bars, axes);

        self.write_caption(&bars, Rect { height: 1, ..area }, buffer);
        axes.draw(buffer, self.theme, |count| Some(compact(count)));
        write_name(self.outcome_name, Rect { y: frame.bottom(), ..area }, self.theme, buffer);
        self.shade_columns(&bars, axes, buffer);
        self.paint(&bars, &heights, axes, buffer);
        if self.reveal >= 1.0 {
            self.write_figures(&bars, &heights, axes, buffer);
        }
        if let Some(bar) = bars.iter().find(|bar| self.has_cursor(bar)) {
            let place = centred_on(bar.slot.bar, Rect { height: 1, ..axes.plot }, "▼");
            if buffer[place.as_position()].symbol() == " " {
                line("▼", self.theme.accent()).render(place, buffer);
            }
        }
        let below = Rect { y: frame.bottom(), height: label_rows, ..axes.plot };
        labels::write(&bars, below, self.side, self.theme, buffer);
        let last_row = Rect { y: below.bottom(), height: prediction_rows, ..area };
        labels::write_predictions(&bars, self.predictions, last_row, self.theme, buffer);
    }
}

#[cfg(test)]
mod tests;
