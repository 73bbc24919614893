//! A player's win rate, game by game, as a line between axes.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Color,
};

use crate::{
    play::narrate,
    tui::{painter::Painter, text::line, widgets::Pixels},
};

pub(super) fn draw(painter: &mut Painter<'_>, area: Rect, rates: &[f64]) {
    let Some(latest) = rates.last() else { return };
    let theme = painter.theme;
    let games = narrate::count(rates.len(), "game");
    let block = theme.panel(format!("Win rate so far: {:.0}%, over {games}", 100.0 * latest));
    let [chart, below] = block.inner(area).layout(&Layout::vertical([Fill(1), Length(1)]));
    let beside_axis = Layout::horizontal([Length(6), Fill(1)]);
    let [y_axis, plot] = chart.layout(&beside_axis);
    let [_, x_axis] = below.layout(&beside_axis);

    painter.draw(area, block);
    if plot.is_empty() {
        return;
    }
    painter.draw(x_axis, line("game 1", theme.dim()));
    painter.draw(x_axis, line(format!("game {}", rates.len()), theme.dim()).right_aligned());
    draw_grid(painter, y_axis, plot);
    painter.draw(plot, &curve(rates, plot, theme.colours.accent));
}

/// Draws the percentages on the axis, each with a dotted line across the plot.
fn draw_grid(painter: &mut Painter<'_>, axis: Rect, plot: Rect) {
    let theme = painter.theme;
    for row in axis.rows() {
        painter.draw(row, line("     │", theme.line()));
    }
    let step = if plot.height >= 9 { 25 } else { 50 };
    for percent in (0..=100).step_by(step) {
        let y = plot.y + pixel_row(f64::from(percent) / 100.0, plot) / 2;
        let dots = "┄".repeat(plot.width.into());
        painter.draw(Rect { y, height: 1, ..axis }, line(format!("{percent:>3}% ┤"), theme.dim()));
        painter.draw(Rect { y, height: 1, ..plot }, line(dots, theme.line()));
    }
}

/// The row of pixels at which a rate is plotted. A cell is two pixels high.
fn pixel_row(rate: f64, plot: Rect) -> u16 {
    ((1.0 - rate) * f64::from(2 * plot.height - 1)).round() as u16
}

fn curve(rates: &[f64], plot: Rect, colour: Color) -> Pixels {
    let last = rates.len() - 1;
    let row_at = |x: u16| {
        let game = f64::from(x) / f64::from(plot.width.max(2) - 1) * last as f64;
        let from = rates[game as usize];
        let to = rates[(game as usize + 1).min(last)];
        pixel_row(from + (to - from) * game.fract(), plot)
    };
    Pixels::from_fn(plot.width, 2 * plot.height, |x, y| {
        let before = row_at(x.saturating_sub(1));
        let here = row_at(x);
        let joins_them = before.min(here) < y && y < before.max(here);
        (y == here || joins_them).then_some(colour)
    })
}
