//! The games in play: one of them live, who is playing whom, and any tournament's clock.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    widgets::{Block, Widget},
};

use crate::{
    play::{narrate, tournament::Bout},
    service::{Listing, Progress, RoomView},
    tui::{
        Painter, Target, Theme, columns, fit_name,
        geometry::in_columns,
        line,
        screens::served::{live_game::LiveGame, standings},
        short_name,
        widgets::{Placeholder, SMALL, Stencil},
    },
};

/// The least width of a pairing in the list, which is enough for two forenames.
const PAIRING_WIDTH: u16 = 15;

/// Oldest first, so that a new game does not move the others.
pub(super) fn in_play(room: &RoomView) -> Vec<&Listing> {
    let mut games: Vec<&Listing> = room.games().collect();
    games.sort_by_key(|game| game.id);
    games
}

pub(super) fn view(
    painter: &mut Painter<'_>,
    area: Rect,
    room: &RoomView,
    featured: Option<&LiveGame>,
) {
    let tournament = room.running();
    let side_width = if tournament.is_some() { (area.width * 3 / 10).clamp(24, 44) } else { 0 };
    let [left, side] = area.layout(&Layout::horizontal([Fill(1), Length(side_width)]));
    let games = in_play(room);
    let per_row = usize::from(left.width.saturating_sub(2) / (PAIRING_WIDTH + 2)).max(1);
    let wanted_rows = games.len().div_ceil(per_row).max(1) as u16 + 2;
    // The list keeps one height through a tournament, so that the board keeps one size.
    let list_rows =
        if tournament.is_some() { left.height / 3 } else { wanted_rows.min(left.height / 3) };
    let [board, list] = left.layout(&Layout::vertical([Fill(1), Length(list_rows)]));

    match featured {
        Some(game) => game.view(painter, board),
        None => no_game(painter.buffer, painter.theme, board, tournament.is_some()),
    }
    pairings(painter, list, &games, room);
    if let Some(tournament) = tournament {
        let clock_rows = if side.height >= 30 { 8 } else { 5 };
        let [clock_area, table] = side.layout(&Layout::vertical([Length(clock_rows), Fill(1)]));
        clock(painter.buffer, painter.theme, clock_area, tournament);
        standings::panel(painter, table, "Standings", tournament);
    }
}

fn no_game(buffer: &mut Buffer, theme: &Theme, area: Rect, is_in_tournament: bool) {
    let block = theme.panel("");
    let inside = block.inner(area);
    block.render(area, buffer);
    let text = if is_in_tournament {
        "The next game will be shown here."
    } else {
        "Any game that is played here will be shown. Press t to start a tournament."
    };
    Placeholder(text, theme.dim()).render(inside, buffer);
}

fn clock(buffer: &mut Buffer, theme: &Theme, area: Rect, tournament: &Progress) {
    let (title, style) = match tournament {
        Progress { is_paused: true, .. } => ("Paused", theme.alarm()),
        _ if tournament.time_left.is_zero() => ("Finish your games", theme.alarm()),
        _ => ("Time left", theme.line()),
    };
    let block = theme.panel(title).border_style(style);
    let inside = block.inner(area);
    block.render(area, buffer);
    let time = narrate::clock(tournament.countdown().unwrap_or_default());
    Stencil::text(SMALL, &time).glowing(inside.as_size(), theme).render(inside, buffer);
}

/// Draws who is playing whom, on the page that has the featured game, and under it the last result.
fn pairings(painter: &mut Painter<'_>, area: Rect, games: &[&Listing], room: &RoomView) {
    let theme = painter.theme;
    let block = theme.panel(format!("{} in play", narrate::count(games.len(), "game")));
    let inside = block.inner(area);
    painter.draw(area, block);
    let latest = room.running().and_then(|tournament| tournament.latest_result.as_ref());
    if let Some(result) = latest.and_then(|bout| result(bout, inside.width, room))
        && let Some(border) = area.inner(Margin::new(1, 0)).rows().next_back()
    {
        painter.draw(border, line(format!(" {result} "), theme.accent()).centered());
    }

    let featured = room.featured.as_ref().and_then(|table| table.game);
    let chosen = games.iter().position(|game| Some(game.id) == featured);
    let places = in_columns(inside, PAIRING_WIDTH, games.len());
    let first = chosen.unwrap_or(0) / places.len().max(1) * places.len();
    for ((index, game), place) in games.iter().enumerate().skip(first).zip(places) {
        painter.draw(place, line(pairing(game, place.width, room), theme.text()));
        if Some(index) == chosen {
            painter.draw(place, Block::new().style(theme.selected()));
        }
        painter.clickable(place, Target::Row(index));
    }
}

/// Such as "Ann v Bo", with short names where the whole ones do not fit.
fn pairing(game: &Listing, width: u16, room: &RoomView) -> String {
    let names = game.setup.names().0;
    let others = room.people.iter().map(|person| person.name.as_str());
    let longest = width.saturating_sub(3);
    let shortened = |most| names.map(|name| short_name(name, most, others.clone())).join(" v ");
    let mut forms = (longest / 2..=longest).rev().map(shortened);
    forms.find(|form| columns(form) <= width).unwrap_or_default()
}

fn result(bout: &Bout, width: u16, room: &RoomView) -> Option<String> {
    let winner = bout.winner?;
    let mark = bout.finish.mark();
    let name_width = width.saturating_sub(columns(&mark) + 8) / 2;
    let others = room.people.iter().map(|person| person.name.as_str());
    let [winner, loser] = [winner, winner.other()]
        .map(|side| fit_name(bout.people[side].as_str(), name_width, others.clone()));
    Some(format!("{winner} beat {loser}{mark}"))
}
