//! A game's table on this machine, and saving it without waiting for the disk.

use std::time::Duration;

use super::context::{Context, Lane};
use crate::{
    play::Session,
    service::{ActiveGame, Receipt, SaveHandle, SavePolicy, Table, Unsaved, Update},
};

/// A save that takes longer than this is mentioned on screen.
const NOTICEABLE: Duration = Duration::from_millis(600);
/// A save that takes longer than this counts as failed.
const TOO_LONG: Duration = Duration::from_secs(4);

/// The store's answer to a save.
pub(crate) type Saved = Box<Result<Receipt, Unsaved>>;

#[derive(Debug)]
pub(crate) struct LocalTable {
    pub(crate) table: Table,
    /// The right to save the game. There is none in practice, and once a failed save has ended play.
    handle: Option<SaveHandle>,
    /// The game as it was last sent to the store.
    sent: Option<Progress>,
    /// The time since the store last answered, while a save is outstanding.
    waited: Duration,
}

/// All that changes in a game from one save to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Progress {
    steps: usize,
    is_hinted: bool,
}

impl LocalTable {
    pub(crate) fn new(ActiveGame { table, handle }: ActiveGame) -> Self {
        Self { sent: stored(&table), table, handle: Some(handle), waited: Duration::ZERO }
    }

    pub(crate) const fn practice(session: Session) -> Self {
        let table = Table::new(session, SavePolicy::NeverSaved);
        Self { table, handle: None, sent: None, waited: Duration::ZERO }
    }

    /// The game with the right to save it, unless there is no such right.
    pub(crate) fn active_game(&self) -> Option<ActiveGame> {
        Some(ActiveGame { handle: self.handle.clone()?, table: self.table.clone() })
    }

    /// Sends the game to the store, if it has changed.
    pub(crate) fn save<M: Send + 'static>(
        &mut self,
        cx: &mut Context<'_, M>,
        to_msg: fn(Saved) -> M,
    ) {
        let session = self.table.session();
        let progress = Progress { steps: session.history().len(), is_hinted: session.is_hinted() };
        if self.sent != Some(progress)
            && let Some(game) = self.active_game()
        {
            self.sent = Some(progress);
            cx.run(Lane::Latest, move |service| {
                to_msg(Box::new(service.save(&game.handle, game.session())))
            });
        }
    }

    /// Sends the game once more, unless it is known to be stored.
    pub(crate) fn retry<M: Send + 'static>(
        &mut self,
        cx: &mut Context<'_, M>,
        to_msg: fn(Saved) -> M,
    ) {
        if !self.table.is_saved() {
            self.sent = None;
            self.save(cx, to_msg);
        }
    }

    /// Saves the game even if it has not changed, because its file may have gone since.
    pub(crate) fn save_on_leaving<M: Send + 'static>(&self, cx: &mut Context<'_, M>) {
        let Some(game) = self.active_game() else { return };
        let unsaved = |reason| format!("the game is not saved so far: {reason}");
        cx.tell(Lane::Latest, move |service| {
            service.save(&game.handle, game.session()).map_err(unsaved)
        });
    }

    /// Takes in the store's answer, and shows any warning. Returns false if the game must stop.
    pub(crate) fn note<M: Send + 'static>(
        &mut self,
        outcome: Result<Receipt, Unsaved>,
        cx: &mut Context<'_, M>,
    ) -> bool {
        self.waited = Duration::ZERO;
        match self.table.note_save(outcome) {
            Update::PlayOn => {}
            Update::Warn(words) | Update::Refuse(words) => cx.warn(words),
            Update::Stop(words) => {
                cx.warn(words);
                return false;
            }
        }
        true
    }

    /// Gives up the right to save.
    pub(crate) fn stop(&mut self) {
        self.handle = None;
    }

    /// Returns true once a save has gone unanswered for too long.
    pub(crate) fn tick(&mut self, elapsed: Duration) -> bool {
        self.waited = if self.is_waiting() { self.waited + elapsed } else { Duration::ZERO };
        self.waited >= TOO_LONG
    }

    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let next = if self.waited < NOTICEABLE { NOTICEABLE } else { TOO_LONG };
        self.is_waiting().then(|| next.saturating_sub(self.waited))
    }

    fn is_waiting(&self) -> bool {
        self.sent != stored(&self.table) && !self.table.has_failed()
    }

    /// What the header says about saving, if anything.
    pub(crate) fn status(&self) -> Option<&'static str> {
        if self.table.is_practice() {
            Some("PRACTICE")
        } else if self.table.has_failed() {
            Some("NOT SAVED")
        } else {
            (self.is_waiting() && self.waited >= NOTICEABLE).then_some("Saving…")
        }
    }
}

fn stored(table: &Table) -> Option<Progress> {
    table.receipt().map(|receipt| Progress { steps: receipt.steps, is_hinted: receipt.hinted })
}
