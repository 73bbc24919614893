//! All players together: who has won most, a table of them all, and which games they play.

use std::cmp::Reverse;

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
            Podium, Thumb,
            podium::Step,
            table::{self, Column, Entry},
        },
    },
};

/// The rows of the lowest podium whose steps all have their numbers, with its border.
const PODIUM_ROWS: u16 = 10;
const WIDEST_TABLE: u16 = 96;

pub(super) fn page(painter: &mut Painter<'_>, area: Rect, careers: &[Career], cursor: Cursor) {
    // The table's border and headings take three rows. The podium has whatever is left over.
    let wanted = u16::try_from(careers.len()).unwrap_or(u16::MAX).saturating_add(3);
    let below_podium = area.height.saturating_sub(PODIUM_ROWS.max(area.height / 3));
    let table_rows = wanted.min(below_podium);
    let games_rows = GameKind::ALL.len() as u16 + 2;
    let games_rows = if table_rows + games_rows <= below_podium { games_rows } else { 0 };
    let [podium_area, table_area, games_area] =
        area.layout(&Layout::vertical([Fill(1), Length(table_rows), Length(games_rows)]));

    draw_podium(painter.buffer, painter.theme, podium_area, careers);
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

/// Draws the three players with most wins. Equal wins share a rank.
fn draw_podium(buffer: &mut Buffer, theme: &Theme, area: Rect, careers: &[Career]) {
    let mut winners: Vec<(&str, u32)> =
        careers.iter().map(|career| (career.name.as_str(), career.tally(None).1)).collect();
    winners.retain(|&(_, wins)| wins > 0);
    winners.sort_by_key(|&(_, wins)| Reverse(wins));
    let steps = winners.iter().map(|&(name, wins)| {
        let ahead = winners.partition_point(|&(_, other)| other > wins);
        Step { rank: ahead + 1, names: vec![name.to_owned()], feat: narrate::count(wins, "win") }
    });
    let inside = draw_panel(buffer, theme, area, "Most wins");
    Podium::top_three(steps, theme).render(inside, buffer);
}

fn draw_players(painter: &mut Painter<'_>, area: Rect, careers: &[Career], cursor: Cursor) {
    let theme = painter.theme;
    let inside = draw_panel(painter.buffer, theme, area, "Everyone, in all games");
    let window = cursor.window(careers.len(), inside.height.saturating_sub(1));
    painter.draw(area, Thumb { window: &window, total: careers.len(), theme });

    let bar_width = if inside.width < 64 { 0 } else { (inside.width - 54).min(30) };
    let [name, played, won, rate, skill] = Career::HEADINGS;
    let columns = [
        Column::rest(name).of_names(),
        Column::right(played, 7),
        Column::right(won, 6),
        Column::right(rate, 10),
        Column::right("", bar_width + 2),
        Column::right(skill, 10),
    ];
    let entry = |index: usize| {
        let career = &careers[index];
        let [name, played, won, rate, skill] = career.summary();
        let (games, wins) = career.tally(None);
        let bar = share_bar(wins, games, bar_width);
        let style = if index == cursor.0 { theme.selected() } else { theme.text() };
        Entry {
            cells: [name, played, won, rate, bar, skill].map(Span::raw).into(),
            style,
            item: Some(index),
        }
    };
    table::draw(painter, inside, &columns, 1, window.map(entry));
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
    table::draw(painter, inside, &columns, 1, entries);
}
