//! A player's win rate, game by game.

use ratatui::layout::Rect;

use crate::{
    play::narrate,
    tui::{painter::Painter, widgets::GameChart},
};

pub(super) fn draw(painter: &mut Painter<'_>, area: Rect, rates: &[f64]) {
    let Some(latest) = rates.last() else { return };
    let theme = painter.theme;
    let games = narrate::count(rates.len(), "game");
    let block = theme.panel(format!("Win rate so far: {:.0}% after {games}", 100.0 * latest));
    let inside = block.inner(area);
    painter.draw(area, block);
    painter.draw(inside, GameChart { values: rates, unit: "%", theme });
}
