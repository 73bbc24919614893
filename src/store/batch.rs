//! A server's writes, many to a transaction. Each is whole or undone, and fails alone.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, params};

use super::{
    account::Account,
    database::Store,
    error::Error,
    games::{self, GameId, Place, SavedGame},
    password::PasswordHash,
    players, removed,
    snapshot::{Served, Snapshot},
    tournaments,
    watch::{FileId, Version},
};
use crate::play::{Session, tournament::Schedule};

/// One open transaction.
pub(crate) struct Batch<'a> {
    store: &'a Store,
    sql: &'a Connection,
    file: FileId,
}

/// A server's game as it is to be stored.
#[derive(Debug)]
pub(crate) struct ServedGame {
    /// `None` for a new game.
    pub(crate) place: Option<Place>,
    pub(crate) session: Session,
    pub(crate) served: Served,
    /// The accounts of its people, from which a new row takes their names.
    pub(crate) people: Vec<Account>,
    /// Those on whose sign-in this is done. It fails if one has lapsed, or has no seat.
    pub(crate) signed_in: Vec<Account>,
}

impl Store {
    pub(crate) fn batch<T>(
        &self,
        work: impl FnOnce(&Batch<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.write(|sql| work(&Batch { store: self, sql, file: self.file() }))
    }
}

impl Batch<'_> {
    /// The version that this transaction began on.
    pub(crate) fn version(&self) -> Result<Version, Error> {
        Version::read(self.sql, self.file)
    }

    pub(crate) fn snapshot(&self, now: Timestamp) -> Result<Snapshot, Error> {
        Snapshot::read(self.sql, self.file, now)
    }

    /// Undoes a change if it fails. The inner error is that change's alone. After the outer one,
    /// nothing in the transaction can be saved.
    pub(crate) fn alone<T>(
        &self,
        change: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Result<T, Error>, Error> {
        let run = |statement| self.sql.prepare_cached(statement)?.execute([]);
        let path = &self.store.paths()?.database;
        run("SAVEPOINT change")?;
        let outcome = match change().map_err(|error| error.in_file(path)) {
            Ok(value) => Ok(value),
            Err(error @ (Error::Full(_) | Error::Damaged(_))) => return Err(error),
            // After some errors SQLite has already undone the whole transaction.
            Err(error) if self.sql.is_autocommit() => return Err(error),
            Err(error) => {
                run("ROLLBACK TO change")?;
                Err(error)
            }
        };
        run("RELEASE change")?;
        Ok(outcome)
    }

    /// Saves a game, which is added to the file if it is new or comes from one that was replaced.
    pub(crate) fn save_game(&self, game: &ServedGame) -> Result<SavedGame, Error> {
        let known = match game.place {
            Some(place) if place.file == self.file => Some(place.id),
            Some(_) => self.find_by_seed(&game.session)?,
            None => None,
        };
        let id = match known {
            Some(id) => id,
            None => self.add_game(game)?,
        };
        let (stored, _) = games::fetch(self.sql, id)?.ok_or(Error::Superseded)?;
        for account in &game.signed_in {
            let current = account.confirm(self.sql)?;
            if stored.setup.side_of(current.name()).is_none() {
                return Err(Error::Superseded);
            }
        }
        let story = games::story_if_over(&game.session);
        games::play_on(self.sql, Place { id, file: self.file }, &game.session, story.as_ref())
    }

    /// A server draws each seed afresh, so a seed tells one of its games in any file.
    fn find_by_seed(&self, session: &Session) -> Result<Option<GameId>, Error> {
        let query = "SELECT id FROM served JOIN games ON id = game_id WHERE seed = ?";
        let seed = session.seed().value.cast_signed();
        Ok(self.sql.query_row(query, [seed], |row| row.get(0)).optional()?)
    }

    fn add_game(&self, game: &ServedGame) -> Result<GameId, Error> {
        let id = games::insert(self.sql, &game.session, &game.people)?;
        let tournament = match &game.served.tournament {
            Some(schedule) => Some(tournaments::find_or_add(self.sql, schedule)?),
            None => None,
        };
        let [first_wins, second_wins] = game.served.series.0;
        self.sql.execute(
            "INSERT OR REPLACE INTO served VALUES (?, ?, ?, ?)",
            params![id, tournament, first_wins, second_wins],
        )?;
        Ok(id)
    }

    /// Returns the tournament's id.
    pub(crate) fn save_tournament(&self, schedule: &Schedule) -> Result<i64, Error> {
        tournaments::save(self.sql, schedule)
    }

    pub(crate) fn save_removed(&self, accounts: &[Account]) -> Result<(), Error> {
        removed::replace(self.sql, accounts)
    }

    /// Puts an account on the list, unless it is there. One from a file that was replaced keeps
    /// its id and its password.
    pub(crate) fn enrol(&self, account: &Account) -> Result<(), Error> {
        if account.current(self.sql)?.is_listed() {
            return Ok(());
        }
        let name = match account.id() {
            Some(_) => account.name().clone(),
            None => players::roster(self.sql)?.admit(account.name())?,
        };
        self.sql.execute(
            "INSERT INTO players VALUES (?, ?, ?, coalesce(?, random()))",
            params![name.key(), name.as_str(), account.hash(), account.id()],
        )?;
        Ok(())
    }

    /// Returns the account as it then is.
    pub(crate) fn set_password(
        &self,
        account: &Account,
        hash: Option<&PasswordHash>,
    ) -> Result<Account, Error> {
        players::set_hash(self.sql, account, hash)
    }
}
