//! One tab's visit: the requests that bring its input in, and those that fetch its updates.
//!
//! Both ways are numbered, so the page may repeat any request whose answer it has not had.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::{
    sync::{Notify, mpsc},
    time::timeout,
};

use super::{
    Site,
    pool::Place,
    program::PageProgram,
    protocol::{Inputs, Update},
    token::VisitToken,
};
use crate::{
    play::narrate,
    serve::{
        guest::{Guest, Link},
        input::{self, InputSender},
        server::STOPPED,
    },
    service::lock,
};

/// The updates that may wait for a slow page. After that its app waits, and then draws only the
/// latest frame.
const UPDATES_AHEAD: usize = 16;
/// A poll is answered after this long even if there is nothing to say, so that the page can tell
/// a quiet game from a stalled network.
const LONGEST_POLL: Duration = Duration::from_secs(1);

/// The part of a visit that its tab's requests reach.
pub(super) struct Visit {
    inbox: Mutex<Inbox>,
    outbox: tokio::sync::Mutex<Outbox>,
    polled: Notify,
    closed: Notify,
}

struct Inbox {
    sender: InputSender,
    /// How many inputs have been taken in.
    taken: usize,
}

struct Outbox {
    updates: mpsc::Receiver<Vec<u8>>,
    /// The updates that have been sent, and may have been lost on the way.
    unconfirmed: Vec<Vec<u8>>,
    /// How many came before those.
    confirmed: usize,
}

impl Visit {
    /// Takes in those of a request's inputs that are new. Returns false if its bytes are beyond the
    /// guest's allowance.
    pub(super) fn take(&self, Inputs { after, inputs }: Inputs, bytes: usize) -> bool {
        let mut inbox = lock(&self.inbox);
        if !inbox.sender.charge(bytes) {
            return false;
        }
        let repeated = inbox.taken.saturating_sub(after);
        for input in inputs.into_iter().skip(repeated) {
            inbox.taken += 1;
            for event in input.events() {
                inbox.sender.send(event);
            }
        }
        true
    }

    /// Returns the updates after the first `received` as a JSON array, as soon as there are any.
    pub(super) async fn poll(&self, received: usize, connection: &Place) -> Vec<u8> {
        self.polled.notify_waiters();
        let mut outbox = self.outbox.lock().await;
        let Outbox { updates, unconfirmed, confirmed } = &mut *outbox;
        let arrived = received.saturating_sub(*confirmed).min(unconfirmed.len());
        unconfirmed.drain(..arrived);
        *confirmed += arrived;
        if unconfirmed.is_empty() {
            // While it waits, the connection counts as the guest's.
            connection.leave();
            let _ = timeout(LONGEST_POLL, updates.recv_many(unconfirmed, UPDATES_AHEAD)).await;
            connection.renew();
        }
        [&b"["[..], &unconfirmed.join(&b','), b"]"].concat()
    }

    pub(super) fn close(&self) {
        self.closed.notify_one();
    }

    /// Returns once the page has not polled for this long.
    async fn lapse(&self, absence: Duration) {
        while timeout(absence, self.polled.notified()).await.is_ok() {}
    }
}

struct PageLink {
    updates: mpsc::Sender<Vec<u8>>,
    visit: Arc<Visit>,
    /// Whether the visit is ending because the server is, so that the page should wait for another.
    has_server_stopped: AtomicBool,
}

impl PageLink {
    async fn send(&self, update: Update<'_>) -> bool {
        self.write_text(update.encode()).await
    }
}

impl Link for PageLink {
    async fn write_text(&self, bytes: Vec<u8>) -> bool {
        self.updates.send(bytes).await.is_ok()
    }

    async fn write_message(&self, bytes: Vec<u8>) -> bool {
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim().trim_start_matches("error: ");
        self.has_server_stopped.fetch_or(text == STOPPED, Relaxed);
        text.is_empty() || self.send(Update::Message(&narrate::capitalised(text))).await
    }

    /// Every poll is a sign of life.
    async fn answers(&self) -> bool {
        self.visit.polled.notified().await;
        true
    }
}

/// Begins a visit. It goes on until its app ends, or its page closes it or stops polling.
pub(super) fn begin(site: Arc<Site>, mut guest: Guest, token: VisitToken, program: PageProgram) {
    let limits = site.server.limits;
    let (sender, mut input) = input::channel(limits);
    let (update_sender, updates) = mpsc::channel(UPDATES_AHEAD);
    let visit = Arc::new(Visit {
        inbox: Mutex::new(Inbox { sender, taken: 0 }),
        outbox: Outbox { updates, unconfirmed: Vec::new(), confirmed: 0 }.into(),
        polled: Notify::new(),
        closed: Notify::new(),
    });
    lock(&site.visits).insert(token.clone(), Arc::clone(&visit));
    let link = PageLink {
        updates: update_sender,
        visit: Arc::clone(&visit),
        has_server_stopped: AtomicBool::new(false),
    };

    tokio::spawn(async move {
        let status = tokio::select! {
            status = guest.attend(program, &mut input, &link) => status,
            () = visit.closed.notified() => None,
            () = visit.lapse(limits.absence) => None,
        };
        // A page that has stopped polling is told nothing, and so comes back when it wakes.
        if status.is_some() {
            let goodbye = async {
                link.send(Update::End(link.has_server_stopped.load(Relaxed))).await;
                visit.closed.notified().await;
            };
            // The page may never fetch it.
            let _ = timeout(limits.request_time, goodbye).await;
        }
        lock(&site.visits).remove(&token);
        // A server that is stopping waits for its guests, so this one is kept until now.
        drop(guest);
    });
}
