//! The coin and the die of a game in which each turn has one of each.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length, Max},
        Layout, Rect,
    },
    widgets::Widget,
};

use super::GameModel;
use crate::{
    rules::{Event, Need, Side},
    tui::{
        Theme, middle,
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

/// How far through its spin the coin is, while it is in the air.
fn spin(model: &GameModel) -> Option<f32> {
    model.rolling().filter(|(need, _)| *need == Need::Coin).map(|(_, progress)| progress)
}

pub(super) fn draw(
    model: &GameModel,
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    sides: u8,
    gap: u16,
) {
    let coin_width = 2 * area.height;
    let die_width = Die::width(sides, area.height);
    let both = middle(area, coin_width + gap + die_width, area.height);
    // In a narrow area the gap shrinks first, and then the die.
    let [coin_area, _, die_area] =
        both.layout(&Layout::horizontal([Length(coin_width), Fill(1), Max(die_width)]));

    let face = last_turn(model).map(|(side, _)| side);
    Coin { face, spin: spin(model), theme }.render(coin_area, buffer);
    draw_die(model, buffer, theme, die_area, sides);
}

/// The die has the colour of whoever the coin picked, so it can be shown without the coin.
pub(super) fn draw_die(
    model: &GameModel,
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    sides: u8,
) {
    if area.is_empty() {
        return;
    }
    let turn = if spin(model).is_some() { None } else { last_turn(model) };
    let face = turn.and_then(|(_, face)| face);
    let colour = turn.map_or(theme.colours.line, |(side, _)| theme.colours.sides[side]);
    Die { sides, face, tumble: tumble(model), colour, theme }.render(area, buffer);
}

/// The value for [`Die::tumble`], while a die is in the air.
pub(super) fn tumble(model: &GameModel) -> Option<(f32, usize)> {
    match model.rolling() {
        Some((Need::Die(_), progress)) => Some((progress, model.board.steps)),
        _ => None,
    }
}
