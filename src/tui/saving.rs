//! How much of the game in play is safely stored.

use std::time::Duration;

use crate::{
    play::Session,
    store::Standing,
    tui::{
        message::{Request, Saved},
        page::Context,
    },
};

/// A save that takes longer than this is mentioned.
const NOTICEABLE: Duration = Duration::from_millis(600);
/// After this the game goes on without it.
const TOO_LONG: Duration = Duration::from_secs(4);

/// A number of steps, and whether a hint has been taken.
type Progress = (usize, bool);

#[derive(Clone, Debug)]
pub(crate) struct Saving {
    id: Option<crate::store::Place>,
    sent: Option<Progress>,
    stored: Option<Progress>,
    /// The time since the store last answered, while something is outstanding.
    waited: Duration,
    /// Why the last save failed. Until one succeeds, nothing waits for the store.
    trouble: Option<String>,
    pub(crate) standing: Option<Standing>,
}

const fn progress(session: &Session) -> Progress {
    (session.history().len(), session.is_hinted())
}

impl Saving {
    pub(crate) fn new(session: &Session, id: Option<crate::store::Place>) -> Self {
        let stored = id.map(|_| progress(session));
        Self { id, sent: stored, stored, waited: Duration::ZERO, trouble: None, standing: None }
    }

    /// Sends the game to the store, if it has changed.
    pub(crate) fn save(&mut self, session: &Session, cx: &mut Context<'_>) {
        if self.sent.replace(progress(session)) != self.sent {
            cx.ask(Request::Save { id: self.id, record: Box::new(session.record()) });
        }
    }

    /// Sends the game once more, if the last save failed.
    pub(crate) fn retry(&mut self, session: &Session, cx: &mut Context<'_>) {
        if self.has_failed() {
            self.sent = None;
            self.save(session, cx);
        }
    }

    pub(crate) fn note(&mut self, outcome: Result<Saved, String>, cx: &mut Context<'_>) {
        self.waited = Duration::ZERO;
        match outcome {
            Ok(Saved { steps, hinted, standing }) => {
                (self.stored, self.standing, self.trouble) =
                    (Some((steps, hinted)), standing, None);
            }
            Err(reason) => self.fail(reason, cx),
        }
    }

    pub(crate) fn tick(&mut self, elapsed: Duration, cx: &mut Context<'_>) {
        if self.is_waiting() {
            self.waited += elapsed;
            if self.waited >= TOO_LONG {
                self.fail("the disk is not answering".to_owned(), cx);
            }
        }
    }

    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let next = if self.waited < NOTICEABLE { NOTICEABLE } else { TOO_LONG };
        self.is_waiting().then(|| next.saturating_sub(self.waited))
    }

    fn fail(&mut self, reason: String, cx: &mut Context<'_>) {
        if self.trouble.as_ref() != Some(&reason) {
            cx.warn(format_args!("playing without saving: {reason}"));
        }
        self.trouble = Some(reason);
    }

    fn is_waiting(&self) -> bool {
        self.sent != self.stored && !self.has_failed()
    }

    pub(crate) const fn has_failed(&self) -> bool {
        self.trouble.is_some()
    }

    /// How many steps may be shown.
    pub(crate) fn cleared(&self) -> usize {
        if self.has_failed() { usize::MAX } else { self.stored.map_or(0, |(steps, _)| steps) }
    }

    /// A hint waits for its save too, or killing the app would wipe it from the record.
    pub(crate) fn covers_hint(&self) -> bool {
        self.has_failed() || self.stored.is_some_and(|(_, hinted)| hinted)
    }

    pub(crate) fn status(&self) -> Option<&'static str> {
        if self.has_failed() {
            Some("NOT SAVED")
        } else {
            (self.is_waiting() && self.waited >= NOTICEABLE).then_some("Saving…")
        }
    }
}
