//! The threads that run queries, so that a slow disk or a solver never holds up a key.

use std::{
    io,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use super::wake::Wake;
use crate::{
    service::Service,
    tui::{Lane, Msg, Query},
};

/// How long leaving the app waits for the last save.
const LAST_SAVE: Duration = Duration::from_millis(1500);

/// The name of a thread whose panic must end only its own connection.
pub(crate) const GUEST_THREAD: &str = "guest";

/// Starts a thread under this one's name. If it panics, its app ends.
pub(super) fn spawn(
    wakes: &Sender<Wake>,
    work: impl FnOnce() + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    let name = thread::current().name().unwrap_or_default().to_owned();
    let wakes = wakes.clone();
    thread::Builder::new().name(name).spawn(move || {
        if std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).is_err() {
            // The app may have ended already.
            let _ = wakes.send(Wake::quit(1));
        }
    })
}

/// Sends a message to the app, unless the app has ended.
pub(super) fn tell(wakes: &Sender<Wake>, msg: Msg) {
    let _ = wakes.send(Wake::Msg(msg));
}

pub(super) struct Worker {
    queries: Sender<Query>,
    /// Nothing is sent on this channel. It closes when the thread ends.
    finished: Receiver<()>,
}

impl Worker {
    pub(super) fn start(service: Arc<Service>, wakes: Sender<Wake>) -> io::Result<Self> {
        let (queries, inbox) = mpsc::channel();
        let (finish, finished) = mpsc::channel();
        spawn(&wakes.clone(), move || {
            serve(&service, &inbox, &wakes);
            drop(finish);
        })?;
        Ok(Self { queries, finished })
    }

    pub(super) fn send(&self, query: Query) {
        // Only a panic ends the thread early, and that ends the app too.
        let _ = self.queries.send(query);
    }

    /// Waits for the last queries, and returns a warning if they take too long.
    pub(super) fn finish(self) -> Option<String> {
        drop(self.queries);
        let is_late = self.finished.recv_timeout(LAST_SAVE) == Err(mpsc::RecvTimeoutError::Timeout);
        is_late
            .then(|| "the disk is slow or locked, so the last change may not be saved".to_owned())
    }
}

/// Runs queries in order until the app ends, and then finishes what is left to save.
fn serve(service: &Service, inbox: &Receiver<Query>, wakes: &Sender<Wake>) {
    let mut next = None;
    let mut chores: Vec<JoinHandle<()>> = Vec::new();
    while let Some(query) = next.take().or_else(|| inbox.recv().ok()) {
        next = inbox.try_recv().ok();
        if next.as_ref().is_some_and(|next| supersedes(next, &query)) {
            continue;
        }
        tell(wakes, query.run(service));
        for news in service.take_news() {
            tell(wakes, Msg::Warning(news));
        }
        chores.retain(|chore| !chore.is_finished());
        chores.extend(start_chore(service, wakes));
    }
    if let Some(reason) = service.retry_saves() {
        tell(wakes, Msg::Warning(format!("a game was not saved: {reason}")));
    }
    chores.extend(start_chore(service, wakes));
    for chore in chores {
        let _ = chore.join();
    }
}

/// Whether a later query makes an earlier one needless, as a later search does.
fn supersedes(later: &Query, earlier: &Query) -> bool {
    let are_latest = later.lane == Lane::Latest && earlier.lane == Lane::Latest;
    are_latest && later.screen_id == earlier.screen_id
}

/// Starts the service's background work, if it has any. If no thread can be started, the next
/// change to a leaderboard makes up for it.
fn start_chore(service: &Service, wakes: &Sender<Wake>) -> Option<JoinHandle<()>> {
    let chore = service.take_chore()?;
    let wakes = wakes.clone();
    let run = move || {
        for warning in chore() {
            tell(&wakes, Msg::Warning(warning));
        }
    };
    thread::Builder::new().spawn(run).ok()
}
