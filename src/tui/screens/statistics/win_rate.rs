//! A player's win rate, game by game.

use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};

use crate::{
    play::narrate,
    tui::{
        Theme,
        widgets::{EmptyState, GameChart},
    },
};

pub(super) fn draw(buffer: &mut Buffer, theme: &Theme, area: Rect, rates: &[f64]) {
    let Some(latest) = rates.last() else { return };
    let games = narrate::count(rates.len(), "game");
    if rates.len() < GameChart::FEWEST_GAMES {
        let heading = &format!("{games} so far");
        let text = &format!("A chart of the win rate begins at {} games.", GameChart::FEWEST_GAMES);
        return EmptyState { heading, text, theme }.render(area, buffer);
    }
    let block = theme.panel(format!("Win rate so far: {:.0}% after {games}", 100.0 * latest));
    let inside = block.inner(area);
    block.render(area, buffer);
    GameChart { values: rates, unit: "%", theme }.render(inside, buffer);
}
