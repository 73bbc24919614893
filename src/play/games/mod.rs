//! The games, each in a folder of its own.

pub(crate) mod chain;
pub(crate) mod diceicles;
mod playable;
mod race;

pub(crate) use playable::{Facts, Measure, Playable, RuleSet, each};

use self::chain::coach::Explanation;
use super::{
    Names, keywords,
    narrate::{self, Sentence},
};
use crate::rules::{BySide, Event, Game, Input, Need, Side, on_position};

/// The games, in the order of the main menu.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum GameKind {
    #[default]
    Race,
    Diceicles,
    Chain,
}

keywords!(GameKind { Race => "race", Diceicles => "diceicles", Chain => "chain" });

impl GameKind {
    pub(crate) const fn facts(self) -> &'static Facts {
        match self {
            Self::Race => &race::FACTS,
            Self::Diceicles => &diceicles::FACTS,
            Self::Chain => &chain::FACTS,
        }
    }

    pub(crate) const fn title(self) -> &'static str {
        self.facts().title
    }

    pub(crate) fn sentence(self, event: Event, names: Names<'_>) -> Sentence {
        (self.facts().sentence)(event, names).unwrap_or_else(|| narrate::common(event, names))
    }
}

/// These methods forward to `Playable` for a position in any game.
impl Game {
    /// What the coming roll needs. There is no outlook at a decision, which it might influence.
    pub(crate) fn outlook(&self, names: Names<'_>) -> Option<String> {
        match self.need() {
            Need::Decision(_) | Need::Nothing => None,
            _ => on_position!(&self.0, position => position.outlook(names)),
        }
    }

    pub(crate) fn explain(&self, chosen: Option<Input>) -> Option<Explanation> {
        on_position!(&self.0, position => position.explain(chosen))
    }

    pub(crate) fn situation(&self, side: Side) -> String {
        on_position!(&self.0, position => position.situation(side))
    }

    /// The awaited choices with their keys, as the end of a sentence.
    pub(crate) fn question(&self) -> String {
        on_position!(&self.0, position => position.question())
            .unwrap_or_else(|| narrate::keys(self).join(", "))
    }

    pub(crate) fn objection(&self, number: u32, names: Names<'_>) -> Option<String> {
        on_position!(&self.0, position => position.objection(number, names))
    }

    /// Whether a turn has just ended, with `last` as its last input. A coin only begins one.
    pub(crate) fn ends_turn(&self, last: Option<Input>) -> bool {
        let is_between_turns = self.at_break() >= crate::rules::Break::Turn;
        is_between_turns && !matches!(last, None | Some(Input::Coin(_)))
    }

    pub(crate) fn scoring(&self, names: Names<'_>) -> Vec<String> {
        on_position!(&self.0, position => position.scoring(names))
    }

    pub(crate) fn standing(&self, names: Names<'_>) -> Vec<String> {
        on_position!(&self.0, position => position.standing(names))
    }

    pub(crate) fn round_name(&self) -> String {
        on_position!(&self.0, position => position.round_name())
    }

    pub(crate) fn regular_points(&self) -> BySide<u16> {
        on_position!(&self.0, position => position.regular_points())
    }

    /// What a tie-break added to a side's points.
    pub(crate) fn tie_break(&self, side: Side) -> u8 {
        (self.points()[side] - self.regular_points()[side]) as u8
    }
}
