//! A server's lobby, tables and tournament, as one pure state machine.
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
mod lobby;
mod messages;
mod moves;
mod pairing;
mod publish;
mod reload;
mod removals;
mod requests;
mod saves;
mod throttle;
mod timer;
mod views;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, VecDeque},
    time::{Duration, Instant},
};

pub(crate) use ids::{Asker, ClientId, RequestId, TableId};
pub(crate) use lobby::{Doing, Offer};
pub(crate) use messages::{Command, Effect, HostRequest, MemberRequest, Request};
pub(crate) use throttle::Guesser;
pub(crate) use views::{Attendance, HostView, Listing, Person, Progress, RoomView, TableView};

use self::{
    admission::Admissions,
    arena::Arena,
    featured::Featured,
    games::{LastGame, ServedTable},
    joining::Claimant,
    lobby::Lobby,
    publish::{Published, Seen},
    reload::Players,
    removals::Removals,
    saves::Purpose,
    throttle::Throttle,
};
use super::{Error, clock::Now};
use crate::{
    play::{Chance, PlayerName},
    store::{FileId, PlayerId},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct RoomRules {
    /// Whether a name has to be on the list already.
    pub(crate) listed_only: bool,
    /// Whether, at the start, the host has to approve each name that is not on the list.
    pub(crate) needs_approval: bool,
    /// For each roll or decision in a tournament.
    pub(crate) turn_clock: Duration,
    /// How long after a restart the turn clocks start.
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
    /// Those who want a name whose holder has yet to answer a probe.
    claimants: Vec<Claimant>,
    admissions: Admissions,
    removals: Removals,

    lobby: Lobby,
    tables: BTreeMap<TableId, ServedTable>,
    last_table_id: u64,
    /// Each player's last finished game, from which a rematch takes its series.
    last_games: HashMap<PlayerId, LastGame>,
    /// The tournament in progress, or the last one.
    arena: Option<Arena>,
    featured: Option<Featured>,

    /// The database that `players` and the tables' places are of.
    file: FileId,
    /// Whether the first snapshot has come.
    has_loaded: bool,
    players: Players,
    /// The seeds of stored games that cannot be played on, and are not to be tried again.
    unplayable: BTreeSet<u64>,
    /// What each job with the writer is for, oldest first.
    jobs: VecDeque<Purpose>,
    /// Set while nothing can be saved. It is when to try the disk again.
    disk_trouble: Option<Instant>,

    published: Published,
    effects: Vec<Effect>,
    replies: Vec<(Asker, Result<(), Error>)>,
}

#[derive(Debug)]
struct Client {
    is_host: bool,
    /// What its last view was made from. `None` if it is owed a fresh one.
    seen: Option<Seen>,
}

impl Room {
    /// An empty room. Its first command should be a report with a snapshot.
    pub(crate) fn new(rules: RoomRules, seed: u64, now: Now) -> Self {
        Self {
            rules,
            now,
            seeds: Chance::new(seed),
            is_closed: false,
            clients: BTreeMap::new(),
            throttle: Throttle::default(),
            claimants: Vec::new(),
            admissions: Admissions::new(rules.needs_approval),
            removals: Removals::default(),
            lobby: Lobby::default(),
            tables: BTreeMap::new(),
            last_table_id: 0,
            last_games: HashMap::new(),
            arena: None,
            featured: None,
            file: FileId::default(),
            has_loaded: false,
            players: Players::default(),
            unplayable: BTreeSet::new(),
            jobs: VecDeque::new(),
            disk_trouble: None,
            published: Published::default(),
            effects: Vec::new(),
            replies: Vec::new(),
        }
    }

    pub(crate) fn handle(&mut self, command: Command, now: Now) -> Vec<Effect> {
        self.now = now;
        match command {
            Command::Connect { client, is_host } => self.connect(client, is_host),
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
        std::mem::take(&mut self.effects)
    }

    /// When the room next needs a [`Command::Tick`]. With `None`, its owner can sleep.
    pub(crate) fn next_deadline(&self) -> Option<Instant> {
        let deadlines = [
            self.throttle.next_turn(),
            self.next_disk_trial(),
            self.next_turn_deadline(),
            self.next_arena_deadline(),
            self.featured.and_then(|featured| featured.until),
        ];
        deadlines.into_iter().flatten().min().filter(|_| !self.is_closed)
    }

    /// Everything that follows by itself from the room's state and the time.
    fn do_what_is_due(&mut self) {
        for asker in self.throttle.give_turns(self.now.instant) {
            self.reply(asker, Ok(()));
        }
        self.try_disk_if_due();
        self.move_for_absentees();
        self.end_lingering_if_due();
        if self.published.lobby_may_have_changed {
            self.seat_matches();
        }
        self.run_arena();
    }

    fn connect(&mut self, client: ClientId, is_host: bool) {
        self.clients.insert(client, Client { is_host, seen: None });
        self.published.owed.push(client);
        if self.is_closed {
            self.dismiss(client, "The server has stopped.");
        }
    }

    fn disconnect(&mut self, client: ClientId) {
        self.depart(client);
        self.clients.remove(&client);
        if self.admissions.forget(client) {
            self.lobby_changed();
        }
        if let Some(asker) = self.throttle.forget(client, self.now.instant) {
            self.reply(asker, Err(connection_closed()));
        }
        self.settle_claims(client, false);
    }

    fn close(&mut self, reason: &str) {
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
        if let Some(client) = self.lobby.holder(name) {
            self.effects.push(Effect::Tell(client, news));
        }
    }

    fn log(&mut self, event: String) {
        self.effects.push(Effect::Log(event));
    }

    fn warn_host(&mut self, warning: &str) {
        for (&id, client) in &self.clients {
            if client.is_host {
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
