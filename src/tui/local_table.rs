//! Saving the game in play without waiting for it: what has been sent, and what may be shown.

use std::time::Duration;

use super::{
    msg::Lane,
    page::{Context, Page},
};
use crate::{
    play::Session,
    service::{ActiveGame, Receipt, SaveHandle, SavePolicy, Table, Unsaved, Update},
};

/// A save that takes longer than this is mentioned.
const NOTICEABLE: Duration = Duration::from_millis(600);
/// After this it counts as failed.
const TOO_LONG: Duration = Duration::from_secs(4);

pub(crate) type Saved = Result<Receipt, Unsaved>;

#[derive(Clone, Debug)]
pub(crate) struct LocalTable {
    pub(crate) table: Table,
    /// `None` in practice, and once the service has ended play.
    handle: Option<SaveHandle>,
    /// The number of steps last sent, and whether a hint had been taken.
    sent: Option<(usize, bool)>,
    /// The time since the store last answered, while something is outstanding.
    waited: Duration,
}

impl LocalTable {
    pub(crate) fn new(ActiveGame { table, handle }: ActiveGame) -> Self {
        Self { sent: stored(&table), table, handle: Some(handle), waited: Duration::ZERO }
    }

    pub(crate) const fn practice(session: Session) -> Self {
        let table = Table::new(session, SavePolicy::NeverSaved);
        Self { table, handle: None, sent: None, waited: Duration::ZERO }
    }

    pub(crate) fn active_game(&self) -> Option<ActiveGame> {
        Some(ActiveGame { table: self.table.clone(), handle: self.handle.clone()? })
    }

    /// Sends the game to the store, if it has changed.
    pub(crate) fn save<P: Page>(&mut self, cx: &mut Context<'_, P>, reply: fn(Saved) -> P::Reply) {
        let session = self.table.session();
        let progress = Some((session.history().len(), session.is_hinted()));
        if self.sent != progress
            && let Some(game) = self.active_game()
        {
            self.sent = progress;
            cx.run(Lane::Latest, move |service| reply(service.save(&game.handle, game.session())));
        }
    }

    /// Sends the game once more, unless it is known to be stored.
    pub(crate) fn retry<P: Page>(&mut self, cx: &mut Context<'_, P>, reply: fn(Saved) -> P::Reply) {
        if !self.table.is_saved() {
            self.sent = None;
            self.save(cx, reply);
        }
    }

    /// A last save, even of a game that has not changed: its file may have gone since.
    pub(crate) fn leave(&self, cx: &mut Context<'_, impl Page>) {
        let Some(game) = self.active_game() else { return };
        let unsaved = |reason| format!("the game is not saved so far: {reason}");
        cx.tell(Lane::Latest, move |service| {
            service.save(&game.handle, game.session()).map_err(unsaved)
        });
    }

    /// Returns false if the game must stop, which the user has then been told.
    pub(crate) fn note(&mut self, outcome: Saved, cx: &mut Context<'_, impl Page>) -> bool {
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

    /// Returns the failure that a wait has become, if it has gone on too long.
    pub(crate) fn tick(&mut self, elapsed: Duration) -> Option<Unsaved> {
        self.waited = if self.is_waiting() { self.waited + elapsed } else { Duration::ZERO };
        (self.waited >= TOO_LONG).then(Unsaved::timeout)
    }

    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let next = if self.waited < NOTICEABLE { NOTICEABLE } else { TOO_LONG };
        self.is_waiting().then(|| next.saturating_sub(self.waited))
    }

    fn is_waiting(&self) -> bool {
        self.sent != stored(&self.table) && !self.table.has_failed()
    }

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

fn stored(table: &Table) -> Option<(usize, bool)> {
    table.receipt().map(|receipt| (receipt.steps, receipt.hinted))
}
