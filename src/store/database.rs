//! The database, and the two ways to use it: `read` and `write`.
//!
//! Each use opens the file afresh. Nothing is held in between, so a file that has been deleted or
//! replaced is never written to by mistake.

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::{
    connect,
    ledger::Ledger,
    paths::Paths,
    schema,
    watch::{FileId, Identity, Watch},
};
use crate::data::Error;

/// A handle to the database. Its clones share what they know of the file.
#[derive(Clone, Debug)]
pub(crate) struct Store {
    paths: Option<Paths>,
    pub(super) patience: Duration,
    watch: Arc<Mutex<Watch>>,
    pub(super) ledger: Arc<Mutex<Ledger>>,
    /// This is held while older games are given their skill figures.
    pub(super) catching_up: Arc<Mutex<()>>,
    /// This is set in the store of a server's guest, who must not be shown the host's paths.
    host_warning: Option<HostWarning>,
}

/// Tells a server's host of an error that a guest has met.
#[derive(Clone)]
struct HostWarning(Arc<dyn Fn(&Error) + Send + Sync>);

impl fmt::Debug for HostWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HostWarning")
    }
}

impl Store {
    /// How long to wait for another program's lock, unless told otherwise.
    pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

    pub(crate) fn new(paths: Option<Paths>) -> Self {
        Self {
            paths,
            patience: Self::PATIENCE,
            watch: Arc::default(),
            ledger: Arc::default(),
            catching_up: Arc::default(),
            host_warning: None,
        }
    }

    /// Returns the same store with errors that name no file. `warn_host` gets the original errors.
    pub(crate) fn for_guest(&self, warn_host: impl Fn(&Error) + Send + Sync + 'static) -> Self {
        Self { host_warning: Some(HostWarning(Arc::new(warn_host))), ..self.clone() }
    }

    pub(crate) fn with_patience(&self, patience: Duration) -> Self {
        Self { patience, ..self.clone() }
    }

    /// Fails if nothing could be stored now.
    pub(crate) fn check_writable(&self) -> Result<(), Error> {
        self.write(|_| Ok(()))
    }

    /// Returns a message for the user, once, if the file has been deleted or replaced.
    pub(crate) fn take_news(&self) -> Option<String> {
        let path = self.paths.as_ref()?.database.display();
        let has_unreported_swap = std::mem::take(&mut self.watch().has_unreported_swap);
        has_unreported_swap
            .then(|| format!("{path} has been deleted or replaced. Saving goes on in the new file"))
    }

    /// From now on, a file that has been deleted or replaced is an error until it is put back.
    pub(super) fn keep_to_this_file(&self) {
        self.watch().keeps_to_file = true;
    }

    /// Identifies the database file. The value changes whenever the file turns out to have been
    /// replaced, because row ids mean something else in the new one.
    pub(super) fn file(&self) -> FileId {
        self.watch().file
    }

    /// Fails for a class that has been removed, so that nothing makes its folder again.
    pub(super) fn paths(&self) -> Result<&Paths, Error> {
        let paths = self.all_paths()?;
        match &paths.class {
            Some(class) if matches!(paths.folder().try_exists(), Ok(false)) => {
                Err(Error::ClassRemoved(class.name.to_string()))
            }
            _ => Ok(paths),
        }
    }

    /// The paths, for what all classes share.
    pub(super) fn all_paths(&self) -> Result<&Paths, Error> {
        self.paths.as_ref().ok_or(Error::NoHome)
    }

    /// Runs queries against one consistent view. Nobody can save meanwhile, so a pass over many
    /// rows should be made in several reads.
    pub(super) fn read<T>(
        &self,
        queries: impl FnOnce(&Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.with_path(|path| {
            let before = self.watch().seen;
            let sql = connect::to_read(path, self.patience)?;
            let _view = Transaction::new_unchecked(&sql, TransactionBehavior::Deferred)?;
            self.identify(&sql, before)?;
            queries(&sql)
        })
    }

    /// Makes changes, all or nothing. The write lock is taken first, because two processes that
    /// each read and then asked to write would fail instead of waiting.
    pub(super) fn write<T>(
        &self,
        changes: impl FnOnce(&Connection) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.with_path(|path| {
            let before = self.watch().seen;
            let sql = connect::to_write(path, self.patience)?;
            let found = self.identify(&sql, before)?;
            if !self.watch().is_checked {
                schema::check(&sql, path)?;
                self.watch().is_checked = true;
            }
            let transaction = Transaction::new_unchecked(&sql, TransactionBehavior::Immediate)?;
            // A restore may have come between the first look and the lock.
            self.identify(&sql, found)?;
            let value = changes(&sql)?;
            Identity::count_write(&sql)?;
            let written = Identity::read(&sql)?;
            transaction.commit()?;
            self.watch().compare(None, written);
            Ok(value)
        })
    }

    /// Reads which file is open, and compares that with what had been seen `before` it was opened.
    fn identify(
        &self,
        sql: &Connection,
        before: Option<Identity>,
    ) -> Result<Option<Identity>, Error> {
        let found = Identity::read(sql)?;
        if !self.watch().compare(before, found) {
            return Err(Error::Replaced(self.paths()?.database.clone()));
        }
        Ok(found)
    }

    /// Runs `work` on the database's path, and adds that path to any SQL error. For a guest, an
    /// error about the files goes to the host instead.
    fn with_path<T>(
        &self,
        work: impl FnOnce(&std::path::Path) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let path = &self.paths()?.database;
        let keeps_to_file = self.watch().keeps_to_file;
        // Opening a missing file would make a new one.
        let outcome = if keeps_to_file && matches!(path.try_exists(), Ok(false)) {
            Err(Error::Replaced(path.clone()))
        } else {
            work(path).map_err(|error| error.in_file(path))
        };
        if let Err(Error::Damaged(_)) = outcome {
            self.watch().is_checked = false;
        }
        if let Err(error) = &outcome
            && error.is_about_files()
            && let Some(HostWarning(warn_host)) = &self.host_warning
        {
            warn_host(error);
            return Err(Error::Unavailable);
        }
        outcome
    }

    fn watch(&self) -> MutexGuard<'_, Watch> {
        lock(&self.watch)
    }
}

/// Locks a mutex, even a poisoned one. Nothing behind these locks can be left half changed, so
/// another thread's panic does no harm.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
