//! The first three places, on steps.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Flex, Layout, Rect, Size,
    },
    text::Text,
    widgets::Widget,
};

use super::{SMALL, Stencil, pixels::Pixels};
use crate::tui::{Theme, fit_name, line, middle, short_name, text, wrap_by_clause};

/// The widest that a step is for each name on it.
const WIDTH_FOR_A_NAME: u16 = 28;
/// The names leave the tallest step at least this many rows, so that each step has room for its digit.
const LEAST_ROWS: u16 = 5;

pub(crate) struct Step {
    pub(crate) rank: usize,
    /// Everyone who ties for the place. A step that nobody has reached has no names.
    pub(crate) names: Vec<String>,
    pub(crate) feat: String,
}

pub(crate) struct Podium<'a> {
    /// Up to three steps, best first.
    pub(crate) steps: Vec<Step>,
    pub(crate) theme: &'a Theme,
}

impl<'a> Podium<'a> {
    /// The first three steps. One that nobody has reached yet is still there.
    pub(crate) fn top_three(steps: impl Iterator<Item = Step>, theme: &'a Theme) -> Self {
        let vacant = |rank| Step { rank, names: Vec::new(), feat: String::new() };
        let mut steps: Vec<Step> = steps.take(3).collect();
        steps.extend((steps.len() + 1..=3).map(vacant));
        Self { steps, theme }
    }
}

impl Widget for Podium<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { steps, theme } = self;
        // The best stands in the middle, with the next on its left.
        let steps: Vec<&Step> =
            [1, 0, 2].into_iter().filter_map(|index| steps.get(index)).collect();
        let most_rows = area.height.saturating_sub(LEAST_ROWS + 1).max(1);
        // A step is wider for each column of names that it needs.
        let shares = steps.iter().map(|step| (step.names.len() as u16).div_ceil(most_rows).max(1));
        let share = (area.width.saturating_sub(2) / shares.clone().sum::<u16>().max(1))
            .min(WIDTH_FOR_A_NAME);
        let widths = shares.map(|shares| Length(shares * share));
        let columns = area.layout_vec(&Layout::horizontal(widths).flex(Flex::Center).spacing(1));

        let everyone: Vec<&str> =
            steps.iter().flat_map(|step| &step.names).map(String::as_str).collect();
        let names = |(step, column): (&&Step, &Rect)| {
            names(step, &everyone, Size::new(column.width, most_rows), theme)
        };
        let names: Vec<Text<'_>> = steps.iter().zip(&columns).map(names).collect();
        let name_rows = names.iter().map(text::rows).max().unwrap_or(0).max(1);
        let tallest = area.height.saturating_sub(name_rows + 1);
        for ((step, names), column) in steps.into_iter().zip(names).zip(columns) {
            draw_step(buffer, theme, column, step, names, tallest);
        }
    }
}

/// A name to a line if there is room. Otherwise the names run on, as forenames if need be.
fn names(step: &Step, everyone: &[&str], room: Size, theme: &Theme) -> Text<'static> {
    let others = everyone.iter().copied();
    let fitted = |name: &String| fit_name(name, room.width, others.clone()).into_owned();
    let one_to_a_line = step.names.iter().map(fitted).collect();
    let run_on = wrap_by_clause(&step.names.join(", "), room.width);
    let forenames: Vec<_> =
        step.names.iter().map(|name| short_name(name, 10, others.clone())).collect();
    let forenames = wrap_by_clause(&forenames.join(", "), room.width);
    let fits = |lines: &Vec<String>| lines.len() <= room.height.into();
    let lines = [one_to_a_line, run_on].into_iter().find(fits).unwrap_or(forenames);
    lines.into_iter().map(|names| line(names, theme.accent()).centered()).collect()
}

/// Draws a step with its rank cut out of it, and the names on top.
fn draw_step(
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    step: &Step,
    names: Text<'_>,
    tallest: u16,
) {
    let Step { rank, feat, .. } = step;
    let steps_down = (*rank).clamp(1, 3) as u16 - 1;
    let rows_per_step = (tallest / 5).max(1).min(tallest / 2);
    let rows = (tallest - steps_down * rows_per_step).max(1);
    let [_, name_area, feat_area, step_area] = area.layout(&Layout::vertical([
        Fill(1),
        Length(text::rows(&names)),
        Length(1),
        Length(rows),
    ]));

    let digit = Stencil::text(SMALL, &rank.to_string());
    let size = Size::new(area.width, 2 * rows);
    let scale = (tallest / 6).max(1);
    let colour =
        if step.names.is_empty() { theme.colours.line } else { theme.glow(2 * steps_down, 5) };
    let is_digit_cut = rows >= 3 && !theme.ascii;
    let block = Pixels::from_fn(size.width, size.height, |x, y| {
        let is_cut_out = is_digit_cut && digit.covers_centred(scale, size, x, y);
        (!is_cut_out).then_some(colour)
    });
    names.render(name_area, buffer);
    line(feat.as_str(), theme.text()).centered().render(feat_area, buffer);
    block.render(step_area, buffer);
    // A digit cannot be cut out of ASCII stand-ins, so it is written instead.
    if theme.ascii {
        line(format!("{rank:^5}"), theme.text().bold()).render(middle(step_area, 5, 1), buffer);
    }
}
