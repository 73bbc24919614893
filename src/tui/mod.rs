//! The full-screen app, in the Elm architecture.
//!
//! [`model`] is all the state, [`update`] is the only thing that changes it, and [`view`] draws
//! it. None of them does any I/O: that is the runtime's job, asked for through [`msg::Effect`].

mod animation;
mod field;
mod game_model;
mod game_view;
mod games;
pub(crate) mod key;
mod keymap;
mod list;
mod local_table;
pub(crate) mod model;
pub(crate) mod msg;
mod page;
mod painter;
mod picking;
mod screen;
mod screens;
pub(crate) mod shared;
pub(crate) mod theme;
pub(crate) mod update;
pub(crate) mod view;
mod widgets;

pub(crate) use animation::FRAME;
pub(crate) use screens::Invitation;

use crate::{play::Draft, store::Stored};

/// Where the app opens.
#[derive(Debug)]
pub(crate) enum Start {
    Menu,
    Play(Draft),
    Resume(Box<Stored>),
    Replay(Box<Stored>),
    /// A server's first screen for a guest, with the name that ssh gave.
    Join(String, Option<crate::service::GuestCommand>),
    Host(Invitation),
    /// With the player and the day, if they were given.
    Daily(Option<crate::play::PlayerName>, Option<jiff::civil::Date>),
}

pub(crate) fn start(shared: shared::Shared, start: Start) -> (model::Model, Vec<msg::Effect>) {
    let (first, above) = screens::opening(start, &shared.settings);
    update::init(shared, first, above)
}

#[cfg(test)]
mod tests;
