//! What a player may answer at a turn, as the prompts and the help list it.

use crate::{play::Session, rules::Need};

/// What a game allows, which its prompts and its help have to tell truly.
#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    pub(super) has_hints: bool,
    /// Whether a turn clock goes on when the player leaves.
    pub(super) is_timed: bool,
}

impl Terms {
    pub(super) const LOCAL: Self = Self { has_hints: true, is_timed: false };

    pub(super) const fn leaving(self) -> &'static str {
        if self.is_timed {
            "leave leaves, and the clock runs on"
        } else {
            "leave keeps it for later"
        }
    }
}

/// Lists every answer to a turn's prompt.
pub(super) fn listed(session: &Session, terms: Terms) -> String {
    let setup = session.setup();
    let game = session.game();
    let mover = game.mover().map_or("", |side| setup.names()[side]);
    let question = match game.need() {
        Need::Decision(_) => {
            let hint = if terms.has_hints { ", h for a hint" } else { "" };
            format!("{mover}: {}{hint}", game.question())
        }
        Need::Coin => "Enter flips the coin".to_owned(),
        _ => format!("{mover}: Enter rolls a die"),
    };
    format!("{question}; n gives up, which {}; {}", setup.forfeit(), terms.leaving())
}
