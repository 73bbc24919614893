//! One client's link to a server's room. It knows nothing of how the client is connected.

use std::{
    fmt::Debug,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
        mpsc::{self, Sender, SyncSender},
    },
};

use super::{
    lock,
    room::{Asker, ClientId, Command, OwnSeat, Request, RoomRules, RoomView},
};
use crate::{
    data::{Error, Player},
    store::{Device, Store},
};

/// The room's way to an app. None of these may wait.
pub(crate) trait Client: Debug + Send + Sync {
    fn show(&self, view: Arc<RoomView>);
    fn tell(&self, news: &str);
    /// Ends the visit, and says why.
    fn dismiss(&self, reason: &str);
    /// Finds out whether anyone is still at the other end. Unless the connection closes first,
    /// `answer` must be called.
    fn probe(&self, answer: Box<dyn FnOnce(bool) + Send>);
}

pub(super) type OnReply = Box<dyn FnOnce(Result<(), Error>) + Send>;

/// What the scheduler's thread is sent.
pub(super) enum Message {
    Connect { id: ClientId, inbox: Inbox },
    Request(Asker, Request, OnReply),
    Command(Command),
    Stop,
}

/// The way into a running room, for any thread.
#[derive(Clone, Debug)]
pub(crate) struct RoomHandle(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    messages: Sender<Message>,
    store: Store,
    rules: RoomRules,
    log: SyncSender<String>,
    last_id: AtomicU64,
    /// One password hash at a time leaves the other cores for frames.
    hashing: Mutex<()>,
}

#[derive(Clone, Debug)]
pub(crate) struct Connection {
    pub(crate) room: RoomHandle,
    id: ClientId,
    inbox: Inbox,
}

/// Where the room's views go: to the client, and to a copy that the service can read.
#[derive(Clone, Debug)]
pub(super) struct Inbox {
    client: Arc<dyn Client>,
    latest: Arc<Mutex<Arc<RoomView>>>,
}

impl Inbox {
    pub(super) fn client(&self) -> &dyn Client {
        &*self.client
    }

    pub(super) fn put(&self, view: Arc<RoomView>) {
        *lock(&self.latest) = Arc::clone(&view);
        self.client.show(view);
    }
}

impl RoomHandle {
    pub(super) fn new(
        messages: Sender<Message>,
        store: Store,
        rules: RoomRules,
        log: SyncSender<String>,
    ) -> Self {
        let last_id = AtomicU64::new(0);
        Self(Arc::new(Shared { messages, store, rules, log, last_id, hashing: Mutex::default() }))
    }

    /// The connection can take no seat until it has been [identified](Connection::identify).
    pub(crate) fn connect(&self, client: Arc<dyn Client>) -> Connection {
        let id = self.next_id();
        let inbox = Inbox { client, latest: Arc::default() };
        self.send(Message::Connect { id, inbox: inbox.clone() });
        Connection { room: self.clone(), id, inbox }
    }

    /// Dismisses everyone, and lets nobody else join.
    pub(crate) fn close(&self, reason: &str) {
        self.send(Message::Command(Command::Close(reason.to_owned())));
    }

    pub(crate) fn log(&self, event: String) {
        // Drop the event if nobody reads the log.
        let _ = self.0.log.try_send(event);
    }

    /// Logs a warning, and shows it on the host's screen.
    pub(crate) fn warn_host(&self, warning: String) {
        self.send(Message::Command(Command::Warn(warning)));
    }

    pub(super) fn store(&self) -> &Store {
        &self.0.store
    }

    pub(super) fn rules(&self) -> RoomRules {
        self.0.rules
    }

    pub(super) fn hash_in_turn<T>(&self, hash: impl FnOnce() -> T) -> T {
        let _turn = lock(&self.0.hashing);
        hash()
    }

    pub(super) fn send(&self, message: Message) {
        // A room that has stopped drops the message, and with it any wait for a reply.
        let _ = self.0.messages.send(message);
    }

    fn next_id(&self) -> u64 {
        self.0.last_id.fetch_add(1, Ordering::Relaxed)
    }
}

impl Connection {
    /// The last view that the room sent. After a request, it shows what the request did.
    pub(crate) fn view(&self) -> Arc<RoomView> {
        Arc::clone(&lock(&self.inbox.latest))
    }

    /// Tells the room what this connection is from. The host's device may give orders.
    pub(crate) fn identify(&self, device: Device, login: Option<String>) {
        self.room.send(Message::Command(Command::Identify { client: self.id, device, login }));
    }

    /// The list of players, without the removed names and the host's. This waits for the disk.
    pub(crate) fn class_list(&self) -> Result<Vec<Player>, Error> {
        self.request(Request::Look)?;
        let view = self.view();
        let mut players = self.room.store().players()?;
        players.retain(|player| {
            !view.masks.changes(player.name.key()) && !view.hosts_names.contains(&player.name)
        });
        Ok(players)
    }

    /// The seats that this connection's device can come back to, the latest first.
    pub(crate) fn own_seats(&self) -> Result<Vec<OwnSeat>, Error> {
        self.request(Request::Look)?;
        Ok(self.view().own_seats.clone())
    }

    /// Says that someone else is at this connection's device.
    pub(crate) fn make_way(&self) -> Result<(), Error> {
        self.request(Request::MakeWay)
    }

    /// Waits for the room's reply.
    pub(super) fn request(&self, request: Request) -> Result<(), Error> {
        let (sender, reply) = mpsc::sync_channel(1);
        self.request_then(request, move |outcome| drop(sender.send(outcome)));
        reply.recv().unwrap_or_else(|_| Err(Error::Refused("the server has stopped".to_owned())))
    }

    /// `on_reply` runs on the room's thread, so it must not wait.
    pub(crate) fn request_then(
        &self,
        request: Request,
        on_reply: impl FnOnce(Result<(), Error>) + Send + 'static,
    ) {
        let asker = Asker { client: self.id, request: self.room.next_id() };
        self.room.send(Message::Request(asker, request, Box::new(on_reply)));
    }

    /// Ends the turn that [`Request::TurnToGuess`] gave.
    pub(crate) fn report_guess(&self, was_right: bool) {
        self.room.send(Message::Command(Command::Guessed { client: self.id, was_right }));
    }

    pub(crate) fn disconnect(&self) {
        self.room.send(Message::Command(Command::Disconnect(self.id)));
    }
}
