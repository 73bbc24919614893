//! The coin and the die of a game in which each turn has one of each.

use ratatui::layout::Rect;

use crate::{
    rules::{Event, Need, Side},
    tui::{
        painter::{Painter, middle, take_left, take_right},
        playback::Playback,
        widgets::{Coin, Die},
    },
};

/// Whose turn is on show, and what they rolled.
fn last_turn(playback: &Playback) -> Option<(Side, Option<u8>)> {
    playback.events().iter().rev().find_map(|event| match *event {
        Event::Rolled { side, spot: face, .. } | Event::RowRolled { side, row: face, .. } => {
            Some((side, Some(face)))
        }
        Event::Flipped { side } => Some((side, None)),
        _ => None,
    })
}

pub(super) fn draw(
    playback: &Playback,
    painter: &mut Painter<'_>,
    area: Rect,
    sides: u8,
    gap: u16,
) {
    let theme = painter.theme;
    let (spin, tumble) = match playback.rolling() {
        Some((Need::Coin, progress)) => (Some(progress), None),
        Some((Need::Die(_), progress)) => (None, Some((progress, playback.shown()))),
        _ => (None, None),
    };
    let (turn, rows) = (last_turn(playback).filter(|_| spin.is_none()), area.height);
    let (coin_width, die_width) = (2 * rows, Die::width(sides, rows));
    let mut both = middle(area, coin_width + gap + die_width, rows);

    let coin = Coin { face: turn.map(|(side, _)| side), spin, theme };
    painter.draw(take_left(&mut both, coin_width), coin);
    let colour = turn.map_or(theme.colours.line, |(side, _)| theme.colours.sides[side]);
    let face = turn.and_then(|(_, face)| face);
    painter.draw(take_right(&mut both, die_width), Die { sides, face, tumble, colour, theme });
}
