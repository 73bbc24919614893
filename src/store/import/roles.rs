//! What a file can be of, and what its columns can be for.

use serde::Deserialize;

use crate::play::keywords;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub(super) enum Role {
    /// The whole name, or the first part if there is a surname.
    Name,
    Surname,
    Password,
    Score,
    SuddenDeath,
    Rules,
    Level,
    Date,
}

keywords!(Role {
    Name => "name",
    Surname => "surname",
    Password => "password",
    Score => "score",
    SuddenDeath => "sudden_death",
    Rules => "rules",
    Level => "level",
    Date => "date",
});

/// What a file is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Players,
    Scores,
}

impl Kind {
    /// The columns that it can have besides the name's.
    pub(super) const fn other_roles(self) -> &'static [Role] {
        match self {
            Self::Players => &[Role::Password],
            Self::Scores => &[Role::Score, Role::SuddenDeath, Role::Rules, Role::Level, Role::Date],
        }
    }
}

/// Each role, with the columns that could have it. A role with several columns is ambiguous.
pub(super) type Candidates = Vec<(Role, Vec<usize>)>;
