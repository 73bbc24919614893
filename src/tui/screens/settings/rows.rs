//! The settings that the form has, a row for each.

use crate::{
    data::{Setting, Settings},
    play::{Keyword, Measure, narrate},
    tui::Shared,
};

/// A setting that is picked from a few values.
pub(super) struct Picker {
    pub(super) label: &'static str,
    pub(super) about: &'static str,
    pub(super) value: fn(&Settings) -> String,
    pub(super) change: fn(&Settings, i8) -> Setting,
}

const MOUSE: &str = "Mouse";

/// The rows below the board size.
const PICKERS: [Picker; 9] = [
    Picker {
        label: "Speed",
        about: "How fast coins and dice move. Instant has no motion at all.",
        value: |settings| settings.speed.label(),
        change: |settings, step| Setting::Speed(settings.speed.cycled(step)),
    },
    Picker {
        label: "Theme",
        about: "Game gives each game its own colours. Terminal keeps yours.",
        value: |settings| settings.theme.label(),
        change: |settings, step| Setting::Theme(settings.theme.cycled(step)),
    },
    Picker {
        label: "Symbols",
        about: "Auto is Unicode in a UTF-8 locale, except on the Linux console.",
        value: |settings| settings.symbols.label(),
        change: |settings, step| Setting::Symbols(settings.symbols.cycled(step)),
    },
    Picker {
        label: "Live odds",
        about: "Each player's exact chance of winning, shown during a game.",
        value: |settings| if settings.odds { "Shown" } else { "Hidden" }.to_owned(),
        change: |settings, _| Setting::Odds(!settings.odds),
    },
    Picker {
        label: MOUSE,
        about: "With the mouse off, the terminal selects text as usual.",
        value: |settings| if settings.mouse { "On" } else { "Off" }.to_owned(),
        change: |settings, _| Setting::Mouse(!settings.mouse),
    },
    Picker {
        label: "Rules",
        about: "What a new game starts on. Classic is pure luck; Tactics adds a decision.",
        value: |settings| settings.rules.label(),
        change: |settings, step| Setting::Rules(settings.rules.cycled(step)),
    },
    Picker {
        label: "Level",
        about: "How well the computer plays where it has choices, unless you pick otherwise.",
        value: |settings| settings.level.label(),
        change: |settings, step| Setting::Level(settings.level.cycled(step)),
    },
    Picker {
        label: "Chain rows",
        about: "Name Chain's board, 4 to 8 rows. More rows make a longer game.",
        value: |settings| settings.side.to_string(),
        change: |settings, step| Setting::Side(Measure::Side.step(settings.side, step)),
    },
    Picker {
        label: "Chain game",
        about: "How long a game of Name Chain is. In one round, the first chain wins.",
        value: |settings| narrate::length(settings.rounds).to_owned(),
        change: |settings, step| Setting::Rounds(settings.rounds.cycled(step)),
    },
];
pub(super) const ROWS: usize = PICKERS.len() + 1;
/// The last two rows are Name Chain's.
pub(super) const FIRST_CHAIN_ROW: usize = ROWS - 2;
pub(super) const SIZE_LABEL: &str = "Board size";
pub(super) const ABOUT_SIZE: &str = "The Name Race's spots, 1 to 200.";

/// The first row has no picker: it is the board size, which is typed.
pub(super) fn picker_at(row: usize) -> Option<&'static Picker> {
    PICKERS.get(row.checked_sub(1)?)
}

/// The rows that the form has here. A page always takes taps, and so has no row for the mouse.
pub(super) fn shown(shared: &Shared) -> Vec<usize> {
    let is_mouse = |row: usize| picker_at(row).is_some_and(|picker| picker.label == MOUSE);
    (0..ROWS).filter(|&row| !(shared.is_page() && is_mouse(row))).collect()
}
