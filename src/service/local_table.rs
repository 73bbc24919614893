//! A table in this process. It makes a move, saves it, and only then lets it be shown.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use super::{Proof, sign_in::accounts};
use crate::{
    data::{Error, Move, TableId, TableView},
    play::Session,
    store::{Account, Place, Receipt, Store},
};

/// Where games are saved.
#[derive(Clone, Copy)]
pub(super) struct Disk<'a> {
    pub(super) store: &'a Store,
    /// A save that takes longer than this counts as failed.
    pub(super) timeout: Duration,
}

#[derive(Debug)]
pub(super) struct LocalTable {
    pub(super) id: TableId,
    /// The game that may be shown.
    pub(super) session: Session,
    pub(super) proofs: Vec<Proof>,
    /// A resumed game with decisions stops if it cannot be saved. If it went on, it would show its
    /// dice to a second copy of itself.
    must_be_saved: bool,
    /// What the last save that worked has reported.
    saved: Option<Receipt>,
    /// Why the last save failed, unless one has worked since.
    pub(super) trouble: Option<Error>,
    /// The answer to a save that has taken too long.
    late_save: Option<Receiver<Result<Receipt, Error>>>,
}

impl LocalTable {
    /// A game that has not been stored yet.
    pub(super) const fn new(id: TableId, session: Session, proofs: Vec<Proof>) -> Self {
        Self {
            id,
            session,
            proofs,
            must_be_saved: false,
            saved: None,
            trouble: None,
            late_save: None,
        }
    }

    pub(super) fn resumed(id: TableId, session: Session, proofs: Vec<Proof>, place: Place) -> Self {
        let receipt = Receipt { place, hinted: session.is_hinted(), standing: None };
        Self {
            must_be_saved: session.setup().variant.has_decisions(),
            saved: Some(receipt),
            ..Self::new(id, session, proofs)
        }
    }

    pub(super) fn view(&self) -> TableView {
        let mut view = TableView::new(self.id, &self.session);
        view.is_unsaved = self.trouble.is_some() && !self.has_stopped();
        if let Some(receipt) = &self.saved {
            view.game = Some(receipt.place.id);
            view.standing.clone_from(&receipt.standing);
        }
        // A stored game that is behind this one has dice to come, which its seed would give away.
        let has_dice_to_come = view.game.is_some() && self.trouble.is_some();
        if view.is_practice() || has_dice_to_come && !self.session.seed().chosen {
            view.seed = None;
        }
        view
    }

    /// A finished game has nothing left to stop, and is only unsaved.
    fn has_stopped(&self) -> bool {
        matches!(self.trouble, Some(Error::CannotGoOn(_))) && !self.is_finished_game()
    }

    /// Whether the game is over, and was not practice.
    pub(super) fn is_finished_game(&self) -> bool {
        matches!(self.id, TableId::Local(_)) && self.session.is_over()
    }

    /// Whether a save has failed, and may yet succeed.
    pub(super) const fn owes_a_save(&self) -> bool {
        !matches!(
            self.trouble,
            None | Some(
                Error::CannotGoOn(_) | Error::Unchecked(_) | Error::Damaged(_) | Error::Newer(_)
            )
        )
    }

    /// Whether the last save gave up on another program's lock. Later saves do not wait for it
    /// again, unless they are the game's last chance.
    const fn was_locked(&self) -> bool {
        matches!(self.trouble, Some(Error::Locked(_)))
    }

    pub(super) fn play(&mut self, wanted: Move, disk: Disk<'_>) -> Result<(), Error> {
        if let Some(stop @ Error::CannotGoOn(_)) = &self.trouble {
            return Err(stop.clone());
        }
        let mut next = self.session.clone();
        wanted.make_at_one_keyboard(&mut next)?;
        let is_last_chance = next.is_over();
        self.save(&next, disk, is_last_chance)?;
        // A hint waits until the stored game is marked, or it could be resumed as an honest one.
        match &self.saved {
            Some(saved) if saved.hinted => next.mark_hinted(),
            Some(_) if wanted == Move::Hint => {
                return Err(Error::Refused("there is no hint until the game can be saved".into()));
            }
            _ => {}
        }
        self.session = next;
        Ok(())
    }

    /// Saves the game even if it has not changed, because its file may have gone since.
    pub(super) fn save_again(&mut self, disk: Disk<'_>, is_last_chance: bool) -> Result<(), Error> {
        self.save(&self.session.clone(), disk, is_last_chance)
    }

    /// Fails only if the game has to stop. After any other failure it goes on unsaved.
    fn save(&mut self, game: &Session, disk: Disk<'_>, is_last_chance: bool) -> Result<(), Error> {
        if self.has_stopped() || matches!(self.id, TableId::Practice(_)) {
            return Ok(());
        }
        let store = if self.was_locked() && !is_last_chance {
            disk.store.with_patience(Duration::ZERO)
        } else {
            disk.store.clone()
        };
        let outcome = self
            .await_late_save(if is_last_chance { disk.timeout } else { Duration::ZERO })
            .and_then(|()| self.write_in_time(game.clone(), store, disk.timeout));
        let error = match outcome {
            Ok(saved) => {
                self.saved = Some(saved);
                self.trouble = None;
                return Ok(());
            }
            Err(error) => error,
        };
        if self.must_be_saved || matches!(error, Error::Superseded | Error::Lapsed(_)) {
            let stop = Error::CannotGoOn(error.to_string());
            self.trouble = Some(stop.clone());
            return Err(stop);
        }
        self.trouble = Some(error);
        Ok(())
    }

    /// A save that has taken too long may yet store the game, so no other can begin before it ends.
    fn await_late_save(&mut self, timeout: Duration) -> Result<(), Error> {
        match self.late_save.as_ref().map(|answer| answer.recv_timeout(timeout)) {
            Some(Err(RecvTimeoutError::Timeout)) => return Err(Error::NotAnswering),
            Some(Ok(Ok(saved))) => self.saved = Some(saved),
            _ => {}
        }
        self.late_save = None;
        Ok(())
    }

    /// Writes on another thread, so that a disk that never answers cannot stop the game.
    fn write_in_time(
        &mut self,
        game: Session,
        store: Store,
        timeout: Duration,
    ) -> Result<Receipt, Error> {
        let accounts = accounts(&self.proofs)?;
        let place = self.saved.as_ref().map(|saved| saved.place);
        let (sender, answer) = mpsc::channel();
        let save = move || drop(sender.send(write(&store, place, &game, &accounts)));
        thread::Builder::new().spawn(save).map_err(|error| Error::Refused(error.to_string()))?;
        answer.recv_timeout(timeout).unwrap_or_else(|_| {
            self.late_save = Some(answer);
            Err(Error::NotAnswering)
        })
    }
}

fn write(
    store: &Store,
    place: Option<Place>,
    game: &Session,
    accounts: &[Account],
) -> Result<Receipt, Error> {
    let mut receipt = store.save_game(place, game, accounts)?;
    let id = receipt.place.id;
    if game.ends_with_leaderboard() {
        receipt.standing = store.standing(game.game().rules(), id).ok();
    }
    Ok(receipt)
}
