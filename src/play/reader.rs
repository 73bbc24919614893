//! Who is reading about a game, and so whose skill they may be shown.

use super::{PlayerName, Setup};
use crate::rules::Side;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reader {
    /// Whoever's files these are, who sees everything.
    Owner,
    /// A server's guest, who sees no classmate's accuracy, grade or mistakes. They have no name
    /// until they have joined.
    Guest(Option<PlayerName>),
}

impl Reader {
    pub(crate) fn sees_skill_of(&self, key: &str) -> bool {
        match self {
            Self::Owner => true,
            Self::Guest(own) => own.as_ref().is_some_and(|own| own.key() == key),
        }
    }

    /// Whether one side's choices may be judged in front of them. The computer's always may.
    pub(crate) fn sees_choices_of(&self, setup: &Setup, side: Side) -> bool {
        setup.person(side).is_none_or(|name| self.sees_skill_of(name.key()))
    }
}
