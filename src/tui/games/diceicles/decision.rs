//! A decision on thin ice: the pot, and what banking or a crack would leave.

use ratatui::{
    layout::{Rect, Size},
    text::Line,
};

use crate::{
    rules::{Event, Position, Side, diceicles::Diceicles},
    tui::{
        painter::{Painter, fit, line, middle, take_top},
        playback::Playback,
        widgets::letters::{BOLD, Stencil},
    },
};

pub(super) fn draw(playback: &Playback, game: &Diceicles, painter: &mut Painter<'_>, area: Rect) {
    let potted = |event: &Event| match *event {
        Event::Potted { pot, .. } => Some(pot),
        _ => None,
    };
    let (Some(side), Some(pot)) = (game.mover(), playback.events().iter().rev().find_map(potted))
    else {
        return;
    };
    let (theme, totals) = (painter.theme, game.totals());
    let room = Size::new(area.width / 2, area.height.saturating_sub(6).min(11));
    let figure = Stencil::text(BOLD, &pot.to_string()).glowing(room, theme);
    let mut block = middle(area, area.width, figure.rows() + 6);
    painter.draw(take_top(&mut block, figure.rows()), &figure);
    painter.centre(take_top(&mut block, 2), line(format!("{pot} in the pot"), theme.accent()));
    for side in Side::BOTH {
        let name = fit(playback.names()[side], area.width.saturating_sub(12));
        painter.centre(
            take_top(&mut block, 1),
            theme.marked(side, format!("{name} has {}", totals[side])),
        );
    }
    take_top(&mut block, 1);
    painter.centre(block, Line::raw(format!("Banking makes it {}.", totals[side] + pot)));
}
