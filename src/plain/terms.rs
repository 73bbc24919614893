//! What a player may answer at a turn, as the prompts and the help list it.

use crate::{data::TableView, rules::Need};

pub(super) const fn leaving(table: &TableView) -> &'static str {
    if table.is_in_tournament {
        "leave leaves, and the clock runs on"
    } else {
        "leave keeps it for later"
    }
}

/// Lists every answer to a turn's prompt.
pub(super) fn listed(table: &TableView) -> String {
    let setup = table.session.setup();
    let game = table.session.game();
    let mover = game.mover().map_or("", |side| setup.names()[side]);
    let question = match game.need() {
        Need::Decision(_) => {
            let hint = if table.has_hints() {
                ", h for a hint, which leaves the game out of your accuracy"
            } else {
                ""
            };
            format!("{mover}: {}{hint}", game.question())
        }
        Need::Coin => "Enter flips the coin".to_owned(),
        _ => format!("{mover}: Enter rolls a die"),
    };
    format!("{question}; n gives up, which {}; {}", setup.forfeit(), leaving(table))
}
