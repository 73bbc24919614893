//! The host's pause, which stops everyone so that they look up.

use super::{Room, refusal};
use crate::data::Error;

impl Room {
    pub(super) fn pause(&mut self, is_paused: bool) {
        if is_paused == self.lesson.is_paused {
            return;
        }
        self.lesson.is_paused = is_paused;
        let change = if is_paused { "paused" } else { "resumed" };
        self.log(match self.running_arena() {
            Some(arena) => format!("tournament {} {change}", arena.tournament.id),
            None => format!("lesson {change}"),
        });
        self.lobby_changed();
    }
}

/// The answer to what cannot be done during a pause.
pub(super) fn refused() -> Error {
    refusal("the host has paused everyone")
}
