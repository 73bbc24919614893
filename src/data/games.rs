//! Stored games, as lists and replays see them.

use jiff::civil;

use super::GameId;
use crate::{
    play::{Finish, Session, Setup},
    rules::{BySide, Side},
};

/// A game as a list shows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Summary {
    pub(crate) id: GameId,
    pub(crate) setup: Setup,
    pub(crate) points: BySide<u16>,
    pub(crate) winner: Option<Side>,
    pub(crate) finish: Finish,
    pub(crate) day: civil::Date,
}

/// A stored game that has been replayed through the rules, and so is known to be valid.
#[derive(Clone, Debug)]
pub(crate) struct Stored {
    pub(crate) id: GameId,
    pub(crate) session: Session,
}
