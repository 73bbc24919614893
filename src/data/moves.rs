//! The moves that a front end can ask a table for.

use super::Error;
use crate::{
    play::Session,
    rules::{Break, Input, Side},
};

/// What a person can do at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Takes the next turn: a coin with its die, a die, or the computer's whole throw.
    Roll,
    /// Takes up to this many turns of the round, as far as they need no decision. A server takes
    /// only one.
    RollOn(usize),
    Choose(Input),
    Hint,
    GiveUp,
    /// One of two people at the same keyboard gives up.
    GiveUpFor(Side),
}

impl Move {
    /// Whether the move only makes sense in the position that it was made in.
    pub(crate) const fn is_tied_to_position(self) -> bool {
        !matches!(self, Self::GiveUp | Self::GiveUpFor(_))
    }

    /// At one keyboard a key is nobody's in particular, so a move is for whoever has the turn.
    pub(crate) fn make_at_one_keyboard(self, session: &mut Session) -> Result<(), Error> {
        match self {
            Self::Roll => take_turns(session, 1)?,
            Self::RollOn(turns) => take_turns(session, turns)?,
            Self::Choose(choice) => {
                session.submit(session.decider().unwrap_or(Side::First), choice)?
            }
            Self::Hint => session.mark_hinted(),
            Self::GiveUp => session.submit(Side::First, Input::GiveUp(Side::First))?,
            Self::GiveUpFor(side) => session.submit(side, Input::GiveUp(side))?,
        }
        Ok(())
    }
}

/// Takes at least one turn, and stops at the end of the round or at a person's decision.
fn take_turns(session: &mut Session, most: usize) -> Result<(), Error> {
    let steps_before = session.history().len();
    let mut turns = 0;
    while turns < most && session.advance() {
        let pause = session.game().at_break();
        if pause == Break::Round {
            break;
        }
        if pause == Break::Turn || !session.moves_by_itself() {
            turns += 1;
        }
    }
    if session.history().len() == steps_before {
        return Err(Error::Refused("there is nothing to roll".to_owned()));
    }
    Ok(())
}
