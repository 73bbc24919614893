//! What the main menu offers, and where each thing stands in it.

use crate::{play::GameKind, tui::LESSONS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Game(GameKind),
    Continue,
    Host,
    Lab,
    Players,
    History,
    Statistics,
    Settings,
    Lessons,
    Daily,
    Run,
    Calendar,
}

/// A game's card, and the group of items below it.
pub(super) struct Column {
    pub(super) game: GameKind,
    pub(super) heading: &'static str,
    pub(super) group: &'static [Item],
    /// Whether the group is part of the game above it.
    pub(super) is_games_own: bool,
}

pub(super) const COLUMNS: [Column; 3] = [
    Column {
        game: GameKind::Race,
        heading: "Together",
        group: &[Item::Host, Item::Lab, Item::Players],
        is_games_own: false,
    },
    Column {
        game: GameKind::Diceicles,
        heading: "Your games",
        group: &[Item::History, Item::Statistics, Item::Settings],
        is_games_own: false,
    },
    Column {
        game: GameKind::Chain,
        heading: "Name Chain coach",
        group: &[Item::Lessons, Item::Daily, Item::Run, Item::Calendar],
        is_games_own: true,
    },
];

impl Column {
    fn items(&self) -> Vec<Item> {
        [&[Item::Game(self.game)], self.group].concat()
    }
}

impl Default for Item {
    fn default() -> Self {
        Self::Game(GameKind::default())
    }
}

impl Item {
    /// Every item, down one column and then the next. A click reports a place in this list.
    pub(super) fn all() -> Vec<Self> {
        [Self::Continue].into_iter().chain(COLUMNS.iter().flat_map(Column::items)).collect()
    }

    pub(super) fn place(self) -> usize {
        Self::all().into_iter().position(|item| item == self).unwrap_or(0)
    }

    pub(super) fn key_and_label(self) -> (char, &'static str) {
        match self {
            Self::Game(game) => (char::from(b'1' + game as u8), game.title()),
            Self::Continue => ('c', "Continue"),
            Self::Host => ('h', "Host"),
            Self::Lab => ('l', "Lab"),
            Self::Players => ('p', "Players"),
            Self::History => ('r', "History"),
            Self::Statistics => ('t', "Statistics"),
            Self::Settings => ('s', "Settings"),
            Self::Lessons => (LESSONS, "Lessons"),
            Self::Daily => ('d', "Daily puzzles"),
            Self::Run => ('z', "Puzzle run"),
            Self::Calendar => ('a', "Earlier days"),
        }
    }

    /// The item at the same height, or else the lowest, this many columns to the right.
    pub(super) fn beside(self, step: isize) -> Self {
        let place_in = |(index, column): (usize, &Column)| {
            Some((index, column.items().into_iter().position(|item| item == self)?))
        };
        let Some((column, row)) = COLUMNS.iter().enumerate().find_map(place_in) else {
            return Self::default();
        };
        let next = (column + COLUMNS.len()).saturating_add_signed(step) % COLUMNS.len();
        let items = COLUMNS[next].items();
        items[row.min(items.len() - 1)]
    }
}
