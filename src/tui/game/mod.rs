//! Each game's drawing, in a folder of its own.

mod cards;
pub(crate) mod chain;
pub(crate) mod diceicles;
mod look;
pub(crate) mod model;
pub(crate) mod race;
mod stage;
mod toss;
pub(crate) mod view;

pub(crate) use look::{ILLUSTRATION_ROWS, Look, NextStep, Scene};
pub(crate) use stage::Stage;

use super::{shared::Shared, theme::Theme};
use crate::{
    play::GameKind,
    rules::{Game, on_position},
};

pub(crate) const fn look(game: GameKind) -> &'static Look {
    match game {
        GameKind::Race => &race::LOOK,
        GameKind::Diceicles => &diceicles::LOOK,
        GameKind::Chain => &chain::LOOK,
    }
}

pub(crate) fn scene(game: &Game) -> &dyn Scene {
    on_position!(&game.0, position => position)
}

/// A game's colours, as far as the settings and the terminal allow.
pub(crate) fn theme(game: GameKind, shared: &Shared) -> Theme {
    Theme::new(&shared.settings, shared.abilities, &look(game).palettes)
}
