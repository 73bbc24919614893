//! A player's win rate, game by game, as a line between axes.

use ratatui::layout::Rect;

use crate::{
    play::narrate,
    tui::{
        painter::{Painter, take_bottom, take_left},
        text::line,
        widgets::Pixels,
    },
};

pub(super) fn draw(painter: &mut Painter<'_>, area: Rect, rates: &[f64]) {
    let (theme, Some(now)) = (painter.theme, rates.last()) else { return };
    let mut area = painter.panel(
        area,
        format!(
            "Win rate so far: {:.0}%, over {}",
            100.0 * now,
            narrate::count(rates.len(), "game")
        ),
    );
    let mut below = take_bottom(&mut area, 1);
    let axis = take_left(&mut area, 6);
    take_left(&mut below, 6);
    if area.is_empty() {
        return;
    }
    painter.draw(below, line("game 1", theme.dim()));
    painter.draw(below, line(format!("game {}", rates.len()), theme.dim()).right_aligned());

    let (width, height) = (area.width, 2 * area.height);
    let level = |rate: f64| ((1.0 - rate) * f64::from(height - 1)).round() as u16;
    axis.rows().for_each(|row| painter.draw(row, line("     │", theme.line())));
    let step = if area.height >= 9 { 25 } else { 50 };
    for percent in (0..=100).step_by(step) {
        let y = area.y + level(f64::from(percent) / 100.0) / 2;
        painter.draw(Rect { y, height: 1, ..axis }, line(format!("{percent:>3}% ┤"), theme.dim()));
        painter.draw(Rect { y, height: 1, ..area }, line("┄".repeat(width.into()), theme.line()));
    }
    let at = |x: u16| {
        let place = f64::from(x) / f64::from(width.max(2) - 1) * (rates.len() - 1) as f64;
        let (from, to) = (rates[place as usize], rates[(place as usize + 1).min(rates.len() - 1)]);
        level(from + (to - from) * place.fract())
    };
    let pixels = Pixels::from_fn(width, height, |x, y| {
        let (before, here) = (at(x.saturating_sub(1)), at(x));
        (y == here || before.min(here) < y && y < before.max(here)).then_some(theme.colours.accent)
    });
    painter.draw(area, &pixels);
}
