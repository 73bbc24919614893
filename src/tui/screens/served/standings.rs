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

/// As many as fit. Whoever is looking always sees their own row.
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
    let (theme, room) = (painter.theme, usize::from(area.height.div_ceil(pitch).saturating_sub(1)));
    let own = entrants.iter().skip(room).find(|entrant| Some(&entrant.name) == me);
    let shown = entrants.iter().take(room.saturating_sub(usize::from(own.is_some()))).chain(own);
    let entries = shown.map(|entrant| Entry {
        cells: vec![
            entrant.rank.to_string().into(),
            entrant.name.as_str().into(),
            entrant.won.to_string().into(),
            entrant.lost.to_string().into(),
        ],
        style: if Some(&entrant.name) == me || me.is_none() && entrant.rank <= 3 {
            theme.accent()
        } else {
            theme.text()
        },
        item: None,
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
