//! A server's lesson, with its seats, tables, tournament and lab, as one pure state machine.
//!
//! [`Room::handle`] takes a command and the time, and returns effects. It does no I/O, reads no
//! clock and takes no lock. The scheduler owns the room, and carries the effects out.
//!
//! The database is the authority on names and games. The room works from the writer's latest
//! snapshot of it, and `reload` is the one place where it catches up.

mod admission;
mod arena;
mod featured;
mod games;
mod ids;
mod joining;
mod lab;
mod lesson;
mod lesson_saves;
mod lobby;
mod messages;
mod moves;
mod pairing;
mod pause;
mod publish;
mod reload;
mod rematch;
mod removals;
mod requests;
mod saves;
mod seats;
mod table;
mod throttle;
mod timer;
mod views;

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    time::{Duration, Instant},
};

use self::{
    admission::Refusal,
    arena::Arena,
    featured::Featured,
    games::ServedTable,
    joining::Claimant,
    lab::ClassLab,
    lesson_saves::LessonSaves,
    publish::{Published, Seen},
    reload::Players,
    saves::{DiskTrouble, Purpose},
    seats::Seats,
    throttle::Throttle,
};
use super::{clock::Now, writer::Job};
use crate::{
    data::{Error, TableId},
    play::{Chance, PlayerName},
    store::{Device, LONGEST_SILENCE, Lesson, Opening, SeatId},
};

pub(crate) use ids::{Asker, ClientId, RequestId};
pub(crate) use lobby::{Doing, Offer};
pub(crate) use messages::{Command, Effect, HostRequest, MemberRequest, Request};
pub(crate) use throttle::Guesser;
pub(crate) use views::{
    Applicant, Attendance, HostView, Listing, OwnSeat, Person, Progress, RoomView,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct RoomRules {
    /// Whether a name has to be on the list already.
    pub(crate) listed_only: bool,
    /// Whether, at a lesson's start, the host has to approve each name that is not on the list.
    pub(crate) needs_approval: bool,
    /// For each roll or decision in a tournament.
    pub(crate) turn_clock: Duration,
    /// How long people get to come back after the server has been away.
    pub(crate) grace: Duration,
}

impl Default for RoomRules {
    fn default() -> Self {
        Self {
            listed_only: false,
            needs_approval: false,
            turn_clock: Duration::from_secs(20),
            grace: Duration::from_secs(120),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Room {
    rules: RoomRules,
    /// The time of the command being handled.
    now: Now,
    seeds: Chance,
    is_closed: bool,

    /// Every open connection, whether or not it has joined.
    clients: BTreeMap<ClientId, Client>,
    throttle: Throttle,
    /// Those who want a seat whose connection has yet to answer a probe.
    claimants: Vec<Claimant>,
    /// The requests for names that the host has lately refused.
    refusals: Vec<Refusal>,

    lesson: Lesson,
    lesson_saves: LessonSaves,
    seats: Seats,
    tables: BTreeMap<TableId, ServedTable>,
    last_table_id: u64,
    /// The tournament in progress, or the lesson's last.
    arena: Option<Arena>,
    featured: Option<Featured>,
    /// While there is an experiment, everyone is in it and no game begins.
    lab: Option<ClassLab>,

    players: Players,
    /// The seeds of stored games that cannot be played on, and are not to be tried again.
    unplayable: BTreeSet<u64>,
    /// What each job with the writer is for, oldest first.
    jobs: VecDeque<Purpose>,
    /// The jobs that the command being handled has added.
    unsent_jobs: Vec<Job>,
    /// Since when the writer has had jobs without answering.
    writing_since: Option<Instant>,
    /// Set while nothing can be saved.
    disk_trouble: Option<DiskTrouble>,

    published: Published,
    effects: Vec<Effect>,
    replies: Vec<(Asker, Result<(), Error>)>,
}

#[derive(Debug, Default)]
struct Client {
    /// `None` until the connection knows what it is from.
    device: Option<Device>,
    login: Option<String>,
    /// The seat that it last asked for, whether or not it got it.
    asked_for: Option<SeatId>,
    /// How many of its requests wait for the lesson to be saved.
    unsaved_requests: usize,
    /// What its last view was made from. `None` if it is owed a fresh one.
    seen: Option<Seen>,
}

impl Client {
    fn is_host(&self) -> bool {
        self.device == Some(Device::Host)
    }
}

impl Room {
    /// The room as the last server left it. `made_up_code` is the join code to use if the lesson
    /// has none yet. The first command should be a [`Command::Tick`].
    pub(crate) fn new(
        rules: RoomRules,
        opening: Opening,
        made_up_code: Option<String>,
        seed: u64,
        now: Now,
    ) -> Self {
        let mut room = Self {
            rules,
            now,
            seeds: Chance::new(seed),
            is_closed: false,
            clients: BTreeMap::new(),
            throttle: Throttle::default(),
            claimants: Vec::new(),
            refusals: Vec::new(),
            lesson: Lesson::default(),
            lesson_saves: LessonSaves::new(now.instant),
            seats: Seats::default(),
            tables: BTreeMap::new(),
            last_table_id: 0,
            arena: None,
            featured: None,
            lab: None,
            players: Players::default(),
            unplayable: BTreeSet::new(),
            jobs: VecDeque::new(),
            unsent_jobs: Vec::new(),
            writing_since: None,
            disk_trouble: None,
            published: Published::default(),
            effects: Vec::new(),
            replies: Vec::new(),
        };
        room.take_up_lesson(opening, made_up_code);
        room
    }

    pub(crate) fn handle(&mut self, command: Command, now: Now) -> Vec<Effect> {
        self.pass_time(now);
        match command {
            Command::Connect(client) => self.connect(client),
            Command::Identify { client, device, login } => self.identify(client, device, login),
            Command::Disconnect(client) => self.disconnect(client),
            Command::Request(asker, request) => self.request(asker, request),
            Command::Guessed { client, was_right } => {
                self.throttle.finish(client, was_right, now.instant);
            }
            Command::Probed { client, is_there } => self.settle_claims(client, is_there),
            Command::Written(report) => self.take_report(report),
            Command::Warn(warning) => self.warn_host(&warning),
            Command::Tick => {}
            Command::Close(reason) => self.close(&reason),
        }
        if !self.is_closed {
            self.do_what_is_due();
        }
        self.publish();
        self.send_replies();
        if !self.unsent_jobs.is_empty() {
            self.effects.push(Effect::Write(std::mem::take(&mut self.unsent_jobs)));
        }
        std::mem::take(&mut self.effects)
    }

    /// When the room next needs a [`Command::Tick`]. With `None`, its owner can sleep.
    pub(crate) fn next_deadline(&self) -> Option<Instant> {
        let deadlines = [
            self.throttle.next_turn(),
            self.next_disk_trial(),
            self.next_heartbeat(),
            self.next_turn_deadline(),
            self.next_arena_deadline(),
            self.next_lab_news(),
            self.featured.and_then(|featured| featured.until),
        ];
        deadlines.into_iter().flatten().min().filter(|_| !self.is_closed)
    }

    /// A lesson that has begun wakes the room every minute, so a long gap is a suspension.
    fn pass_time(&mut self, now: Now) {
        let elapsed = now.instant.saturating_duration_since(self.now.instant);
        self.now = now;
        if elapsed >= LONGEST_SILENCE && self.has_lesson_begun() {
            self.finish_lesson();
        }
        self.spend_tournament_time(elapsed);
    }

    /// Everything that follows by itself from the room's state and the time.
    fn do_what_is_due(&mut self) {
        for asker in self.throttle.give_turns(self.now.instant) {
            self.reply(asker, Ok(()));
        }
        self.try_disk_if_due();
        self.start_or_stop_clocks();
        self.move_for_absentees();
        self.end_lingering_if_due();
        if self.published.lobby_may_have_changed && !self.lesson.is_paused {
            self.seat_matches();
        }
        self.run_arena();
        self.send_lab_news_if_due();
        self.save_lesson();
    }

    fn connect(&mut self, client: ClientId) {
        self.clients.insert(client, Client::default());
        self.published.owed.push(client);
        if self.is_closed {
            self.dismiss(client, "The server has stopped.");
        }
    }

    fn identify(&mut self, id: ClientId, device: Device, login: Option<String>) {
        if let Some(client) = self.clients.get_mut(&id) {
            client.device = Some(device);
            client.login = login;
        }
        self.owe_fresh_view(id);
    }

    fn disconnect(&mut self, client: ClientId) {
        self.depart(client);
        self.clients.remove(&client);
        if let Some(asker) = self.throttle.forget(client, self.now.instant) {
            self.reply(asker, Err(connection_closed()));
        }
        self.settle_claims(client, false);
    }

    fn close(&mut self, reason: &str) {
        self.save_clock();
        self.lesson_saves.save_by(self.now.instant);
        self.save_lesson();
        self.is_closed = true;
        for &client in self.clients.keys() {
            self.effects.push(Effect::Dismiss(client, reason.to_owned()));
        }
    }

    fn reply(&mut self, asker: Asker, outcome: Result<(), Error>) {
        self.replies.push((asker, outcome));
    }

    /// A reply to someone who has just been matched waits until their game is saved. They then go
    /// straight from the lobby to the game, and a script's next line is an answer to the game.
    fn send_replies(&mut self) {
        for (asker, outcome) in std::mem::take(&mut self.replies) {
            if self.is_starting(asker.client) {
                self.replies.push((asker, outcome));
            } else {
                self.effects.push(Effect::Reply(asker, outcome));
            }
        }
    }

    fn tell(&mut self, name: &PlayerName, news: String) {
        if let Some(client) = self.seats.client_of(name) {
            self.effects.push(Effect::Tell(client, news));
        }
    }

    fn log(&mut self, event: String) {
        self.effects.push(Effect::Log(event));
    }

    fn warn_host(&mut self, warning: &str) {
        for (&id, client) in &self.clients {
            if client.is_host() {
                self.effects.push(Effect::Tell(id, warning.to_owned()));
            }
        }
        self.log(format!("warning: {warning}"));
    }
}

fn refusal(reason: impl Into<String>) -> Error {
    Error::Refused(reason.into())
}

fn connection_closed() -> Error {
    refusal("the connection has closed")
}

#[cfg(test)]
mod tests;
