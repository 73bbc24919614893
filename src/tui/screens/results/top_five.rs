//! The Top 5 after a game of DICEICLES.

use ratatui::layout::{HorizontalAlignment, Rect, Size};

use crate::{
    play::{Keyword, Session},
    store::Standing,
    tui::{
        geometry::middle,
        painter::{Painter, take_bottom, take_top},
        text::wrap,
        widgets::{
            chrome,
            letters::{BOLD, Stencil},
            ranking,
        },
    },
};

/// A short form that takes the log's place beside the winner.
pub(crate) fn beside(
    painter: &mut Painter<'_>,
    area: Rect,
    standing: &Standing,
    session: &Session,
) {
    painter.clear(area);
    let mut inside = painter.panel(area, "Top 5");
    let pitch = if inside.height >= 28 { 2 } else { 1 };
    let rows =
        inside.height.saturating_sub(standing.rows().count().max(3) as u16 * pitch + 3).min(20);
    if rows >= 6 {
        ranking::podium(painter, take_top(&mut inside, rows), &standing.top);
    }
    take_top(&mut inside, 1);
    list(painter, inside, standing, session, pitch);
}

pub(crate) fn page(
    painter: &mut Painter<'_>,
    area: Rect,
    standing: Option<&Standing>,
    session: &Session,
) {
    let (theme, rules) = (painter.theme, session.game().rules());
    let pitch = if area.height >= 28 { 2 } else { 1 };
    let height = 7 * pitch + 6;
    let space = Size::new(area.width / 2, area.height.saturating_sub(height + 1));
    let title = Stencil::text(BOLD, "TOP 5").glowing(space, theme);
    let mut block = middle(area, area.width.min(84), title.rows() + 1 + height);
    painter.draw(take_top(&mut block, title.rows() + 1), &title);
    let mut inside = painter.panel(block, format!("Top 5 · {}", rules.label()));
    let Some(standing) = standing else {
        let text = "This game has not been saved, so there is no leaderboard to show.";
        return chrome::placeholder(painter, inside, text);
    };
    take_top(&mut inside, 1);

    list(painter, inside, standing, session, pitch);
}

fn list(
    painter: &mut Painter<'_>,
    mut area: Rect,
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
    let note_rows = wrap(&note, area.width).len() as u16;
    painter.prose(
        take_bottom(&mut area, note_rows),
        &note,
        theme.dim(),
        HorizontalAlignment::Center,
    );
    if standing.top.is_empty() {
        painter.prose(area, "No scores yet.", theme.text(), HorizontalAlignment::Center);
        return;
    }
    let place = |entry| {
        let is_new = standing.own.as_ref() == Some(entry);
        let style = if is_new { theme.selected() } else { theme.text() };
        ranking::Place { entry, is_new, style, item: None }
    };
    let places: Vec<_> = standing.rows().map(place).collect();
    ranking::draw(painter, area, session.game().rules(), pitch, &places);
}
