//! Opening the database, and the two ways to use it: `read` and `write`.

use std::{
    cell::Cell,
    fs, io,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use rusqlite::{Connection, ErrorCode, Row, TransactionBehavior, types::Type};

use super::{Error, Paths, paths};
use crate::play::Keyword;

/// One script for each schema version, in order.
const MIGRATIONS: [&str; 1] = [include_str!("schema.sql")];
/// "NmRc", which tells our files from other SQLite databases.
const APPLICATION_ID: i32 = 0x4e6d_5263;
const SMALLEST_PAGE: u64 = 512;

/// The database, opened on first use and tried again after a failure.
#[derive(Debug)]
pub(crate) struct Store {
    paths: Option<Paths>,
    patience: Duration,
    pub(super) database: Option<Database>,
}

impl Store {
    /// How long to wait for another program's lock, unless told otherwise.
    pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

    pub(crate) const fn new(paths: Option<Paths>) -> Self {
        Self { paths, patience: Self::PATIENCE, database: None }
    }

    pub(crate) fn set_patience(&mut self, patience: Duration) {
        self.patience = patience;
        if let Some(database) = &self.database {
            let _keeps_the_old_limit = database.connection.busy_timeout(patience);
        }
    }

    /// Whether nothing has ever been stored, so that a look need not create the file.
    pub(crate) fn is_new(&self) -> bool {
        self.paths.as_ref().is_some_and(|paths| paths.database.try_exists().is_ok_and(|is| !is))
    }

    pub(crate) fn open(&mut self) -> Result<&mut Database, Error> {
        let database = match self.database.take() {
            Some(database) => database,
            None => Database::open(self.paths.as_ref().ok_or(Error::NoHome)?, self.patience)?,
        };
        Ok(self.database.insert(database))
    }
}

#[derive(Debug)]
pub(crate) struct Database {
    pub(super) connection: Connection,
    pub(super) paths: Paths,
    /// Whether the file is sound. It is checked before the first write, not at start-up.
    sound: Cell<Option<bool>>,
}

/// Lets `?` carry SQLite's errors and our own out of one transaction.
pub(super) enum Fault {
    Sql(rusqlite::Error),
    Store(Error),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sql(error)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Store(error)
    }
}

impl Database {
    fn open(paths: &Paths, patience: Duration) -> Result<Self, Error> {
        let path = &paths.database;
        create_private(path).map_err(Error::file(path))?;
        // SQLite takes some very short files for empty ones, and would write over them.
        if fs::metadata(path).is_ok_and(|file| (1..SMALLEST_PAGE).contains(&file.len())) {
            return Err(Error::Damaged(path.clone()));
        }
        let sql = |cause| Error::database(path, cause);
        let connection = Connection::open(path).map_err(sql)?;
        connection.busy_timeout(patience).map_err(sql)?;
        let database = Self { connection, paths: paths.clone(), sound: Cell::new(None) };
        let version = database.read(|sql| database.version(sql))?;
        // Under WAL this survives kill -9. A power cut can cost the last steps, not the file.
        database.connection.pragma_update(None, "synchronous", "normal").map_err(sql)?;
        if version < MIGRATIONS.len() {
            use_wal(&database.connection, patience).map_err(sql)?;
            database.write(|sql| {
                // Another copy may have got there first.
                for script in &MIGRATIONS[database.version(sql)?..] {
                    sql.execute_batch(script)?;
                }
                sql.pragma_update(None, "application_id", APPLICATION_ID)?;
                Ok(sql.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?)
            })?;
        }
        Ok(database)
    }

    /// The schema version, if this is a file that we may use.
    fn version(&self, sql: &Connection) -> Result<usize, Fault> {
        let number = |query| sql.query_row(query, [], |row| row.get::<_, i64>(0));
        let (version, owner) = (number("PRAGMA user_version")?, number("PRAGMA application_id")?);
        let path = self.paths.database.clone();
        if version > MIGRATIONS.len() as i64 {
            return Err(Error::Newer(path).into());
        }
        let ours = version > 0 && owner == i64::from(APPLICATION_ID);
        if !ours && (version != 0 || number("SELECT count(*) FROM sqlite_schema")? > 0) {
            return Err(Error::Damaged(path).into());
        }
        Ok(version as usize)
    }

    /// Runs queries against one consistent view.
    pub(super) fn read<T>(
        &self,
        queries: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, Error> {
        self.transact(TransactionBehavior::Deferred, queries)
    }

    /// Makes changes, all or nothing. The lock is taken first: two copies that each read and
    /// then asked to write would fail instead of waiting.
    pub(super) fn write<T>(
        &self,
        changes: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, Error> {
        if self.sound.get().is_none() {
            let check = |sql: &Connection| {
                Ok(sql.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))?)
            };
            self.sound.set(Some(self.read(check)? == "ok"));
        }
        if self.sound.get() == Some(false) {
            return Err(Error::Damaged(self.paths.database.clone()));
        }
        self.transact(TransactionBehavior::Immediate, changes)
    }

    fn transact<T>(
        &self,
        behaviour: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, Error> {
        let attempt = || {
            let transaction = rusqlite::Transaction::new_unchecked(&self.connection, behaviour)?;
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        attempt().map_err(|fault| {
            let error = match fault {
                Fault::Sql(cause) => Error::database(&self.paths.database, cause),
                Fault::Store(error) => error,
            };
            if matches!(error, Error::Damaged(_)) {
                self.sound.set(Some(false));
            }
            error
        })
    }
}

/// SQLite gives its journal files the same permissions as this one.
fn create_private(path: &Path) -> io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    paths::make_folder_for(path)?;
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path).map(drop)
}

/// This pragma ignores the busy timeout, so two first launches at once have to retry it.
fn use_wal(connection: &Connection, patience: Duration) -> rusqlite::Result<()> {
    let started = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "wal") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
                    && started.elapsed() < patience =>
            {
                thread::sleep(Duration::from_millis(5));
            }
            outcome => return outcome,
        }
    }
}

/// Reads a column of text through a parser, so that a stored value is checked like any other.
pub(super) fn parsed<T, E: ToString>(
    row: &Row<'_>,
    column: usize,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> rusqlite::Result<Option<T>> {
    let unreadable = |reason: String| {
        rusqlite::Error::FromSqlConversionFailure(column, Type::Text, reason.into())
    };
    let text = row.get_ref(column)?.as_str_or_null().map_err(|e| unreadable(e.to_string()))?;
    text.map(parse).transpose().map_err(|error| unreadable(error.to_string()))
}

/// As [`parsed`], for a column that cannot be null.
pub(super) fn required<T, E: ToString>(
    row: &Row<'_>,
    column: usize,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> rusqlite::Result<T> {
    let null = || rusqlite::Error::InvalidColumnType(column, String::new(), Type::Null);
    parsed(row, column, parse)?.ok_or_else(null)
}

pub(super) fn keyword<K: Keyword>(row: &Row<'_>, column: usize) -> rusqlite::Result<K> {
    required(row, column, K::parse)
}

/// A count or an offset as SQLite takes it.
pub(super) fn integer(count: usize) -> i64 {
    i64::try_from(count).unwrap_or(i64::MAX)
}
