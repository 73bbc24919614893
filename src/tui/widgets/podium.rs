//! The first three, on steps.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Flex, Layout, Rect, Size,
};

use super::{
    letters::{SMALL, Stencil},
    pixels::Pixels,
};
use crate::tui::{
    geometry::middle,
    painter::Painter,
    text::{fit, line},
};

pub(crate) struct Winner<'a> {
    pub(crate) rank: usize,
    pub(crate) name: &'a str,
    pub(crate) feat: String,
}

pub(crate) fn draw<'a>(
    painter: &mut Painter<'_>,
    area: Rect,
    winners: impl Iterator<Item = Winner<'a>>,
) {
    let width = (area.width.saturating_sub(2) / 3).min(28);
    let [second, first, third] =
        area.layout(&Layout::horizontal([Length(width); 3]).flex(Flex::Center).spacing(1));
    // A step that nobody has reached yet is still there.
    let vacant = |rank| Winner { rank, name: "", feat: String::new() };
    let mut winners: Vec<Winner<'_>> = winners.take(3).collect();
    winners.extend((winners.len() + 1..=3).map(vacant));
    for (winner, column) in winners.into_iter().zip([first, second, third]) {
        draw_step(painter, column, winner);
    }
}

/// Draws a step with its rank cut out of it, and the winner on top.
fn draw_step(painter: &mut Painter<'_>, area: Rect, winner: Winner<'_>) {
    let theme = painter.theme;
    let Winner { rank, name, feat } = winner;
    let tallest = area.height.saturating_sub(2);
    let steps_down = rank.clamp(1, 3) as u16 - 1;
    let rows_per_step = (tallest / 5).max(1).min(tallest / 2);
    let rows = (tallest - steps_down * rows_per_step).max(1);
    let [_, name_area, feat_area, step_area] =
        area.layout(&Layout::vertical([Fill(1), Length(1), Length(1), Length(rows)]));

    let digit = Stencil::text(SMALL, &rank.to_string());
    let size = Size::new(area.width, 2 * rows);
    let scale = (tallest / 6).max(1);
    let colour = if name.is_empty() { theme.colours.line } else { theme.glow(2 * steps_down, 5) };
    let step = Pixels::from_fn(size.width, size.height, |x, y| {
        let is_cut_out = rows >= 3 && !theme.ascii && digit.covers_centred(scale, size, x, y);
        (!is_cut_out).then_some(colour)
    });
    painter.draw(name_area, line(fit(name, area.width), theme.accent()).centered());
    painter.draw(feat_area, line(feat, theme.text()).centered());
    painter.draw(step_area, &step);
    // A digit cut out of ASCII stand-ins cannot be read, so it is written instead.
    if theme.ascii {
        painter.draw(middle(step_area, 5, 1), line(format!("{rank:^5}"), theme.text().bold()));
    }
}
