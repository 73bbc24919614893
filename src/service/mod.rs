//! All that a front end may ask for, and who may ask it. Front ends never touch the store.

mod daily;
mod games;
mod keeping;
mod players;
mod records;
mod sign_in;

use std::{
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

pub(crate) use daily::today;
pub(crate) use games::Sitting;
pub(crate) use keeping::{Keeping, Receipt, Ticket, Unsaved, Verdict};
pub(crate) use sign_in::{Admission, Entry, Proof};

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
    unsaved: Mutex<Vec<Ticket>>,
    /// Whether a leaderboard has been changed since its CSV copy was last refreshed.
    csv_is_due: AtomicBool,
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
        }
    }

    /// The settings, and what is wrong with their file.
    pub(crate) fn settings(&self) -> (Settings, Option<String>) {
        self.settings.load()
    }

    pub(crate) fn set(&self, setting: &Setting) -> Result<(), Error> {
        self.settings.save(setting)
    }

    /// Something that the user should know, though it made nothing fail.
    pub(crate) fn take_news(&self) -> Option<String> {
        self.store.take_news()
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
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests;
