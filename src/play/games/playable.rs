//! What this layer needs of a game: its [`Facts`], and a [`Playable`] position.

use crate::{
    play::{
        Names,
        narrate::{self, Sentence, each},
        tally::{Findings, Tally},
    },
    rules::{self, BoardSize, Event, Input, Position, Rules, Side},
};

/// What is true of a game in any position.
pub(crate) struct Facts {
    pub(crate) title: &'static str,
    /// A title for a narrow column, and one for a narrower column.
    pub(crate) short_titles: [&'static str; 2],
    pub(crate) blurb: &'static str,
    /// The purpose and rules, as paragraphs. `# ` starts a heading and `- ` an item.
    pub(crate) instructions: &'static str,
    /// The game's sets of rules. The first is played if the rules asked for are not among them.
    pub(crate) rule_sets: &'static [RuleSet],
    /// What sets the size of the board, if there is one.
    pub(crate) measure: Option<Measure>,
    /// The points that giving up hands the opponent.
    pub(crate) forfeit: u16,
    /// How the easy and the normal computer decide.
    pub(crate) levels: [&'static str; 2],
    /// The game's own events in words.
    pub(crate) sentence: fn(Event, Names<'_>) -> Option<Sentence>,
    /// What `simulate` says about this many games.
    pub(crate) findings: fn(&Tally, u64) -> Findings,
}

pub(crate) struct RuleSet {
    pub(crate) rules: Rules,
    pub(crate) has_decisions: bool,
    /// A line for the setup screen.
    pub(crate) about: &'static str,
    /// The text that these rules add to the game's instructions.
    pub(crate) instructions: &'static str,
}

impl RuleSet {
    pub(super) const PURE_LUCK: Self = Self {
        rules: Rules::Classic,
        has_decisions: false,
        about: "Pure luck: the dice decide everything.",
        instructions: "",
    };
}

/// A kind of board size, with a setting and a flag of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Spots,
    Side,
}

impl Measure {
    pub(crate) const fn flag(self) -> &'static str {
        match self {
            Self::Spots => "--spots",
            Self::Side => "--side",
        }
    }

    /// A size in words, such as "6 spots".
    pub(crate) fn count(self, size: BoardSize) -> String {
        narrate::count(size, self.noun())
    }

    pub(crate) const fn noun(self) -> &'static str {
        match self {
            Self::Spots => "spot",
            Self::Side => "row",
        }
    }

    /// A size that is larger or smaller by `step`, as far as there is a board of that size.
    pub(crate) fn step(self, size: BoardSize, step: i8) -> BoardSize {
        let stepped = size.plus(step);
        match self {
            Self::Side if rules::hex::Board::new(stepped.get()).is_err() => size,
            Self::Spots | Self::Side => stepped,
        }
    }

    pub(crate) fn parse(self, text: &str) -> Result<BoardSize, rules::Error> {
        match self {
            Self::Spots => text.parse(),
            Self::Side => Self::parse_side(text),
        }
    }

    pub(crate) fn parse_side(text: &str) -> Result<BoardSize, rules::Error> {
        let size = text.parse::<BoardSize>().map_err(|_| rules::Error::ChainSide)?;
        rules::hex::Board::new(size.get())?;
        Ok(size)
    }
}

/// What can be said and decided in a position.
pub(crate) trait Playable: Position {
    /// The easy computer's choice. This method is only called at a decision.
    fn easy_choice(&self, side: Side) -> Option<Input>;

    fn normal_choice(&self, side: Side) -> Option<Input>;

    /// What the coming roll needs, when it can decide the round or the game.
    fn outlook(&self, names: Names<'_>) -> Option<String>;

    /// What a decider is looking at, in a few words for the review.
    fn situation(&self, side: Side) -> String;

    /// The board read out, for plain mode.
    fn standing(&self, names: Names<'_>) -> Vec<String>;

    /// The rest of the position, which plain mode reads out only as it changes.
    fn scoring(&self, names: Names<'_>) -> Vec<String> {
        vec![format!("Points: {}", each(names, |side| self.points()[side]))]
    }

    /// Counts a simulated game that took this many coins.
    fn tally(&self, coins: usize, tally: &mut Tally);
}
