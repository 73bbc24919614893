//! A server's game, and the move that is being saved. A move whose save fails is taken back, and
//! the player can try again.

use crate::{
    data::{Error, Move, Standing},
    play::{Level, Session, Setup},
    rules::{Input, Side},
};

#[derive(Debug)]
pub(super) struct Table {
    /// The game that players may be shown.
    accepted: Session,
    /// The game with the steps that are being saved, if there are any.
    pending: Option<Session>,
    /// The leaderboard, once a game that has one is over.
    pub(super) standing: Option<Standing>,
}

impl Table {
    /// Takes any steps that wait for nobody, which are then pending.
    pub(super) fn new(session: Session, standing: Option<Standing>) -> Self {
        let mut table = Self { accepted: session, pending: None, standing };
        if table.accepted.awaited().is_none() && !table.accepted.is_over() {
            table.propose(table.accepted.clone());
        }
        table
    }

    pub(super) const fn accepted(&self) -> &Session {
        &self.accepted
    }

    pub(super) const fn has_pending_steps(&self) -> bool {
        self.pending.is_some()
    }

    /// The game with every step so far. This is what is to be saved.
    pub(super) fn latest(&self) -> &Session {
        self.pending.as_ref().unwrap_or(&self.accepted)
    }

    /// Makes a person's move. A move that is not theirs to make changes nothing.
    pub(super) fn play(&mut self, side: Side, wanted: Move) -> Result<(), Error> {
        let mut next = self.accepted.clone();
        match wanted {
            Move::Roll | Move::RollOn(_) => {
                let has_rolled = next.awaited() == Some(side) && next.advance();
                if !has_rolled {
                    return Err(Error::Refused("it is not your roll".to_owned()));
                }
            }
            Move::Choose(choice) => next.submit(side, choice)?,
            Move::Hint => next.mark_hinted(),
            Move::GiveUp => next.submit(side, Input::GiveUp(side))?,
            Move::GiveUpFor(quitter) => next.submit(side, Input::GiveUp(quitter))?,
        }
        self.propose(next);
        Ok(())
    }

    /// Makes the awaited person's move for them, as the easy level would.
    pub(super) fn stand_in(&mut self) {
        let mut next = self.accepted.clone();
        next.stand_in(Level::Easy);
        self.propose(next);
    }

    pub(super) fn play_out(&mut self) {
        let mut next = self.accepted.clone();
        next.play_out();
        self.propose(next);
    }

    fn propose(&mut self, mut next: Session) {
        while next.awaited().is_none() && next.advance() {}
        self.pending = Some(next);
    }

    /// The save has worked. `is_hinted` says whether any copy of the game has taken a hint.
    pub(super) fn accept(&mut self, is_hinted: bool) {
        if let Some(pending) = self.pending.take() {
            self.accepted = pending;
        }
        if is_hinted {
            self.accepted.mark_hinted();
        }
    }

    pub(super) fn take_back(&mut self) {
        self.pending = None;
    }

    /// Takes the names from another setup of the same game.
    pub(super) fn rename(&mut self, setup: &Setup) {
        self.accepted.rename(setup);
        if let Some(pending) = &mut self.pending {
            pending.rename(setup);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::testing::{DICEICLES, session};

    #[test]
    fn a_move_that_is_taken_back_keeps_its_dice() {
        let mut table = Table::new(session(DICEICLES, 1), None);
        table.play(Side::First, Move::Roll).unwrap();
        let rolled = table.latest().game().clone();
        table.take_back();
        assert_eq!(table.latest().history().len(), 0);

        table.play(Side::First, Move::Roll).unwrap();
        assert_eq!(table.accepted().history().len(), 0);
        table.accept(false);
        assert_eq!(*table.accepted().game(), rolled);
    }
}
