//! Beginning, resuming and deleting games.

use super::{Proof, Receipt, SaveHandle, SavePolicy, Service, Table, lock, sign_in::accounts};
use crate::{
    data::{Error, GameId},
    play::{Level, Seat, Seed, Session, Setup, Variant},
};

/// A local game whose people have signed in, with the right to save it.
#[derive(Clone, Debug)]
pub(crate) struct ActiveGame {
    pub(crate) table: Table,
    pub(crate) handle: SaveHandle,
}

impl ActiveGame {
    fn new(session: Session, proofs: Vec<Proof>) -> Self {
        let policy = SavePolicy::WarnAndGoOn;
        Self { table: Table::new(session, policy), handle: SaveHandle::new(proofs, policy, None) }
    }

    pub(crate) const fn session(&self) -> &Session {
        self.table.session()
    }
}

impl Service {
    /// Begins a game, and stores nothing yet. With no second person, the computer plays at `level`.
    pub(crate) fn begin(
        &self,
        variant: Variant,
        level: Level,
        first: Proof,
        second: Option<Proof>,
        seed: Option<u64>,
    ) -> Result<ActiveGame, Error> {
        if let Some(second) = &second
            && second.passes_for(&first)
        {
            return Err(Error::BothSeats(second.name().to_string()));
        }
        let seat = match &second {
            Some(proof) => Seat::Person(proof.name().clone()),
            None => Seat::Computer(level),
        };
        let setup = Setup::new(variant, first.name().clone(), seat);
        // A guest's games are the server's, which keeps their dice.
        self.as_owner()?;
        let seed = match seed {
            Some(value) => Seed { value, chosen: true },
            None => lock(&self.seeds).fresh_seed(),
        };
        let proofs = [first].into_iter().chain(second).collect();
        Ok(ActiveGame::new(Session::new(setup, seed)?, proofs))
    }

    /// Begins a new game between those who played the last one, at `level` or else at the same
    /// level.
    pub(crate) fn rematch(
        &self,
        last: &ActiveGame,
        level: Option<Level>,
    ) -> Result<ActiveGame, Error> {
        self.retry_saves();
        self.as_owner()?;
        let session = last.session().rematch(level, lock(&self.seeds).fresh_seed())?;
        Ok(ActiveGame::new(session, last.handle.proofs().to_vec()))
    }

    /// Returns a finished game's position, to play on from with fresh dice. Such practice is never
    /// saved.
    pub(crate) fn practise(&self, session: &Session, step: usize) -> Result<Session, Error> {
        Ok(session.branch(step, lock(&self.seeds).fresh_seed())?)
    }

    /// Resumes a stored game. The game is loaded afresh, because it may have moved on while
    /// passwords were being typed.
    pub(crate) fn resume(&self, id: GameId, proofs: Vec<Proof>) -> Result<ActiveGame, Error> {
        self.retry_saves();
        self.as_owner()?;
        let (place, session) = self.store.take_up_game(id, &accounts(&proofs)?)?;
        let has_decisions = session.setup().variant.has_decisions();
        let policy = if has_decisions { SavePolicy::Stop } else { SavePolicy::WarnAndGoOn };
        let receipt = Receipt::of(id, &session);
        Ok(ActiveGame {
            table: Table::stored(session, policy, receipt),
            handle: SaveHandle::new(proofs, policy, Some(place)),
        })
    }

    pub(crate) fn delete_game(&self, id: GameId, proofs: &[Proof]) -> Result<(), Error> {
        self.as_owner()?;
        self.store.delete_unfinished(id, &accounts(proofs)?)
    }
}
