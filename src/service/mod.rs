//! All that a front end may ask for, and who may ask it. Front ends never touch the store.

mod daily;
mod games;
mod guest;
mod hosting;
mod players;
mod records;
pub(crate) mod room;
mod saving;
mod sign_in;
mod table;

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

pub(crate) use daily::today;
pub(crate) use games::ActiveGame;
pub(crate) use guest::{GuestCommand, Origin, Role, Welcome};
pub(crate) use saving::SaveHandle;
pub(crate) use sign_in::{Admission, Entry, Proof};
pub(crate) use table::{Move, Receipt, SavePolicy, Table, Unsaved, Update};

use self::{
    guest::Visitor,
    room::{Connection, Room},
};
pub(crate) use crate::store::Error;
use crate::{
    play::{Chance, Seed},
    store::{Paths, Setting, Settings, SettingsFile, Store},
};

#[derive(Debug)]
pub(crate) struct Service {
    store: Store,
    settings: SettingsFile,
    seeds: Mutex<Chance>,
    /// Games whose last save failed, and may yet succeed.
    unsaved: Mutex<Vec<SaveHandle>>,
    /// Whether a leaderboard has been changed since its CSV copy was last refreshed.
    csv_is_due: AtomicBool,
    /// On a server, each connection has a service of its own.
    visitor: Option<Visitor>,
}

impl Service {
    /// `patience` is how long to wait for another program's lock.
    pub(crate) fn new(paths: Option<Paths>, patience: Duration) -> Self {
        Self::seeded(paths, patience, Seed::given_or_fresh(None).value)
    }

    pub(crate) fn seeded(paths: Option<Paths>, patience: Duration, seed: u64) -> Self {
        Self {
            settings: SettingsFile::new(paths.as_ref()),
            store: Store::new(paths).with_patience(patience),
            seeds: Mutex::new(Chance::new(seed)),
            unsaved: Mutex::default(),
            csv_is_due: AtomicBool::new(false),
            visitor: None,
        }
    }

    /// It is given no settings file, so none can be read or written through it.
    pub(crate) fn for_guest(room: &Arc<Room>, connection: Connection, origin: Origin) -> Self {
        let visitor = Visitor {
            room: Arc::clone(room),
            connection,
            role: Role::Guest,
            origin,
            proof: Mutex::default(),
        };
        Self {
            store: room.store.clone(),
            visitor: Some(visitor),
            ..Self::new(None, Duration::ZERO)
        }
    }

    pub(crate) fn for_host(
        room: &Arc<Room>,
        connection: Connection,
        paths: Option<&Paths>,
    ) -> Self {
        room.make_host(connection);
        let mut service = Self::for_guest(room, connection, Origin::default());
        service.visitor.iter_mut().for_each(|visitor| visitor.role = Role::Host);
        Self { settings: SettingsFile::new(paths), ..service }
    }

    /// The settings, and what is wrong with their file.
    pub(crate) fn settings(&self) -> (Settings, Option<String>) {
        self.settings.load()
    }

    pub(crate) fn set(&self, setting: &Setting) -> Result<(), Error> {
        match self.role() {
            Role::Guest => self.store.set_for_guest(self.own_proof()?.account()?, setting),
            Role::Alone | Role::Host => self.settings.save(setting),
        }
    }

    /// Something that the user should know, though it made nothing fail.
    pub(crate) fn take_news(&self) -> Option<String> {
        self.as_owner().ok().and_then(|()| self.store.take_news())
    }

    /// The rewrite of `leaderboard.csv`, if one is due. It is slow for a large board, so the
    /// caller picks the thread. It returns anything the user should be told.
    pub(crate) fn take_chore(&self) -> Option<impl FnOnce() -> Vec<String> + Send + use<>> {
        let store = self.store.with_patience(Store::PATIENCE);
        self.csv_is_due.swap(false, Ordering::Relaxed).then_some(move || store.refresh_csv())
    }

    fn note_board_changed(&self) {
        self.csv_is_due.store(true, Ordering::Relaxed);
    }
}

/// Nothing behind these locks can be left half changed, so another thread's panic does no harm.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests;
