//! All players in one table.

use ratatui::{layout::Rect, text::Span};

use crate::{
    play::statistics::Career,
    tui::{
        geometry::middle,
        list::Cursor,
        painter::Painter,
        widgets::{
            chrome,
            table::{self, Column, Entry},
        },
    },
};

pub(super) fn page(painter: &mut Painter<'_>, area: Rect, careers: &[Career], cursor: Cursor) {
    let theme = painter.theme;
    let block = theme.panel("Everyone, in all games");
    let inside = block.inner(area);
    painter.draw(area, block);

    let inside = middle(inside, 96, inside.height);
    let pitch = if usize::from(inside.height) > 2 * careers.len() + 2 { 2 } else { 1 };
    let window = cursor.window(careers.len(), inside.height - 1);
    chrome::scrollbar(painter, area, &window, careers.len());

    let bar_width = if inside.width < 64 { 0 } else { (inside.width - 54).min(30) };
    let [name, played, won, rate, skill] = Career::HEADINGS;
    let columns = [
        Column::rest(name),
        Column::right(played, 7),
        Column::right(won, 6),
        Column::right(rate, 10),
        Column::left("", bar_width + 3),
        Column::left(skill, 12),
    ];
    let entry = |index: usize| {
        let career = &careers[index];
        let [name, played, won, rate, skill] = career.summary();
        let bar = win_bar(career, bar_width);
        let style = if index == cursor.0 { theme.selected() } else { theme.text() };
        Entry {
            cells: [name, played, won, rate, bar, skill].map(Span::raw).into(),
            style,
            item: Some(index),
        }
    };
    table::draw(painter, inside, &columns, pitch, window.map(entry));
}

/// A bar that is filled as far as the player's share of wins.
fn win_bar(career: &Career, width: u16) -> String {
    let (games, wins) = career.tally(None);
    let filled = (u32::from(width) * wins / games.max(1)) as usize;
    let empty = usize::from(width) - filled;
    format!("  {}{}", "■".repeat(filled), "·".repeat(empty))
}
