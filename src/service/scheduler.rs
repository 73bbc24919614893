//! The thread that owns a server's room. It feeds the room its commands and the time, and carries
//! out its effects. Nothing here waits for the disk or for a client.

use std::{
    collections::{HashMap, VecDeque},
    io,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{
    clock::Clock,
    connection::{Client, Inbox, Message, OnReply, RoomHandle},
    room::{ClientId, Command, Effect, RequestId, Room, RoomRules, RoomView},
    writer::{Job, Writer},
};
use crate::{
    data::Error,
    store::{Claim, Store},
};

/// The least time between one bystander's news of the lobby and the next's. Hundreds of idle
/// screens then never redraw at once, ahead of a player's move.
const NEWS_GAP: Duration = Duration::from_millis(3);

/// What a room needs in order to open.
pub(crate) struct RoomSetup {
    pub(crate) store: Store,
    pub(crate) claim: Claim,
    pub(crate) rules: RoomRules,
    /// The join code to use, if the server is to make one up and the lesson has none yet.
    pub(crate) made_up_code: Option<String>,
    pub(crate) clock: Clock,
    /// Every game's dice follow from this, so it must be secret.
    pub(crate) seed: u64,
    /// The log gets a line for each event. Lines that it has no room for are dropped.
    pub(crate) log: SyncSender<String>,
}

/// Dropping this stops the room, once the last moves are saved.
#[derive(Debug)]
pub(crate) struct RunningRoom {
    pub(crate) handle: RoomHandle,
    /// The lesson's join code, if the server has made one up.
    pub(crate) made_up_code: Option<String>,
    threads: Vec<JoinHandle<()>>,
    _claim: Claim,
}

impl RunningRoom {
    /// Takes up the lesson and the games that the last server left.
    pub(crate) fn open(setup: RoomSetup) -> Result<Self, Error> {
        let RoomSetup { store, claim, rules, made_up_code, clock, seed, log } = setup;
        let (sender, messages) = mpsc::channel();
        let (job_sender, jobs) = mpsc::channel();
        // One request for a rewrite is as good as many.
        let (csv_sender, csv_requests) = mpsc::sync_channel(1);
        let handle = RoomHandle::new(sender.clone(), store.clone(), rules, log.clone());

        let (writer, opening) = Writer::open(store.clone(), clock().wall)?;
        let room = Room::new(rules, opening, made_up_code, seed, clock());
        let made_up_code = room.made_up_code().map(str::to_owned);
        let mut scheduler = Scheduler {
            room,
            clock: Arc::clone(&clock),
            sender: sender.clone(),
            jobs: job_sender,
            csv: csv_sender,
            log,
            inboxes: HashMap::new(),
            on_reply: HashMap::new(),
            news: News::default(),
        };
        scheduler.handle(Command::Tick);
        // The last server may have been killed between a result and its copy in the CSV file.
        scheduler.perform(Effect::RefreshLeaderboardCsv);

        let writing = Writing { writer, clock, reports: sender.clone() };
        let threads = [
            spawn("scheduler", move || scheduler.run(&messages)),
            spawn("writer", move || writing.run(&jobs)),
            spawn("leaderboard", move || refresh_csv(&store, &csv_requests, &sender)),
        ];
        let threads = threads.into_iter().collect::<io::Result<_>>();
        let threads =
            threads.map_err(|error| Error::Refused(format!("cannot start a thread: {error}")))?;
        Ok(Self { handle, made_up_code, threads, _claim: claim })
    }
}

impl Drop for RunningRoom {
    fn drop(&mut self) {
        self.handle.send(Message::Stop);
        for thread in self.threads.drain(..) {
            // A thread that panicked has said so already.
            let _ = thread.join();
        }
    }
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().name(name.to_owned()).spawn(work)
}

struct Scheduler {
    room: Room,
    clock: Clock,
    sender: Sender<Message>,
    jobs: Sender<Vec<Job>>,
    csv: SyncSender<()>,
    log: SyncSender<String>,
    inboxes: HashMap<ClientId, Inbox>,
    on_reply: HashMap<RequestId, OnReply>,
    news: News,
}

/// Views that are not urgent, waiting for their turn. Each client's latest replaces its last.
#[derive(Default)]
struct News {
    views: HashMap<ClientId, Box<RoomView>>,
    order: VecDeque<ClientId>,
    not_before: Option<Instant>,
}

impl Scheduler {
    fn run(mut self, messages: &Receiver<Message>) {
        loop {
            let message = match self.sleep_limit() {
                Some(sleep_limit) => messages.recv_timeout(sleep_limit),
                None => messages.recv().map_err(RecvTimeoutError::from),
            };
            match message {
                Ok(Message::Connect { id, inbox }) => {
                    self.inboxes.insert(id, inbox);
                    self.handle(Command::Connect(id));
                }
                Ok(Message::Request(asker, request, on_reply)) => {
                    self.on_reply.insert(asker.request, on_reply);
                    self.handle(Command::Request(asker, request));
                }
                Ok(Message::Command(command)) => self.handle(command),
                Err(RecvTimeoutError::Timeout) => self.handle(Command::Tick),
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            }
            self.deliver_news();
        }
    }

    /// How long the thread may sleep. With nothing due, that is until the next message.
    fn sleep_limit(&self) -> Option<Duration> {
        let now = (self.clock)().instant;
        let room = self.room.next_deadline().map(|due| due.saturating_duration_since(now));
        let news = (!self.news.order.is_empty()).then(|| self.news.wait());
        room.into_iter().chain(news).min()
    }

    fn handle(&mut self, command: Command) {
        if let Command::Disconnect(client) = &command {
            self.inboxes.remove(client);
            self.news.views.remove(client);
        }
        for effect in self.room.handle(command, (self.clock)()) {
            self.perform(effect);
        }
    }

    fn perform(&mut self, effect: Effect) {
        match effect {
            Effect::Show { client, view, is_urgent } => {
                let was_queued = self.news.views.insert(client, view).is_some();
                if is_urgent {
                    self.deliver(client);
                } else if !was_queued {
                    self.news.order.push_back(client);
                }
            }
            Effect::Tell(client, news) => {
                // The view goes first, since the news may be about something in it.
                self.deliver(client);
                self.with_client(client, |client| client.tell(&news));
            }
            Effect::Dismiss(client, reason) => {
                self.with_client(client, |client| client.dismiss(&reason));
            }
            Effect::Probe(client) => self.probe(client),
            Effect::Reply(asker, outcome) => {
                self.deliver(asker.client);
                if let Some(on_reply) = self.on_reply.remove(&asker.request) {
                    on_reply(outcome);
                }
            }
            // The writer outlives the scheduler.
            Effect::Write(jobs) => drop(self.jobs.send(jobs)),
            // If a request is already waiting, its rewrite will cover this change too.
            Effect::RefreshLeaderboardCsv => _ = self.csv.try_send(()),
            // Drop the event if nobody reads the log.
            Effect::Log(event) => drop(self.log.try_send(event)),
        }
    }

    fn with_client(&self, id: ClientId, act: impl FnOnce(&dyn Client)) {
        if let Some(inbox) = self.inboxes.get(&id) {
            act(inbox.client());
        }
    }

    fn probe(&self, id: ClientId) {
        let sender = self.sender.clone();
        let answer = move |is_there| {
            // The room may have stopped meanwhile.
            let _ = sender.send(Message::Command(Command::Probed { client: id, is_there }));
        };
        self.with_client(id, |client| client.probe(Box::new(answer)));
    }

    /// Sends a client the view that is waiting for it, if there is one.
    fn deliver(&mut self, client: ClientId) {
        if let Some(view) = self.news.views.remove(&client)
            && let Some(inbox) = self.inboxes.get(&client)
        {
            inbox.put(view.into());
        }
    }

    fn deliver_news(&mut self) {
        if self.news.wait().is_zero()
            && let Some(client) = self.news.order.pop_front()
        {
            self.deliver(client);
            self.news.not_before = Some(Instant::now() + NEWS_GAP);
        }
    }
}

impl News {
    /// This is about load and not about the game, so it goes by the real time even in tests.
    fn wait(&self) -> Duration {
        self.not_before.map_or(Duration::ZERO, |due| due.saturating_duration_since(Instant::now()))
    }
}

/// The writer's thread.
struct Writing {
    writer: Writer,
    clock: Clock,
    reports: Sender<Message>,
}

impl Writing {
    /// Jobs that come during one transaction all go into the next.
    fn run(mut self, inbox: &Receiver<Vec<Job>>) {
        while let Ok(first) = inbox.recv() {
            let jobs: Vec<Job> = first.into_iter().chain(inbox.try_iter().flatten()).collect();
            let report = self.writer.run(&jobs, (self.clock)().wall);
            // The last jobs are saved even though the room has stopped.
            let _ = self.reports.send(Message::Command(Command::Written(report)));
        }
    }
}

/// A large leaderboard is slow to write out, so that has a thread of its own.
fn refresh_csv(store: &Store, requests: &Receiver<()>, room: &Sender<Message>) {
    for () in requests {
        for warning in store.refresh_csv() {
            // The room may have stopped meanwhile.
            let _ = room.send(Message::Command(Command::Warn(warning)));
        }
    }
}
