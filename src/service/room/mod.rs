//! What a server's connections share: the lobby, the tables and the tournament.
//!
//! One lock guards it all, and is never held for the disk or for a client. Connections are only
//! told that something has changed, and each then asks for what it shows.

mod arena;
mod lobby;
mod pairing;
mod tables;
mod throttle;
mod views;

use std::{
    collections::{BTreeMap, HashMap},
    fmt::Debug,
    io,
    sync::{Arc, Condvar, Mutex, MutexGuard, mpsc::SyncSender},
    thread,
    time::{Duration, Instant},
};

pub(crate) use lobby::{Connection, Doing, Offer, Person};
pub(crate) use tables::Move;
pub(crate) use throttle::Throttle;
pub(crate) use views::{Listing, Overview, Progress, TableView};

use self::{lobby::Lobby, tables::Table};
use super::{Error, lock};
use crate::{
    play::{PlayerName, tournament::Tournament},
    store::{GameId, Store},
};

/// The way to one connection. Only `answers` may wait for it.
pub(crate) trait Client: Debug + Send + Sync {
    /// Something that it may be showing has changed.
    fn wake(&self);
    fn tell(&self, news: &str);
    fn close(&self, reason: &str);
    /// Whether anyone is still at the other end.
    fn answers(&self) -> bool;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RoomRules {
    /// Whether a name has to be on the list already.
    pub(crate) listed_only: bool,
    /// For each roll or decision in a tournament.
    pub(crate) turn_clock: Duration,
    /// How long a tournament holds out for a fresh opponent.
    pub(crate) repeat_after: Duration,
    /// How long after a restart the turn clocks start.
    pub(crate) grace: Duration,
}

impl Default for RoomRules {
    fn default() -> Self {
        let [turn_clock, repeat_after, grace] = [20, 15, 120].map(Duration::from_secs);
        Self { listed_only: false, turn_clock, repeat_after, grace }
    }
}

#[derive(Debug)]
pub(crate) struct Room {
    pub(super) store: Store,
    pub(super) rules: RoomRules,
    state: Mutex<State>,
    /// Wakes the steward, the one thread that acts for nobody.
    stirred: Condvar,
    events: SyncSender<String>,
    pub(super) passwords: Mutex<Throttle>,
    /// One hash at a time leaves the other cores for frames.
    pub(super) hashing: Mutex<()>,
}

#[derive(Debug, Default)]
struct State {
    lines: HashMap<Connection, Arc<dyn Client>>,
    connections: Connection,
    host: Option<Connection>,
    lobby: Lobby,
    tables: BTreeMap<GameId, Table>,
    /// The last table of each name, by its key, for the series.
    last_tables: HashMap<String, tables::Sequel>,
    /// The one in progress, or the last.
    tournament: Option<Tournament>,
    is_running: bool,
    removed: Vec<PlayerName>,
    /// Whether those in the lobby have yet to hear of a change.
    has_news: bool,
    is_csv_due: bool,
    is_closed: bool,
}

/// Between one idle connection's news and the next's, so that their frames never come all at once.
const STAGGER: Duration = Duration::from_millis(2);
const ARENA_TICK: Duration = Duration::from_millis(100);

impl Room {
    /// Takes up the games and the tournament that the last server left. Events that `events` has
    /// no room for are dropped.
    pub(crate) fn open(
        store: Store,
        rules: RoomRules,
        events: SyncSender<String>,
    ) -> Result<Arc<Self>, Error> {
        let passwords = Mutex::new(Throttle::new(3, Duration::from_secs(2)));
        let room = Arc::new(Self {
            store,
            rules,
            state: Mutex::default(),
            stirred: Condvar::new(),
            events,
            passwords,
            hashing: Mutex::default(),
        });
        room.take_up_tables()?;
        room.take_up_tournament()?;
        let steward = Arc::clone(&room);
        let started =
            thread::Builder::new().name("steward".to_owned()).spawn(move || steward.keep_house());
        started
            .map(|_| room)
            .map_err(|error: io::Error| Error::Refused(format!("cannot start a thread: {error}")))
    }

    pub(crate) fn connect(&self, line: Arc<dyn Client>) -> Connection {
        let mut state = self.state();
        state.connections += 1;
        let connection = state.connections;
        state.lines.insert(connection, line);
        connection
    }

    /// That connection hears of every change, wherever it is.
    pub(super) fn make_host(&self, connection: Connection) {
        self.state().host = Some(connection);
    }

    pub(crate) fn disconnect(&self, connection: Connection) {
        self.depart(connection);
        self.state().lines.remove(&connection);
    }

    /// Tells everyone, and ends the steward.
    pub(crate) fn close(&self, reason: &str) {
        self.change(|state| {
            state.is_closed = true;
            state.lines.values().for_each(|line| line.close(reason));
        });
    }

    pub(crate) fn log(&self, event: String) {
        let _nobody_may_be_reading = self.events.try_send(event);
    }

    pub(crate) fn has_joined(&self, connection: Connection) -> bool {
        self.state().lobby.on(connection).is_some()
    }

    /// Gives a connection a name, and its seat back if it has one. Whoever has proved a password
    /// takes the name over; otherwise only a connection that no longer answers loses it.
    pub(super) fn arrive(
        &self,
        connection: Connection,
        name: &PlayerName,
        is_proved: bool,
    ) -> Result<(), Error> {
        let holder = |state: &State| {
            state
                .lobby
                .named(name)
                .map(|person| person.connection)
                .filter(|&holder| holder != connection)
        };
        let (first_holder, line) = {
            let state = self.state();
            (holder(&state), holder(&state).and_then(|holder| state.lines.get(&holder).cloned()))
        };
        let is_taken = !is_proved && line.is_some_and(|line| line.answers());
        self.change(|state| {
            if state.removed.contains(name) {
                return Err(Error::Refused(format!(
                    "the host has removed {name}, and can let them back"
                )));
            } else if !state.lines.contains_key(&connection) {
                return Err(Error::Refused("the connection has closed".to_owned()));
            } else if holder(state)
                .is_some_and(|holder| is_taken || !is_proved && Some(holder) != first_holder)
            {
                return Err(Error::Refused(format!("{name} is here already: choose another name")));
            }
            state
                .line_of(name)
                .filter(|_| holder(state).is_some())
                .inspect(|line| line.close(&format!("{name} has joined from somewhere else.")));
            state.lobby.arrive(name.clone(), connection, Instant::now());
            if let Some(table) = state.table_to_return_to(name) {
                state.sit(name, table);
            }
            Ok(())
        })?;
        self.log(format!("{name} joined"));
        Ok(())
    }

    pub(super) fn depart(&self, connection: Connection) {
        if !self.has_joined(connection) {
            return;
        }
        let left = self.change(|state| {
            let person = state.lobby.depart(connection)?;
            person.doing.table().into_iter().for_each(|table| state.wake_table(table));
            Some(person.name)
        });
        left.into_iter().for_each(|name| self.log(format!("{name} left")));
    }

    /// A seat is only left by [`stand_up`](Self::stand_up).
    pub(super) fn go(&self, name: &PlayerName, doing: Doing) {
        self.change(|state| {
            if state.lobby.named(name).is_some_and(|person| !person.doing.is_seated()) {
                state.lobby.set(name, doing, Instant::now());
            }
        });
        self.seat_matches();
    }

    pub(super) fn offer(&self, name: &PlayerName, offer: Option<Offer>) {
        self.change(|state| {
            let is_new = state.lobby.named(name).is_some_and(|person| person.offer != offer);
            if let Some(Offer { to: Some(to), variant }) = offer.as_ref().filter(|_| is_new)
                && state.lobby.named(to).is_some_and(|other| !other.invites(name))
            {
                state.tell(to, &format!("{name} challenges you to {}.", variant.describe()));
            }
            state.lobby.offer(name, offer);
        });
        self.seat_matches();
    }

    pub(super) fn decline(&self, name: &PlayerName, challenger: &PlayerName) {
        self.change(|state| {
            let offer = state.lobby.named(challenger).and_then(|person| person.offer.as_ref());
            if offer.is_some_and(|offer| offer.to.as_ref() == Some(name)) {
                state.lobby.offer(challenger, None);
                state.tell(challenger, &format!("{name} says not now."));
            }
        });
    }

    pub(super) fn sit_out(&self, name: &PlayerName, sits_out: bool) {
        self.change(|state| state.lobby.sit_out(name, sits_out));
    }

    /// Their games wait for them.
    pub(super) fn remove(&self, name: &PlayerName) {
        let connection = self.change(|state| {
            if !state.removed.contains(name) {
                state.removed.push(name.clone());
            }
            state.line_of(name).inspect(|line| line.close("The host has removed you."));
            state.lobby.named(name).map(|person| person.connection)
        });
        connection.into_iter().for_each(|connection| self.depart(connection));
        self.log(format!("{name} was removed"));
    }

    pub(super) fn let_back(&self, name: &PlayerName) -> Result<(), Error> {
        if !self.state().removed.contains(name) {
            return Err(Error::Refused(format!("{name} has not been removed")));
        }
        self.change(|state| state.removed.retain(|removed| removed != name));
        self.log(format!("{name} may come back"));
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// Makes a change that the lobby should hear of.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state();
        let value = change(&mut state);
        state.has_news = true;
        self.stirred.notify_one();
        value
    }

    /// Sleeps unless there is news to spread or a tournament to run.
    fn keep_house(&self) {
        loop {
            let is_quiet = |state: &mut State| !state.has_news && !state.is_closed;
            let limit =
                if self.state().is_running { ARENA_TICK } else { Duration::from_secs(3600) };
            drop(self.stirred.wait_timeout_while(self.state(), limit, is_quiet));
            if self.state().is_closed {
                return;
            }
            self.run_arena();
            let (listeners, is_csv_due) = {
                let mut state = self.state();
                state.clear_finished_tables();
                (state.take_listeners(), std::mem::take(&mut state.is_csv_due))
            };
            for line in listeners {
                line.wake();
                thread::sleep(STAGGER);
            }
            let warnings = if is_csv_due { self.store.refresh_csv() } else { Vec::new() };
            warnings
                .into_iter()
                .chain(self.store.take_news())
                .for_each(|warning| self.warn_host(&warning));
        }
    }

    fn warn_host(&self, warning: &str) {
        let state = self.state();
        state.host.and_then(|host| state.lines.get(&host)).inspect(|line| line.tell(warning));
        self.log(format!("warning: {warning}"));
    }
}

impl State {
    fn line_of(&self, name: &PlayerName) -> Option<&Arc<dyn Client>> {
        self.lines.get(&self.lobby.named(name)?.connection)
    }

    fn tell(&self, name: &PlayerName, news: &str) {
        if let Some(line) = self.line_of(name) {
            line.tell(news);
            line.wake();
        }
    }

    fn wake_table(&self, table: GameId) {
        let present =
            self.lobby.people().iter().filter(|person| person.doing.table() == Some(table));
        present
            .filter_map(|person| self.lines.get(&person.connection))
            .for_each(|line| line.wake());
    }

    fn take_listeners(&mut self) -> Vec<Arc<dyn Client>> {
        let waiting = self.lobby.people().iter().filter(|person| person.doing == Doing::Waiting);
        let connections = self.host.into_iter().chain(waiting.map(|person| person.connection));
        let has_news = std::mem::take(&mut self.has_news);
        connections
            .filter(|_| has_news)
            .filter_map(|connection| self.lines.get(&connection).cloned())
            .collect()
    }
}
