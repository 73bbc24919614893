//! One tab's visit: a stream of updates out, and the requests that bring its input in.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use hyper::body::Bytes;
use tokio::{
    sync::{mpsc, watch},
    time::timeout,
};

use super::{
    Caller, Site,
    program::PageProgram,
    protocol::{Input, Update},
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
const UPDATES_AHEAD: usize = 2;

/// The part of a visit that its tab's requests reach.
pub(super) struct Visit {
    input: Mutex<InputSender>,
    /// The number of the latest ping that the page has answered.
    pongs: watch::Sender<u64>,
}

impl Visit {
    /// Takes in one request's inputs. Returns false if its bytes are beyond the guest's allowance.
    pub(super) fn take(&self, inputs: Vec<Input>, bytes: usize) -> bool {
        let mut sender = lock(&self.input);
        if !sender.charge(bytes) {
            return false;
        }
        for input in inputs {
            if let Input::Pong(number) = input {
                self.pongs.send_replace(number);
            }
            for event in input.events() {
                sender.send(event);
            }
        }
        true
    }
}

struct PageLink {
    updates: mpsc::Sender<Bytes>,
    visit: Arc<Visit>,
    pings: AtomicU64,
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
        self.updates.send(bytes.into()).await.is_ok()
    }

    async fn write_message(&self, bytes: Vec<u8>) -> bool {
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim().trim_start_matches("error: ");
        self.has_server_stopped.fetch_or(text == STOPPED, Relaxed);
        text.is_empty() || self.send(Update::Message(&narrate::capitalised(text))).await
    }

    /// The page answers as soon as a ping arrives, even in a background tab whose timers have stopped.
    async fn answers(&self) -> bool {
        let number = self.pings.fetch_add(1, Relaxed) + 1;
        let mut pongs = self.visit.pongs.subscribe();
        self.send(Update::Ping(number)).await
            && pongs.wait_for(|&pong| pong >= number).await.is_ok()
    }
}

/// Begins a visit, and returns its updates.
pub(super) fn begin(
    site: Arc<Site>,
    caller: Arc<Caller>,
    mut guest: Guest,
    token: VisitToken,
    program: PageProgram,
) -> mpsc::Receiver<Bytes> {
    let (sender, mut input) = input::channel(site.server.limits);
    let visit = Arc::new(Visit { input: Mutex::new(sender), pongs: watch::Sender::new(0) });
    lock(&site.visits).insert(token.clone(), Arc::clone(&visit));
    let (updates, stream) = mpsc::channel(UPDATES_AHEAD);
    let link = PageLink {
        updates,
        visit,
        pings: AtomicU64::new(0),
        has_server_stopped: AtomicBool::new(false),
    };
    // From here on, the connection is counted as the guest's.
    caller.place.leave();

    tokio::spawn(async move {
        link.send(Update::Visit(&token.0)).await;
        let status = tokio::select! {
            status = guest.attend(program, &mut input, &link) => status,
            () = link.updates.closed() => None,
        };
        drop(guest);
        lock(&site.visits).remove(&token);
        caller.place.renew();

        // A page that has stopped answering is told nothing, and so comes back when it wakes.
        if status.is_some() {
            let goodbye = link.send(Update::End(link.has_server_stopped.load(Relaxed)));
            // The page may never read it.
            let _ = timeout(site.server.limits.request_time, goodbye).await;
        }
    });
    stream
}
