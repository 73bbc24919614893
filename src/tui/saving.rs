//! Saving the game in play without waiting for it: what has been sent, and what may be shown.

use std::time::Duration;

use super::{
    message::Lane,
    page::{Context, Page},
};
use crate::{
    play::Session,
    service::{Receipt, SaveState, Unsaved, Verdict},
};

/// A save that takes longer than this is mentioned.
const NOTICEABLE: Duration = Duration::from_millis(600);
/// After this it counts as failed.
const TOO_LONG: Duration = Duration::from_secs(4);

pub(crate) type Saved = Result<Receipt, Unsaved>;

#[derive(Clone, Debug)]
pub(crate) struct Saving {
    pub(crate) keeping: SaveState,
    /// The number of steps last sent, and whether a hint had been taken.
    sent: Option<(usize, bool)>,
    /// The time since the store last answered, while something is outstanding.
    waited: Duration,
}

impl Saving {
    pub(crate) fn new(keeping: SaveState) -> Self {
        Self { sent: stored(&keeping), keeping, waited: Duration::ZERO }
    }

    /// Sends the game to the store, if it has changed.
    pub(crate) fn save<P: Page>(
        &mut self,
        session: &Session,
        cx: &mut Context<'_, P>,
        reply: fn(Saved) -> P::Reply,
    ) {
        if self.sent.replace((session.history().len(), session.is_hinted())) != self.sent {
            let (handle, session) = (self.keeping.handle().clone(), session.clone());
            cx.run(Lane::Latest, move |service| reply(service.save(&handle, &session)));
        }
    }

    /// Sends the game once more, unless it is known to be stored.
    pub(crate) fn retry<P: Page>(
        &mut self,
        session: &Session,
        cx: &mut Context<'_, P>,
        reply: fn(Saved) -> P::Reply,
    ) {
        if !self.keeping.covers(session) {
            self.sent = None;
            self.save(session, cx, reply);
        }
    }

    /// A last save, even of a game that has not changed: its file may have gone since.
    pub(crate) fn leave(&self, session: &Session, cx: &mut Context<'_, impl Page>) {
        let (handle, session) = (self.keeping.handle().clone(), session.clone());
        let unsaved = |reason| format!("the game is not saved so far: {reason}");
        cx.tell(Lane::Latest, move |service| service.save(&handle, &session).map_err(unsaved));
    }

    /// Returns false if the game must stop, which the user has then been told.
    pub(crate) fn note(
        &mut self,
        outcome: Saved,
        session: &mut Session,
        cx: &mut Context<'_, impl Page>,
    ) -> bool {
        self.waited = Duration::ZERO;
        let verdict = self.keeping.note(outcome, session);
        if let Verdict::Warn(words) | Verdict::Stop(words) = &verdict {
            cx.warn(words);
        }
        !matches!(verdict, Verdict::Stop(_))
    }

    /// Returns the failure that a wait has become, if it has gone on too long.
    pub(crate) fn tick(&mut self, elapsed: Duration) -> Option<Unsaved> {
        self.waited = if self.is_waiting() { self.waited + elapsed } else { Duration::ZERO };
        (self.waited >= TOO_LONG).then(|| self.keeping.timeout())
    }

    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let next = if self.waited < NOTICEABLE { NOTICEABLE } else { TOO_LONG };
        self.is_waiting().then(|| next.saturating_sub(self.waited))
    }

    fn is_waiting(&self) -> bool {
        self.sent != stored(&self.keeping) && !self.keeping.has_failed()
    }

    /// How many steps may be shown. Once a save has failed, nothing waits for the store.
    pub(crate) fn cleared(&self) -> usize {
        if self.keeping.has_failed() {
            usize::MAX
        } else {
            self.keeping.receipt().map_or(0, |receipt| receipt.steps)
        }
    }

    pub(crate) fn status(&self) -> Option<&'static str> {
        if self.keeping.has_failed() {
            Some("NOT SAVED")
        } else {
            (self.is_waiting() && self.waited >= NOTICEABLE).then_some("Saving…")
        }
    }
}

fn stored(keeping: &SaveState) -> Option<(usize, bool)> {
    keeping.receipt().map(|receipt| (receipt.steps, receipt.hinted))
}
