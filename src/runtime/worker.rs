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
    tui::{
        Lane,
        msg::{Msg, Query},
    },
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
    let (name, wakes) = (thread::current().name().unwrap_or_default().to_owned(), wakes.clone());
    thread::Builder::new().name(name).spawn(move || {
        if std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).is_err() {
            let _app_may_have_ended = wakes.send(Wake::quit(1));
        }
    })
}

pub(super) struct Worker {
    queries: Sender<Query>,
    /// Nothing is sent on it: it closes when the thread ends.
    finished: Receiver<()>,
}

impl Worker {
    pub(super) fn start(service: Arc<Service>, wakes: Sender<Wake>) -> io::Result<Self> {
        let ((queries, inbox), (finish, finished)) = (mpsc::channel(), mpsc::channel());
        spawn(&wakes.clone(), move || {
            serve(&service, &inbox, &wakes);
            drop(finish);
        })?;
        Ok(Self { queries, finished })
    }

    pub(super) fn send(&self, query: Query) {
        let _only_a_panic_ends_it = self.queries.send(query);
    }

    /// Waits for the last queries, and returns a warning if they take too long.
    pub(super) fn finish(self) -> Option<String> {
        drop(self.queries);
        let is_late = self.finished.recv_timeout(LAST_SAVE) == Err(mpsc::RecvTimeoutError::Timeout);
        is_late
            .then(|| "the disk is slow or locked, so the last change may not be saved".to_owned())
    }
}

fn serve(service: &Service, inbox: &Receiver<Query>, wakes: &Sender<Wake>) {
    let send = |msg| drop(wakes.send(Wake::Msg(msg)));
    let (mut next, mut chores) = (None, Vec::new());
    while let Some(query) = next.take().or_else(|| inbox.recv().ok()) {
        next = inbox.try_recv().ok();
        let is_its_latest =
            |other: &Query| other.lane == Lane::Latest && other.screen_id == query.screen_id;
        if !(is_its_latest(&query) && next.as_ref().is_some_and(is_its_latest)) {
            send(query.run(service));
            service.take_news().map(Msg::Warning).into_iter().for_each(send);
            chores.retain(|chore: &JoinHandle<()>| !chore.is_finished());
            chores.extend(start_chore(service, wakes));
        }
    }
    let unsaved = service.retry_saves().map(|reason| format!("a game was not saved: {reason}"));
    unsaved.map(Msg::Warning).into_iter().for_each(send);
    chores.extend(start_chore(service, wakes));
    chores.into_iter().for_each(|chore| drop(chore.join()));
}

/// With no thread to be had, the next change to a leaderboard makes up for it.
fn start_chore(service: &Service, wakes: &Sender<Wake>) -> Option<JoinHandle<()>> {
    let (chore, wakes) = (service.take_chore()?, wakes.clone());
    let run = move || {
        chore().into_iter().for_each(|text| drop(wakes.send(Wake::Msg(Msg::Warning(text)))))
    };
    thread::Builder::new().spawn(run).ok()
}
