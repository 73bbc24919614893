//! The screens. Each has its own state, its own `Msg`, and these functions:
//!
//! - `keys` says which message each key sends. The footer and the help are made from it too.
//! - `subscribe` says which message each other event sends, if the screen cares about any.
//! - `update` takes a message, and is the only thing that changes the screen.
//! - `view` draws it.

pub(crate) mod briefing;
mod chain;
mod diceicles;
pub(crate) mod game;
pub(crate) mod help;
pub(crate) mod history;
pub(crate) mod menu;
pub(crate) mod players;
pub(crate) mod replay;
pub(crate) mod results;
pub(crate) mod resume;
mod served;
pub(crate) mod settings;
pub(crate) mod setup;
pub(crate) mod sign_in;
pub(crate) mod statistics;

pub(crate) use chain::{calendar, daily, lessons, puzzle_run, puzzle_sign_in};
pub(crate) use diceicles::{dice_menu, leaderboard, loading};
pub(crate) use served::{host, join, lobby, password};
