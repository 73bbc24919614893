//! All players together: a table of them all, and which games they play.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::Span,
    widgets::Widget,
};

use crate::{
    play::{GameKind, Keyword, narrate, statistics::Career},
    tui::{
        Cursor, Painter, Theme, middle,
        text::share_bar,
        widgets::{
            Thumb,
            table::{self, Column, Entry},
        },
    },
};

const WIDEST_TABLE: u16 = 96;

pub(super) fn page(painter: &mut Painter<'_>, area: Rect, careers: &[Career], cursor: Cursor) {
    // The table has first call on the room. Its border and headings take three rows.
    let least_rows = u16::try_from(careers.len()).unwrap_or(u16::MAX).saturating_add(3);
    let games_rows = match area.height.saturating_sub(least_rows) {
        spare if spare < GameKind::ALL.len() as u16 + 2 => 0,
        spare => spare.min(area.height / 2),
    };
    let [table_area, games_area] = area.layout(&Layout::vertical([Fill(1), Length(games_rows)]));

    draw_players(painter, table_area, careers, cursor);
    draw_games(painter, games_area, careers);
}

/// Draws a panel, and returns the room for its contents.
fn draw_panel(buffer: &mut Buffer, theme: &Theme, area: Rect, title: &str) -> Rect {
    let block = theme.panel(title);
    let inside = block.inner(area);
    block.render(area, buffer);
    middle(inside, WIDEST_TABLE, inside.height)
}

fn draw_players(painter: &mut Painter<'_>, area: Rect, careers: &[Career], cursor: Cursor) {
    let theme = painter.theme;
    let inside = draw_panel(painter.buffer, theme, area, "Everyone, in all games");
    let pitch = if 2 * careers.len() < inside.height.into() { 2 } else { 1 };
    let window = cursor.window(careers.len(), inside.height.saturating_sub(1));
    painter.draw(area, Thumb { window: &window, total: careers.len(), theme });

    let bar_width = if inside.width < 72 { 0 } else { (inside.width - 62).min(30) };
    let [name, played, won, rate, accuracy, grade] = Career::HEADINGS;
    let columns = [
        Column::rest(name).of_names(),
        Column::right(played, 7),
        Column::right(won, 6),
        Column::right(rate, 10),
        Column::right("", bar_width + 2),
        Column::right(accuracy, 9),
        Column::right(grade, 10),
    ];
    let entry = |index: usize| {
        let career = &careers[index];
        let [name, played, won, rate, accuracy, grade] = career.summary();
        let (games, wins) = career.tally(None);
        let bar = share_bar(wins, games, bar_width);
        let style = if index == cursor.0 { theme.selected() } else { theme.text() };
        Entry {
            cells: [name, played, won, rate, bar, accuracy, grade].map(Span::raw).into(),
            style,
            item: Some(index),
        }
    };
    table::draw(painter, inside, &columns, pitch, window.map(entry));
}

/// Draws each game's share of all the finished games.
fn draw_games(painter: &mut Painter<'_>, area: Rect, careers: &[Career]) {
    let theme = painter.theme;
    // Each game is in the careers of both of its players.
    let finished = |kind| careers.iter().map(|career| career.tally(kind).0).sum::<u32>() / 2;
    let total = finished(None);
    let inside = draw_panel(
        painter.buffer,
        theme,
        area,
        &format!("{} finished", narrate::count(total, "game")),
    );

    let bar_width = inside.width.saturating_sub(28);
    let columns =
        [Column::rest("").of_names(), Column::right("", bar_width), Column::right("", 13)];
    let entries = GameKind::ALL.iter().map(|&kind| {
        let games = finished(Some(kind));
        let style = if games > 0 { theme.accent() } else { theme.line() };
        let cells = vec![
            Span::raw(kind.title()),
            Span::styled(share_bar(games, total, bar_width), style),
            Span::raw(narrate::count(games, "game")),
        ];
        Entry { cells, style: theme.text(), item: None }
    });
    let count = GameKind::ALL.len() as u16;
    let pitch = (inside.height / count).clamp(1, 3);
    let place = middle(inside, inside.width, (count - 1) * pitch + 1);
    table::draw(painter, place, &columns, pitch, entries);
}
