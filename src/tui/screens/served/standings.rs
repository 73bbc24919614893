//! A tournament's standings.

use ratatui::{
    layout::{Constraint::Max, Flex, Layout, Rect},
    text::Span,
};

use crate::{
    play::{PlayerName, tournament::Entrant},
    service::Progress,
    tui::{
        Painter, Theme, middle,
        widgets::{
            Placeholder, Thumb,
            table::{self, Column, Entry},
        },
    },
};

/// The least width of a table, where several stand side by side.
const TABLE_WIDTH: u16 = 34;

/// Draws as many entrants as fit, for the host's screen.
pub(super) fn panel(painter: &mut Painter<'_>, area: Rect, title: &str, tournament: &Progress) {
    let block = painter.theme.panel(title);
    let inside = block.inner(area);
    painter.draw(area, block);
    let entrants = &tournament.standings;
    if entrants.is_empty() {
        return painter.draw(inside, Placeholder("No games yet.", painter.theme.dim()));
    }

    let most_tables = usize::from(inside.width / TABLE_WIDTH).max(1);
    let has_room_for_gaps = entrants.len() < most_tables * usize::from(inside.height / 2);
    let pitch = if has_room_for_gaps { 2 } else { 1 };
    // The headings take the first row.
    let most_rows = usize::from(inside.height.div_ceil(pitch).saturating_sub(1)).max(1);
    let tables = entrants.len().div_ceil(most_rows).min(most_tables);

    let shown = &entrants[..entrants.len().min(tables * most_rows)];
    let layout =
        Layout::horizontal(vec![Max(TABLE_WIDTH + 10); tables]).spacing(3).flex(Flex::Center);
    for (part, place) in shown.chunks(shown.len().div_ceil(tables)).zip(inside.layout_vec(&layout))
    {
        let entries: Vec<Entry<'_>> =
            part.iter().map(|entrant| entry(painter.theme, entrant, tournament, None)).collect();
        table::draw(painter, place, &columns(place.width), pitch, entries);
    }
}

/// How many entrants a guest's panel has room for, inside its border and under its headings.
pub(super) const fn rows_in_view(panel: Rect) -> u16 {
    panel.height.saturating_sub(3)
}

/// Draws a guest's standings from the entrant at `first`. Their own row is always among them: at
/// the top or the bottom if its place is out of view, and last if they have not played yet.
pub(super) fn own_panel(
    painter: &mut Painter<'_>,
    area: Rect,
    tournament: &Progress,
    me: &PlayerName,
    first: usize,
) {
    let theme = painter.theme;
    let title = if tournament.is_over { "Final standings" } else { "Standings so far" };
    let block = theme.panel(title);
    let inside = middle(block.inner(area), TABLE_WIDTH + 22, area.height);
    painter.draw(area, block);

    let entrants = &tournament.standings;
    let mut entries: Vec<Entry<'_>> =
        entrants.iter().map(|entrant| entry(theme, entrant, tournament, Some(me))).collect();
    let own = entrants.iter().position(|entrant| entrant.name == *me).unwrap_or(entrants.len());
    if own == entrants.len() {
        let cells = ["-", me.as_str(), "0", "0"].map(Span::raw).into();
        entries.push(Entry { cells, style: theme.selected(), item: None });
    }
    let total = entries.len();
    let count = total.min(rows_in_view(area).max(1).into());
    let first = first.min(total - count);
    let window = first..first + count;
    entries.swap(own, own.clamp(window.start, window.end - 1));

    painter.draw(area, Thumb { window: &window, total, theme });
    table::draw(painter, inside, &columns(inside.width), 1, entries.drain(window));
}

fn columns(width: u16) -> [Column; 4] {
    let [won, lost] = if width < 30 {
        [Column::right("W", 2), Column::right("L", 2)]
    } else {
        [Column::right("Won", 4), Column::right("Lost", 5)]
    };
    [Column::left("#", 4), Column::rest("Name").of_names(), won, lost]
}

fn entry<'a>(
    theme: &Theme,
    entrant: &'a Entrant,
    tournament: &Progress,
    me: Option<&PlayerName>,
) -> Entry<'a> {
    let latest = tournament.latest_result.as_ref().filter(|_| !tournament.is_over);
    let has_just_won = latest
        .is_some_and(|bout| bout.winner.is_some_and(|side| bout.people[side] == entrant.name));
    // Nobody has a place before they have won a game.
    let rank = match entrant {
        Entrant { won: 0, .. } | Entrant { rank: None, .. } => "-".to_owned(),
        Entrant { rank: Some(rank), .. } if has_just_won => format!("{rank}↑"),
        Entrant { rank: Some(rank), .. } => rank.to_string(),
    };
    // The host's screen has no viewer, and marks the top three instead.
    let is_marked = me.map_or(entrant.is_placed(), |me| *me == entrant.name);
    let style = match me {
        None if has_just_won => theme.selected(),
        Some(_) if is_marked => theme.selected(),
        _ if is_marked => theme.accent(),
        _ => theme.text(),
    };
    let cells = vec![
        rank.into(),
        entrant.name.as_str().into(),
        entrant.won.to_string().into(),
        entrant.lost.to_string().into(),
    ];
    Entry { cells, style, item: None }
}
