//! Saving a local game, and trying again after a failure. A server has a writer of its own.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use super::{
    Proof, Service, lock,
    sign_in::accounts,
    table::{Receipt, SavePolicy, Unsaved},
};
use crate::{
    data::Error,
    play::Session,
    store::{Place, SavedGame},
};

/// The right to save one game. Only the service looks inside.
#[derive(Clone, Debug)]
pub(crate) struct SaveHandle(Arc<SaveTarget>);

#[derive(Debug)]
struct SaveTarget {
    proofs: Vec<Proof>,
    policy: SavePolicy,
    progress: Mutex<Progress>,
}

#[derive(Debug, Default)]
struct Progress {
    place: Option<Place>,
    /// The game as it could not be saved.
    pending: Option<Session>,
    /// After one long wait for a lock, later saves must not queue up behind it.
    was_locked: bool,
}

impl SaveHandle {
    pub(super) fn new(proofs: Vec<Proof>, policy: SavePolicy, place: Option<Place>) -> Self {
        let progress = Mutex::new(Progress { place, ..Progress::default() });
        Self(Arc::new(SaveTarget { proofs, policy, progress }))
    }

    pub(super) fn proofs(&self) -> &[Proof] {
        &self.0.proofs
    }
}

impl Service {
    pub(crate) fn save(&self, handle: &SaveHandle, session: &Session) -> Result<Receipt, Unsaved> {
        let mut progress = lock(&handle.0.progress);
        let hasty = progress.was_locked.then(|| self.store.with_patience(Duration::ZERO));
        let store = hasty.as_ref().unwrap_or(&self.store);
        let outcome = accounts(handle.proofs())
            .and_then(|accounts| store.save_game(progress.place, session, &accounts));
        progress.was_locked = outcome.as_ref().is_err_and(Error::is_locked);
        let was_pending = progress.pending.take().is_some();
        match outcome {
            Ok(saved) => {
                progress.place = Some(saved.place);
                Ok(self.receipt(saved, session))
            }
            Err(error) => {
                let unsaved = Unsaved::from(&error);
                let play_goes_on = handle.0.policy == SavePolicy::WarnAndGoOn && !unsaved.is_final;
                let is_hopeless =
                    matches!(error, Error::Unchecked(_) | Error::Damaged(_) | Error::Newer(_));
                if play_goes_on && !is_hopeless {
                    progress.pending = Some(session.clone());
                    if !was_pending {
                        lock(&self.unsaved).push(handle.clone());
                    }
                }
                Err(unsaved)
            }
        }
    }

    fn receipt(&self, saved: SavedGame, session: &Session) -> Receipt {
        let id = saved.place.id;
        let mut receipt = Receipt { hinted: saved.hinted, ..Receipt::of(id, session) };
        if session.ends_with_leaderboard() {
            self.note_board_changed();
            receipt.standing = self.store.standing(session.game().rules(), id).ok();
        }
        if session.game().winner().is_some() {
            receipt.is_first_game = self.store.is_first_game(id).unwrap_or(false);
        }
        receipt
    }

    /// The last chance for a game, so it is worth waiting for a lock once more.
    pub(crate) fn save_for_good(
        &self,
        handle: &SaveHandle,
        session: &Session,
    ) -> Result<Receipt, Unsaved> {
        lock(&handle.0.progress).was_locked = false;
        self.save(handle, session)
    }

    /// Tries the failed saves again. Returns why any is still not saved.
    pub(crate) fn retry_saves(&self) -> Option<Unsaved> {
        let handles = std::mem::take(&mut *lock(&self.unsaved));
        let mut first_failure = None;
        for handle in handles {
            let pending = lock(&handle.0.progress).pending.take();
            if let Some(session) = pending
                && let Err(unsaved) = self.save(&handle, &session)
            {
                first_failure.get_or_insert(unsaved);
            }
        }
        first_failure
    }
}
