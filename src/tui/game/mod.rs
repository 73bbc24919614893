//! A game on screen, as an Elm app of its own.
//!
//! The [`model`] has the board, the scores and the log. [`keys`] turns a key into a message, and
//! [`update`] handles those and the ticks that animate the coin and the die. [`view`] renders the
//! spots grid, the score panel and the event log. Each game's own drawing is in its folder.
//!
//! Nothing here does any I/O. `update` returns a move as an effect, and is later sent the table.

mod cards;
pub(crate) mod chain;
pub(crate) mod diceicles;
mod game_card;
pub(crate) mod keys;
mod look;
pub(crate) mod model;
pub(crate) mod pacing;
mod race;
mod stage;
mod steps;
mod toss;
pub(crate) mod update;
pub(crate) mod view;
pub(crate) mod words;

pub(crate) use game_card::GameCard;
pub(crate) use look::{Look, Scene, log_width};
pub(crate) use model::GameModel;
pub(crate) use stage::Stage;

use super::{Shared, Theme};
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
    on_position!(game.state(), position => position)
}

/// A game's colours, as far as the settings and the terminal allow.
pub(crate) fn theme(game: GameKind, shared: &Shared) -> Theme {
    Theme::new(&shared.settings, shared.abilities, &look(game).palettes)
}

#[cfg(test)]
mod tests;
