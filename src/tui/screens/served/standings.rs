//! A tournament's standings, as a table and as a podium.

use ratatui::layout::Rect;

use crate::{
    play::{PlayerName, narrate, tournament::Entrant},
    tui::{
        painter::Painter,
        widgets::{
            chrome,
            podium::{self, Winner},
            table::{self, Column, Entry},
        },
    },
};

/// Draws as many entrants as fit. The viewer, `me`, always sees their own row.
pub(super) fn table(
    painter: &mut Painter<'_>,
    area: Rect,
    entrants: &[Entrant],
    me: Option<&PlayerName>,
    pitch: u16,
) {
    if entrants.is_empty() {
        return chrome::placeholder(painter, area, "No games yet.");
    }
    let theme = painter.theme;
    // The headings take the first row.
    let room = usize::from(area.height.div_ceil(pitch).saturating_sub(1));
    let is_me = |entrant: &Entrant| Some(&entrant.name) == me;
    let mut shown: Vec<&Entrant> = entrants.iter().take(room).collect();
    if let Some(own) = entrants.iter().skip(room).find(|entrant| is_me(entrant)) {
        shown.pop();
        shown.push(own);
    }
    let entries = shown.into_iter().map(|entrant| {
        // The host's screen has no viewer, and marks the top three instead.
        let is_marked = if me.is_some() { is_me(entrant) } else { entrant.rank <= 3 };
        let cells = vec![
            entrant.rank.to_string().into(),
            entrant.name.as_str().into(),
            entrant.won.to_string().into(),
            entrant.lost.to_string().into(),
        ];
        let style = if is_marked { theme.accent() } else { theme.text() };
        Entry { cells, style, item: None }
    });
    let columns = [
        Column::left("#", 4),
        Column::rest("Name"),
        Column::right("Won", 4),
        Column::right("Lost", 5),
    ];
    table::draw(painter, area, &columns, pitch, entries);
}

pub(super) fn podium(painter: &mut Painter<'_>, area: Rect, entrants: &[Entrant]) {
    let winners = entrants.iter().map(|entrant| Winner {
        rank: entrant.rank,
        name: entrant.name.as_str(),
        feat: narrate::count(entrant.won, "win"),
    });
    podium::draw(painter, area, winners);
}
