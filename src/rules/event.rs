//! What a game asks for, is given, and reports.

use super::{BySide, Side, Throw};

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// A coin flip.
    Coin,
    /// A roll of a die with this many sides.
    Die(u8),
    /// This side's [`Choice`] under Tactics, or its [column](Input::Column) in Name Chain.
    Decision(Side),
    /// The game is over.
    Nothing,
}

/// One step of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// The coin picked this side: heads the first, tails the second.
    Coin(Side),
    /// The die shows this face, counted from 1.
    Die(u8),
    /// The awaited decision.
    Choice(Choice),
    /// This side gives up. Allowed at any point until the game is over.
    GiveUp(Side),
    /// Name Chain: the spot to take in the rolled row, counted from 1.
    Column(u8),
}

/// A decision under Tactics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// The Name Race: spend an eraser and take the opponent's spot.
    Erase,
    /// The Name Race: leave the opponent's name.
    Pass,
    /// DICEICLES: risk the pot on another throw.
    Throw,
    /// DICEICLES: add the pot to the total.
    Bank,
}

impl Input {
    /// The number that stands for a decision. Stored games hold these numbers, so they are fixed.
    pub(crate) const fn decision_code(self) -> Option<u8> {
        match self {
            Self::Choice(Choice::Pass | Choice::Bank) => Some(0),
            Self::Choice(Choice::Erase | Choice::Throw) => Some(1),
            Self::Column(column) => Some(column),
            Self::Coin(_) | Self::Die(_) | Self::GiveUp(_) => None,
        }
    }
}

/// What a Name Race roll found in its spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Found {
    /// The spot was empty, so the roller's name is written there.
    Empty,
    /// The roller's own name.
    Own,
    /// The opponent's name.
    Opponent,
}

/// Something that happened. `side` is always the player who acted or gained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Event {
    /// The Name Race and Name Chain: the coin gave `side` the turn.
    Flipped { side: Side },
    /// The Name Race: the die picked `spot`, counted from 1.
    Rolled { side: Side, spot: u8, found: Found },
    /// The Name Race: the opponent's name was replaced, and `left` erasers remain.
    Erased { side: Side, spot: u8, left: u8 },
    /// The Name Race: the opponent's name was left standing.
    Passed { side: Side, spot: u8 },
    /// The Name Race: the board is full, with `held` spots each, and the score is now `points`.
    RoundScored { round: u16, held: BySide<u8>, points: BySide<u16> },
    /// Thin ice: the coin picked who throws first in every round.
    Leads { side: Side },
    /// DICEICLES: a die landed, the `nth` of its throw, counted from 1.
    Landed { side: Side, nth: u8, face: u8 },
    /// DICEICLES: a throw is complete.
    Thrown { side: Side, throw: Throw },
    /// Thin ice: an even throw raised the pot to `pot`.
    Potted { side: Side, pot: u16 },
    /// Thin ice: `pot` is risked on another throw.
    Risked { side: Side, pot: u16 },
    /// Thin ice: `pot` is banked, by choice or after a third even throw.
    Banked { side: Side, pot: u16 },
    /// Thin ice: an odd throw cracked the ice, and `pot` is lost.
    Cracked { side: Side, pot: u16 },
    /// DICEICLES: a turn's `worth` took the total from `before` to `total`, never below 0.
    TurnScored { side: Side, round: u8, worth: i16, before: u16, total: u16 },
    /// DICEICLES: the totals are level after five rounds.
    SuddenDeath,
    /// DICEICLES: a Sudden Death die landed.
    Duelled { side: Side, face: u8 },
    /// DICEICLES: both Sudden Death dice show `face`, so both roll again.
    DuelTied { face: u8 },
    /// `side` gave up.
    GaveUp { side: Side },
    /// The game is over.
    Won { side: Side },
    /// Name Chain: the die picked `row`, counted from 1, which has `empty` spots.
    RowRolled { side: Side, row: u8, empty: u8 },
    /// Name Chain: a name was written, at a `row` and `column` counted from 1.
    Written { side: Side, row: u8, column: u8 },
    /// Name Chain: a finished chain won the round, and the score is now `points`.
    Chained { side: Side, round: u16, points: BySide<u16> },
}
