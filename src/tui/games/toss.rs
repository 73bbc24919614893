//! The coin and the die of a game in which each turn has one of each.

use ratatui::layout::Rect;

use crate::{
    rules::{Event, Need, Side},
    tui::{
        game_model::GameModel,
        geometry::middle,
        painter::{Painter, take_left, take_right},
        widgets::{Coin, Die},
    },
};

/// Whose turn is on show, and what they rolled.
fn last_turn(model: &GameModel) -> Option<(Side, Option<u8>)> {
    model.log.events.iter().rev().find_map(|event| match *event {
        Event::Rolled { side, spot: face, .. } | Event::RowRolled { side, row: face, .. } => {
            Some((side, Some(face)))
        }
        Event::Flipped { side } => Some((side, None)),
        _ => None,
    })
}

fn spin(model: &GameModel) -> Option<f32> {
    model.rolling().filter(|(need, _)| *need == Need::Coin).map(|(_, progress)| progress)
}

pub(super) fn draw(model: &GameModel, painter: &mut Painter<'_>, area: Rect, sides: u8, gap: u16) {
    let (coin_width, die_width) = (2 * area.height, Die::width(sides, area.height));
    let mut both = middle(area, coin_width + gap + die_width, area.height);
    let coin = Coin {
        face: last_turn(model).map(|(side, _)| side),
        spin: spin(model),
        theme: painter.theme,
    };
    painter.draw(take_left(&mut both, coin_width), coin);
    draw_die(model, painter, take_right(&mut both, die_width), sides);
}

/// It wears the colour of whoever the coin picked, so it can stand alone.
pub(super) fn draw_die(model: &GameModel, painter: &mut Painter<'_>, area: Rect, sides: u8) {
    let (theme, turn) = (painter.theme, last_turn(model).filter(|_| spin(model).is_none()));
    let tumble = model
        .rolling()
        .filter(|(need, _)| matches!(need, Need::Die(_)))
        .map(|(_, progress)| (progress, model.board.steps));
    let colour = turn.map_or(theme.colours.line, |(side, _)| theme.colours.sides[side]);
    if !area.is_empty() {
        painter.draw(
            area,
            Die { sides, face: turn.and_then(|(_, face)| face), tumble, colour, theme },
        );
    }
}
