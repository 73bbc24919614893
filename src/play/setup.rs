//! What is played, and by whom.

use super::{COMPUTER, Keyword, Level, PlayerName, keywords};
use crate::rules::{self, BoardSize, BySide, Game, Rules, Side};

/// What to call each side.
pub(crate) type Names<'a> = BySide<&'a str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GameKind {
    Race,
    Diceicles,
}

keywords!(GameKind { Race => "race", Diceicles => "diceicles" });

impl GameKind {
    pub(crate) const fn title(self) -> &'static str {
        match self {
            Self::Race => "The Name Race",
            Self::Diceicles => "DICEICLES",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    pub(crate) kind: GameKind,
    pub(crate) rules: Rules,
    /// Only The Name Race uses it.
    pub(crate) spots: BoardSize,
}

impl Variant {
    pub(crate) fn start(self) -> Result<Game, rules::Error> {
        match self.kind {
            GameKind::Race => Game::race(self.spots, self.rules),
            GameKind::Diceicles => Ok(Game::diceicles(self.rules)),
        }
    }

    /// Such as "The Name Race, Tactics, 6 spots".
    pub(crate) fn describe(self) -> String {
        let mut text = self.kind.title().to_owned();
        if self.rules != Rules::Classic {
            text += &format!(", {}", self.rules.label());
        }
        if self.kind == GameKind::Race {
            text += &format!(", {}", super::narrate::count(self.spots.get(), "spot"));
        }
        text
    }

    /// The purpose and rules, as paragraphs. `# ` starts a heading and `- ` an item.
    pub(crate) fn instructions(self) -> String {
        let (base, tactics) = match self.kind {
            GameKind::Race => (
                include_str!("../../assets/rules/race.txt"),
                include_str!("../../assets/rules/erasers.txt"),
            ),
            GameKind::Diceicles => (
                include_str!("../../assets/rules/diceicles.txt"),
                include_str!("../../assets/rules/thin-ice.txt"),
            ),
        };
        let text = match self.rules {
            Rules::Classic => base.to_owned(),
            Rules::Tactics => [base, tactics].concat(),
        };
        text.replace("{spots}", &super::narrate::count(self.spots.get(), "spot"))
            .replace("{sides}", &self.spots.to_string())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub(crate) variant: Variant,
    /// Matters only against the computer under Tactics.
    pub(crate) level: Level,
    pub(crate) first: PlayerName,
    /// `None` seats the computer.
    pub(crate) second: Option<PlayerName>,
}

impl Setup {
    /// The person in a seat, unless the computer has it.
    pub(crate) fn person(&self, side: Side) -> Option<&PlayerName> {
        match side {
            Side::First => Some(&self.first),
            Side::Second => self.second.as_ref(),
        }
    }

    pub(crate) fn people(&self) -> impl Iterator<Item = &PlayerName> {
        Side::BOTH.into_iter().filter_map(|side| self.person(side))
    }

    pub(crate) fn names(&self) -> Names<'_> {
        BySide::from_fn(|side| self.person(side).map_or(COMPUTER, PlayerName::as_str))
    }

    /// Whether it is for the computer to roll or decide in this position.
    pub(crate) fn computer_moves(&self, game: &Game) -> bool {
        game.mover().is_some_and(|side| self.person(side).is_none())
    }

    /// The computer's level, in games where it has one.
    pub(crate) fn computer_level(&self) -> Option<Level> {
        (self.second.is_none() && self.variant.rules == Rules::Tactics).then_some(self.level)
    }
}
