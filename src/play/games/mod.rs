//! The games, each in a folder of its own.

pub(crate) mod chain;
pub(crate) mod diceicles;
mod playable;
pub(super) mod race;

pub(crate) use playable::{Facts, Measure, Playable, RuleSet};

use self::chain::coach::Explanation;
use super::{
    Names, keywords,
    narrate::{self, Sentence},
};
use crate::rules::{BySide, Event, Game, Input, Need, Side, State, diceicles::ROUNDS, on_position};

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

    /// A game with a leaderboard is played only under listed names.
    pub(crate) const fn has_leaderboard(self) -> bool {
        matches!(self, Self::Diceicles)
    }

    /// What a choice's cost is measured in. A Name Chain puzzle has no score, so only the round can
    /// give a spot the same cost there as in a game.
    pub(crate) const fn unit_of_cost(self) -> &'static str {
        match self {
            Self::Race | Self::Diceicles => "chance of winning",
            Self::Chain => "chance of the round",
        }
    }

    /// Whether the game can be played as one round.
    pub(crate) const fn has_one_round(self) -> bool {
        matches!(self, Self::Chain)
    }

    /// Whether coins and dice come by themselves between decisions, with no key for them.
    pub(crate) const fn rolls_itself(self) -> bool {
        matches!(self, Self::Chain)
    }

    pub(crate) fn sentence(self, event: Event, names: Names<'_>) -> Sentence {
        (self.facts().sentence)(event, names).unwrap_or_else(|| narrate::common(event, names))
    }
}

/// What can be said of a position in any game.
impl Game {
    /// What the coming roll needs. There is no outlook at a decision, which it might influence.
    pub(crate) fn outlook(&self, names: Names<'_>) -> Option<String> {
        match self.need() {
            Need::Decision(_) | Need::Nothing => None,
            _ => on_position!(&self.0, position => position.outlook(names)),
        }
    }

    /// Why the best choice is best, against `chosen` if one has been made. Only Name Chain has a
    /// coach who can say.
    pub(crate) fn explain(&self, chosen: Option<Input>) -> Option<Explanation> {
        chain::explain(self.as_chain()?, chosen)
    }

    pub(crate) fn situation(&self, side: Side) -> String {
        on_position!(&self.0, position => position.situation(side))
    }

    /// The awaited choices with their keys, as the end of a sentence.
    pub(crate) fn question(&self) -> String {
        self.as_chain().and_then(chain::question).unwrap_or_else(|| narrate::keys(self).join(", "))
    }

    /// Why a number that has been typed is not one of the awaited spots.
    pub(crate) fn objection(&self, number: u32, names: Names<'_>) -> Option<String> {
        chain::objection(self.as_chain()?, number, names)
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
        match self.state() {
            State::Diceicles(dice) if dice.round() > ROUNDS => "Sudden Death".to_owned(),
            _ => format!("round {}", self.round()),
        }
    }

    /// The points before any Sudden Death, which is what a leaderboard ranks by.
    pub(crate) fn regular_points(&self) -> BySide<u16> {
        match self.state() {
            State::Diceicles(dice) => dice.totals(),
            State::Race(_) | State::Chain(_) => self.points(),
        }
    }

    /// What a tie-break added to a side's points.
    pub(crate) fn tie_break(&self, side: Side) -> u8 {
        (self.points()[side] - self.regular_points()[side]) as u8
    }
}
