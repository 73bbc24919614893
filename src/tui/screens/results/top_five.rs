//! The Top 5 after a game of DICEICLES.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::Text,
};

use crate::{
    data::Standing,
    play::{Keyword, Session},
    tui::{
        Painter, text,
        widgets::{Blank, ranking},
    },
};

/// Draws the Top 5, which takes the log's place beside the winner.
pub(crate) fn draw(painter: &mut Painter<'_>, area: Rect, standing: &Standing, session: &Session) {
    let block = painter.theme.panel(format!("Top 5 · {}", session.game().rules().label()));
    let inside = block.inner(area);
    let pitch = if inside.height >= 28 { 2 } else { 1 };
    let list_rows = standing.rows().count().max(3) as u16 * pitch + 3;
    let spare_rows = inside.height.saturating_sub(list_rows);
    let podium_rows = if spare_rows >= 6 && inside.width >= 24 { spare_rows.min(20) } else { 0 };
    let gap = if spare_rows > 0 { 1 } else { 0 };
    let [podium_area, _, list_area] =
        inside.layout(&Layout::vertical([Length(podium_rows), Length(gap), Fill(1)]));

    painter.draw(area, Blank(painter.theme));
    painter.draw(area, block);
    if podium_rows > 0 {
        painter.draw(podium_area, ranking::podium(&standing.top, painter.theme));
    }
    draw_list(painter, list_area, standing, session, pitch);
}

fn draw_list(
    painter: &mut Painter<'_>,
    area: Rect,
    standing: &Standing,
    session: &Session,
    pitch: u16,
) {
    let theme = painter.theme;
    let note = match session.unranked_because() {
        Some(reason) => {
            let note = format!("This game stays off the board: {reason}.");
            text::wrapped(&note, area.width, theme.dim())
        }
        None => Text::default(),
    };
    let [scores_area, note_area] =
        area.layout(&Layout::vertical([Fill(1), Length(text::rows(&note))]));
    painter.draw(note_area, note.centered());
    if standing.top.is_empty() {
        let message = text::wrapped("No scores yet.", area.width, theme.text());
        painter.draw(scores_area, message.centered());
        return;
    }
    let place = |entry| {
        let is_new = standing.own.as_ref() == Some(entry);
        let style = if is_new { theme.selected() } else { theme.text() };
        ranking::Place { entry, is_new, style, item: None }
    };
    let places: Vec<_> = standing.rows().map(place).collect();
    ranking::draw(painter, scores_area, session.game().rules(), pitch, &places);
}
