//! Saving a game in play, and what becomes of it when that fails.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use super::{Error, Proof, Service, lock, sign_in::accounts};
use crate::{
    play::Session,
    store::{GameId, Place, Standing, Stored},
};

/// The right to save one game. Only the service looks inside.
#[derive(Clone, Debug)]
pub(crate) struct SaveHandle(Arc<SaveTarget>);

#[derive(Debug)]
struct SaveTarget {
    proofs: Vec<Proof>,
    /// A resumed game with decisions. Unsaved, it would show its dice to another copy of itself.
    must_be_saved: bool,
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

/// How much of a game is safely stored.
#[derive(Clone, Debug)]
pub(crate) struct Receipt {
    pub(crate) id: GameId,
    pub(crate) steps: usize,
    pub(crate) hinted: bool,
    /// The leaderboard, once a game that has one is over.
    pub(crate) standing: Option<Standing>,
    /// Whether the person had never beaten this level of this game before.
    pub(crate) is_first_win: bool,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{reason}")]
pub(crate) struct Unsaved {
    reason: String,
    ends_play: bool,
}

/// What a front end is to do after a save.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    PlayOn,
    Warn(String),
    /// The step must not be shown.
    Stop(String),
}

/// A front end's knowledge of how its game is kept, and what it may therefore show.
#[derive(Clone, Debug)]
pub(crate) struct SaveState {
    handle: SaveHandle,
    receipt: Option<Receipt>,
    /// Why the last save failed.
    trouble: Option<String>,
}

impl SaveState {
    pub(super) fn of_new(proofs: Vec<Proof>) -> Self {
        let target = SaveTarget { proofs, must_be_saved: false, progress: Mutex::default() };
        Self { handle: SaveHandle(Arc::new(target)), receipt: None, trouble: None }
    }

    pub(super) fn of_stored(proofs: Vec<Proof>, Stored { place, session }: &Stored) -> Self {
        let progress = Mutex::new(Progress { place: Some(*place), ..Progress::default() });
        let target =
            SaveTarget { proofs, must_be_saved: session.setup().variant.has_decisions(), progress };
        let (steps, hinted) = (session.history().len(), session.is_hinted());
        let receipt =
            Some(Receipt { id: place.id, steps, hinted, standing: None, is_first_win: false });
        Self { handle: SaveHandle(Arc::new(target)), receipt, trouble: None }
    }

    pub(super) fn proofs(&self) -> &[Proof] {
        &self.handle.0.proofs
    }

    pub(crate) const fn handle(&self) -> &SaveHandle {
        &self.handle
    }

    pub(crate) const fn receipt(&self) -> Option<&Receipt> {
        self.receipt.as_ref()
    }

    /// Takes in a save's outcome. The same warning is not repeated at every step.
    pub(crate) fn note(
        &mut self,
        outcome: Result<Receipt, Unsaved>,
        session: &mut Session,
    ) -> Verdict {
        match outcome {
            Ok(receipt) => {
                if receipt.hinted {
                    session.mark_hinted();
                }
                (self.receipt, self.trouble) = (Some(receipt), None);
                Verdict::PlayOn
            }
            Err(Unsaved { reason, ends_play: true }) => {
                Verdict::Stop(format!("this game cannot go on here: {reason}"))
            }
            Err(Unsaved { reason, .. }) if self.trouble.as_ref() == Some(&reason) => {
                Verdict::PlayOn
            }
            Err(Unsaved { reason, .. }) => {
                let warning = format!("playing without saving: {reason}");
                self.trouble = Some(reason);
                Verdict::Warn(warning)
            }
        }
    }

    /// The outcome of a save that has not been answered in a reasonable time.
    pub(crate) fn timeout(&self) -> Unsaved {
        Unsaved {
            reason: "the disk is not answering".to_owned(),
            ends_play: self.handle.0.must_be_saved,
        }
    }

    pub(crate) const fn has_failed(&self) -> bool {
        self.trouble.is_some()
    }

    /// Whether what is stored is the game as it stands.
    pub(crate) fn covers(&self, session: &Session) -> bool {
        let now = (session.history().len(), session.is_hinted());
        self.receipt.as_ref().is_some_and(|receipt| (receipt.steps, receipt.hinted) == now)
    }

    /// A hint waits until the stored game is marked, or it could be resumed as an honest one.
    pub(crate) fn may_show_hint(&self) -> bool {
        self.receipt.as_ref().map_or(self.has_failed(), |receipt| receipt.hinted)
    }

    /// The seed, unless the stored game is unfinished and so has dice to come.
    pub(crate) fn seed(&self, session: &Session) -> Option<u64> {
        let is_safe = self.receipt.is_none() || session.seed().chosen || self.covers(session);
        is_safe.then(|| session.seed().value)
    }
}

impl Service {
    pub(crate) fn save(&self, handle: &SaveHandle, session: &Session) -> Result<Receipt, Unsaved> {
        let mut progress = lock(&handle.0.progress);
        let hasty = progress.was_locked.then(|| self.store.with_patience(Duration::ZERO));
        let store = hasty.as_ref().unwrap_or(&self.store);
        let saved = accounts(&handle.0.proofs)
            .and_then(|accounts| store.save_game(progress.place, session, &accounts));
        progress.was_locked = saved.as_ref().is_err_and(Error::is_locked);
        let was_pending = progress.pending.take().is_some();
        let (place, hinted) = saved.map_err(|error| {
            let ends_play =
                handle.0.must_be_saved || matches!(error, Error::Superseded | Error::Lapsed(_));
            if !ends_play
                && !matches!(error, Error::Unchecked(_) | Error::Damaged(_) | Error::Newer(_))
            {
                progress.pending = Some(session.clone());
                lock(&self.unsaved).extend((!was_pending).then(|| handle.clone()));
            }
            Unsaved { reason: error.to_string(), ends_play }
        })?;
        progress.place = Some(place);

        let ranks = session.kind().facts().has_leaderboard && session.game().winner().is_some();
        if ranks {
            self.note_board_changed();
        }
        let standing = ranks.then(|| self.store.standing(session.game().rules(), place.id).ok());
        Ok(Receipt {
            id: place.id,
            steps: session.history().len(),
            hinted,
            standing: standing.flatten(),
            is_first_win: session.level_beaten().is_some()
                && self.store.is_first_win(place.id).unwrap_or(false),
        })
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
        let retry = |handle: SaveHandle| {
            let session = lock(&handle.0.progress).pending.take()?;
            self.save(&handle, &session).err()
        };
        handles.into_iter().map(retry).fold(None, Option::or)
    }
}
