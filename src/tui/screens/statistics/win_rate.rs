//! A player's win rate, game by game.

use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};

use crate::{
    play::narrate,
    tui::{Theme, widgets::GameChart},
};

pub(super) fn draw(buffer: &mut Buffer, theme: &Theme, area: Rect, rates: &[f64]) {
    let Some(latest) = rates.last() else { return };
    let games = narrate::count(rates.len(), "game");
    let block = theme.panel(format!("Win rate so far: {:.0}% after {games}", 100.0 * latest));
    let inside = block.inner(area);
    block.render(area, buffer);
    GameChart { values: rates, unit: "%", theme }.render(inside, buffer);
}
