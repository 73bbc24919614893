//! All that a front end may ask for, and who may ask it. Front ends never touch the store.

mod calendar;
mod classes;
pub(crate) mod clock;
mod coach;
mod connection;
mod daily;
mod guest;
mod hosting;
mod joining;
mod lab;
mod lists;
mod local_table;
mod players;
mod records;
mod role;
pub(crate) mod room;
mod scheduler;
mod sign_in;
mod tables;
mod writer;

use std::{
    path::PathBuf,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use self::{guest::Visitor, lab::LocalLab, tables::LocalTables};
use crate::{
    data::{Error, Setting, Settings},
    play::{Chance, Seed},
    store::{Device, Folders, Paths, SettingsFile, Store},
};

pub(crate) use calendar::{Calendar, Today};
pub(crate) use classes::ListedClass;
pub(crate) use connection::{Client, Connection, RoomHandle};
pub(crate) use guest::{GuestCommand, Origin};
pub(crate) use joining::{Greeting, Welcome};
pub(crate) use lists::Picked;
pub(crate) use role::Role;
pub(crate) use room::{
    Attendance, Doing, HostRequest, Listing, MemberRequest, Offer, Person, Progress, RoomView,
};
pub(crate) use scheduler::{RoomSetup, RunningRoom};
pub(crate) use sign_in::{Admission, Entry, Proof};
pub(crate) use tables::TableAnswer;

pub(crate) use crate::store::{lock, typed_path};

#[derive(Debug)]
pub(crate) struct Service {
    store: Store,
    settings: SettingsFile,
    seeds: Mutex<Chance>,
    calendar: Calendar,
    /// The one folder to pick and save in. With `None`, those are the user's own.
    only_folder: Option<PathBuf>,
    tables: Mutex<LocalTables>,
    lab: Mutex<Option<LocalLab>>,
    /// A local game's save that takes longer than this counts as failed.
    save_timeout: Duration,
    /// Warnings that the user has yet to be given.
    news: Mutex<Vec<String>>,
    /// Whether a leaderboard may have changed since its CSV copy was last refreshed.
    csv_is_due: AtomicBool,
    /// On a server, each connection has a service of its own.
    visitor: Option<Visitor>,
}

impl Service {
    /// `patience` is how long to wait for another program's lock.
    pub(crate) fn new(paths: Option<Paths>, patience: Duration) -> Self {
        let seed = Seed::given_or_fresh(None).value;
        let save_timeout = patience + Duration::from_secs(1);
        Self { save_timeout, only_folder: None, ..Self::seeded(paths, patience, seed) }
    }

    /// A service that leaves nothing to chance: its dice are given, it waits out a slow disk, and it
    /// keeps to its data folder.
    pub(crate) fn seeded(paths: Option<Paths>, patience: Duration, seed: u64) -> Self {
        Self {
            // An earlier run may have been killed between a result and its copy in the file.
            csv_is_due: AtomicBool::new(paths.is_some()),
            settings: SettingsFile::new(paths.as_ref()),
            only_folder: paths.as_ref().map(|paths| paths.folder().to_owned()),
            store: Store::new(paths).with_patience(patience),
            seeds: Mutex::new(Chance::new(seed)),
            calendar: Calendar::system(),
            tables: Mutex::default(),
            lab: Mutex::default(),
            save_timeout: Duration::MAX,
            news: Mutex::default(),
            visitor: None,
        }
    }

    #[cfg(test)]
    pub(crate) fn set_clock(&mut self, clock: clock::Clock) {
        self.calendar = Calendar(clock);
    }

    /// A guest's service is given no settings file, so none can be read or written through it.
    pub(crate) fn for_guest(connection: Connection, origin: Origin) -> Self {
        connection.identify(origin.device.clone(), origin.login.clone());
        let room = connection.room.clone();
        let store =
            connection.room.store().for_guest(move |error| room.warn_host(error.to_string()));
        let visitor = Visitor { connection, role: Role::Guest, origin };
        Self { store, visitor: Some(visitor), ..Self::new(None, Duration::ZERO) }
    }

    pub(crate) fn for_host(connection: Connection, paths: Option<&Paths>) -> Self {
        connection.identify(Device::Host, None);
        let origin = Origin { address: String::new(), device: Device::Host, login: None };
        Self {
            store: connection.room.store().clone(),
            settings: SettingsFile::new(paths),
            visitor: Some(Visitor { connection, role: Role::Host, origin }),
            ..Self::new(None, Duration::ZERO)
        }
    }

    /// The settings, and why any could not be read. A guest who has joined has their own.
    pub(crate) fn settings(&self) -> (Settings, Option<String>) {
        let (Role::Guest, Ok(proof)) = (self.role(), self.own_proof()) else {
            return self.settings.load();
        };
        match proof.account().and_then(|account| self.store.guest_settings(account)) {
            Ok(settings) => (settings, None),
            Err(error) => (Settings::default(), Some(error.to_string())),
        }
    }

    pub(crate) fn set(&self, setting: &Setting) -> Result<(), Error> {
        let is_name = matches!(setting, Setting::Player(_) | Setting::SecondPlayer(_));
        if let (Role::Alone, Setting::Player(name)) = (self.role(), setting) {
            // If this fails, the worst that follows is that the lessons are offered again.
            let _ = self.store.claim_lessons_done(name);
        }
        match self.role() {
            // All classes have one settings file, so a pupil's name must not be kept in it.
            Role::Alone if is_name && self.store.class().is_some() => Ok(()),
            Role::Guest => self.store.set_for_guest(self.own_proof()?.account()?, setting),
            Role::Alone | Role::Host => self.settings.save(setting),
        }
    }

    /// Takes any warnings that the user should have, though they made nothing fail.
    pub(crate) fn take_news(&self) -> Vec<String> {
        // On a server, the room passes the store's news on to the host.
        let from_store = if self.visitor.is_none() { self.store.take_news() } else { None };
        from_store.into_iter().chain(lock(&self.news).drain(..)).collect()
    }

    /// Returns the job of rewriting `leaderboard.csv`, if that is due. The job is slow for a large
    /// board, so the caller picks the thread. The job returns anything that the user should be
    /// told.
    pub(crate) fn take_chore(&self) -> Option<impl FnOnce() -> Vec<String> + Send + use<>> {
        let store = self.store.with_patience(Store::PATIENCE);
        let is_due = self.csv_is_due.swap(false, Ordering::Relaxed);
        is_due.then_some(move || store.refresh_csv())
    }

    fn folders(&self) -> Folders {
        self.only_folder.as_deref().map_or_else(Folders::of_user, Folders::only)
    }

    fn note_board_changed(&self) {
        self.csv_is_due.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests;
