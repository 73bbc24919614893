//! The Top 5 after a game of DICEICLES.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect, Size,
};

use crate::{
    data::Standing,
    play::{Keyword, Session},
    tui::{
        Painter, middle, text,
        widgets::{BOLD, Blank, Placeholder, Stencil, ranking},
    },
};

/// Draws a short form of the Top 5, which takes the log's place beside the winner.
pub(crate) fn beside(
    painter: &mut Painter<'_>,
    area: Rect,
    standing: &Standing,
    session: &Session,
) {
    let block = painter.theme.panel("Top 5");
    let inside = block.inner(area);
    let pitch = if inside.height >= 28 { 2 } else { 1 };
    let list_rows = standing.rows().count().max(3) as u16 * pitch + 3;
    let spare_rows = inside.height.saturating_sub(list_rows);
    let podium_rows = if spare_rows >= 6 { spare_rows.min(20) } else { 0 };
    let [podium_area, _gap, list_area] =
        inside.layout(&Layout::vertical([Length(podium_rows), Length(1), Fill(1)]));

    painter.draw(area, Blank(painter.theme));
    painter.draw(area, block);
    if podium_rows > 0 {
        painter.draw(podium_area, ranking::podium(&standing.top, painter.theme));
    }
    draw_list(painter, list_area, standing, session, pitch);
}

pub(crate) fn page(
    painter: &mut Painter<'_>,
    area: Rect,
    standing: Option<&Standing>,
    session: &Session,
) {
    let theme = painter.theme;
    let pitch = if area.height >= 28 { 2 } else { 1 };
    let height = 7 * pitch + 6;
    let space = Size::new(area.width / 2, area.height.saturating_sub(height + 1));
    let title = Stencil::text(BOLD, "TOP 5").glowing(space, theme);
    let content = middle(area, area.width.min(84), title.rows() + 1 + height);
    let [title_area, panel] =
        content.layout(&Layout::vertical([Length(title.rows() + 1), Fill(1)]));
    let block = theme.panel(format!("Top 5 · {}", session.game().rules().label()));
    let inside = block.inner(panel);
    let [_gap, list_area] = inside.layout(&Layout::vertical([Length(1), Fill(1)]));

    painter.draw(title_area, &title);
    painter.draw(panel, block);
    let Some(standing) = standing else {
        let text = "This game has not been saved, so there is no leaderboard to show.";
        return painter.draw(inside, Placeholder(text, theme.dim()));
    };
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
    let note = match (&standing.own, session.unranked_because()) {
        (Some(own), _) => format!("This game ranks number {}.", own.rank),
        (None, Some(reason)) => format!("This game stays off the board: {reason}."),
        (None, None) => String::new(),
    };
    let note = text::wrapped(&note, area.width, theme.dim());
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
