//! One game being played, here or on a server: a move goes in, and an update comes out once the
//! store has answered. A table does no I/O. Whoever owns it has the game saved.

use crate::{
    data::{Error, GameId, Standing},
    play::{Level, Renames, Session, Setup},
    rules::{Input, Side},
};

/// What a person can do at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Roll,
    Choose(Input),
    Hint,
    GiveUp,
}

/// What a failed save means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SavePolicy {
    /// Local play warns, and goes on unsaved.
    WarnAndGoOn,
    /// A resumed local game with decisions stops. If it went on unsaved, it would show its dice
    /// to a second copy of itself.
    Stop,
    /// A server takes the move back, and the player can try again.
    RefuseMove,
    /// Practice is never saved, so nothing can fail.
    NeverSaved,
}

/// How much of a game is safely stored.
#[derive(Clone, Debug)]
pub(crate) struct Receipt {
    pub(crate) id: GameId,
    pub(crate) steps: usize,
    pub(crate) hinted: bool,
    /// The leaderboard, once a game that has one is over.
    pub(crate) standing: Option<Standing>,
    /// Whether the game is over, and is the first that its first player has finished.
    pub(crate) is_first_game: bool,
}

/// Why a save failed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{reason}")]
pub(crate) struct Unsaved {
    reason: String,
    /// Whether no later save can work either, because the game or the sign-in has been lost.
    pub(super) is_final: bool,
}

/// What the players are to be shown after a save.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Update {
    PlayOn,
    /// Play goes on, with this warning.
    Warn(String),
    /// The move has been taken back, for this reason.
    Refuse(String),
    /// The move must not be shown, and play is over.
    Stop(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// The game with every move so far, saved or not.
    session: Session,
    policy: SavePolicy,
    /// Under [`SavePolicy::RefuseMove`], the game to go back to if the save under way fails.
    fallback: Option<Session>,
    receipt: Option<Receipt>,
    /// Why the last save failed, if play has gone on regardless.
    trouble: Option<String>,
}

impl Receipt {
    /// For a game that is stored as it stands.
    pub(super) fn of(id: GameId, session: &Session) -> Self {
        Self {
            id,
            steps: session.history().len(),
            hinted: session.is_hinted(),
            standing: None,
            is_first_game: false,
        }
    }
}

impl Unsaved {
    /// For a save that has not been answered in a reasonable time.
    pub(crate) fn timeout() -> Self {
        Self { reason: "the disk is not answering".to_owned(), is_final: false }
    }
}

impl From<&Error> for Unsaved {
    fn from(error: &Error) -> Self {
        let is_final = matches!(error, Error::Superseded | Error::Lapsed(_));
        Self { reason: error.to_string(), is_final }
    }
}

impl Table {
    /// A game that has not been stored yet.
    pub(crate) const fn new(session: Session, policy: SavePolicy) -> Self {
        Self { session, policy, fallback: None, receipt: None, trouble: None }
    }

    pub(super) fn stored(session: Session, policy: SavePolicy, receipt: Receipt) -> Self {
        Self { receipt: Some(receipt), ..Self::new(session, policy) }
    }

    /// The game with every move so far. This is what is to be saved.
    pub(crate) const fn session(&self) -> &Session {
        &self.session
    }

    /// The game without a move that may yet be refused.
    pub(super) fn accepted(&self) -> &Session {
        self.fallback.as_ref().unwrap_or(&self.session)
    }

    pub(crate) const fn receipt(&self) -> Option<&Receipt> {
        self.receipt.as_ref()
    }

    pub(crate) fn is_practice(&self) -> bool {
        self.policy == SavePolicy::NeverSaved
    }

    /// Makes a person's move. A move that is not theirs to make changes nothing.
    pub(crate) fn play(&mut self, side: Side, wanted: Move) -> Result<(), Error> {
        let mut next = self.session.clone();
        match wanted {
            Move::Roll => {
                let has_rolled = next.awaited() == Some(side) && next.advance();
                if !has_rolled {
                    return Err(Error::Refused("it is not your roll".to_owned()));
                }
            }
            Move::Choose(choice) => next.submit(side, choice)?,
            Move::Hint => next.mark_hinted(),
            Move::GiveUp => next.submit(side, Input::GiveUp(side))?,
        }
        self.keep_fallback();
        self.session = next;
        Ok(())
    }

    /// Flips, rolls, or lets the computer decide. False if the game is over or needs a decision.
    /// At one keyboard this is also how people roll, since a key is nobody's in particular.
    pub(crate) fn advance(&mut self) -> bool {
        if self.session.game().winner().is_some() || self.session.decider().is_some() {
            return false;
        }
        self.keep_fallback();
        self.session.advance()
    }

    /// Makes the awaited person's move for them, as the easy level would.
    pub(super) fn stand_in(&mut self) {
        self.keep_fallback();
        self.session.stand_in(Level::Easy);
    }

    pub(super) fn play_out(&mut self) {
        self.keep_fallback();
        self.session.play_out();
    }

    /// Takes every step that waits for nobody.
    pub(super) fn run_on(&mut self) {
        while self.session.awaited().is_none() && self.advance() {}
    }

    /// Takes the names from another setup of the same game.
    pub(super) fn rename(&mut self, setup: &Setup) {
        self.session.rename(setup);
        if let Some(fallback) = &mut self.fallback {
            fallback.rename(setup);
        }
    }

    /// Follows renames in the leaderboard that the game ended with.
    pub(super) fn rename_in_standing(&mut self, renames: &Renames) {
        if let Some(standing) = self.receipt.as_mut().and_then(|receipt| receipt.standing.as_mut())
        {
            standing.rename(renames);
        }
    }

    fn keep_fallback(&mut self) {
        if self.policy == SavePolicy::RefuseMove && self.fallback.is_none() {
            self.fallback = Some(self.session.clone());
        }
    }

    /// Takes in a save's outcome, and applies the policy if it failed.
    pub(crate) fn note_save(&mut self, outcome: Result<Receipt, Unsaved>) -> Update {
        let fallback = self.fallback.take();
        let Unsaved { reason, is_final } = match outcome {
            Ok(receipt) => {
                // Another copy of the game may have taken a hint.
                if receipt.hinted {
                    self.session.mark_hinted();
                }
                self.receipt = Some(receipt);
                self.trouble = None;
                return Update::PlayOn;
            }
            Err(unsaved) => unsaved,
        };
        if self.policy == SavePolicy::RefuseMove {
            if let Some(fallback) = fallback {
                self.session = fallback;
            }
            Update::Refuse(reason)
        } else if self.policy == SavePolicy::Stop || is_final {
            Update::Stop(format!("this game cannot go on here: {reason}"))
        } else if self.trouble.as_ref() == Some(&reason) {
            // The same warning is not repeated at every step.
            Update::PlayOn
        } else {
            let warning = format!("playing without saving: {reason}");
            self.trouble = Some(reason);
            Update::Warn(warning)
        }
    }

    /// Whether the game is going on unsaved.
    pub(crate) const fn has_failed(&self) -> bool {
        self.trouble.is_some()
    }

    /// Whether what is stored is the game as it stands.
    pub(crate) fn is_saved(&self) -> bool {
        self.receipt.as_ref().is_some_and(|receipt| {
            receipt.steps == self.session.history().len()
                && receipt.hinted == self.session.is_hinted()
        })
    }

    /// How many steps may be shown: those that are saved, unless the game is going on unsaved.
    pub(crate) fn steps_to_show(&self) -> usize {
        if self.has_failed() || self.is_practice() {
            self.session.history().len()
        } else {
            self.receipt.as_ref().map_or(0, |receipt| receipt.steps)
        }
    }

    /// A hint waits until the stored game is marked, or it could be resumed as an honest one.
    pub(crate) fn may_show_hint(&self) -> bool {
        match &self.receipt {
            Some(receipt) => receipt.hinted,
            None => self.has_failed() || self.is_practice(),
        }
    }

    /// The seed of a finished game, unless what is stored is unfinished and so has dice to come.
    pub(crate) fn seed(&self) -> Option<u64> {
        let seed = self.session.seed();
        let is_safe = self.receipt.is_none() || seed.chosen || self.is_saved();
        is_safe.then_some(seed.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::testing::{DICEICLES, session};

    /// A stored game in which Ann has rolled, and the save has failed.
    fn after_a_failed_save(policy: SavePolicy) -> (Table, Update) {
        let session = session(DICEICLES, 1);
        let receipt = Receipt::of(1, &session);
        let mut table = Table::stored(session, policy, receipt);
        table.play(Side::First, Move::Roll).unwrap();
        assert_eq!(table.steps_to_show(), 0);
        let update = table.note_save(Err(Unsaved::timeout()));
        (table, update)
    }

    #[test]
    fn local_play_warns_once_and_goes_on() {
        let (mut table, update) = after_a_failed_save(SavePolicy::WarnAndGoOn);
        assert!(matches!(update, Update::Warn(_)));
        assert_eq!(table.steps_to_show(), 1);
        assert_eq!(table.note_save(Err(Unsaved::timeout())), Update::PlayOn);
    }

    #[test]
    fn a_resumed_game_stops_without_showing_the_move() {
        let (table, update) = after_a_failed_save(SavePolicy::Stop);
        assert!(matches!(update, Update::Stop(_)));
        assert_eq!(table.steps_to_show(), 0);
    }

    #[test]
    fn a_server_takes_the_move_back_and_keeps_its_dice() {
        let (mut table, update) = after_a_failed_save(SavePolicy::RefuseMove);
        assert!(matches!(update, Update::Refuse(_)));
        assert!(table.is_saved());

        table.play(Side::First, Move::Roll).unwrap();
        let (unrefused, _) = after_a_failed_save(SavePolicy::WarnAndGoOn);
        assert_eq!(table.session().game(), unrefused.session().game());
        assert_eq!(table.accepted().history().len(), 0);
    }
}
