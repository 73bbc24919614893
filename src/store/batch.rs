//! A server's writes, many to a transaction. Each is whole or undone, and fails alone.

use jiff::Timestamp;
use rusqlite::{Connection, params};

use super::{
    account::Account,
    attendance,
    database::Store,
    experiments,
    games::{self, Place, Receipt},
    lesson::{self, LessonChanges},
    password::PasswordHash,
    players,
    snapshot::{Served, Snapshot},
    tournaments,
    watch::Revision,
};
use crate::{
    data::{Error, GameId},
    play::{
        Session, Story,
        lab::{Apparatus, LabNumber, Step},
        tournament::{Schedule, TournamentId},
    },
};

/// One open transaction.
pub(crate) struct Batch<'a> {
    store: &'a Store,
    sql: &'a Connection,
}

/// A server's game as it is to be stored.
#[derive(Debug)]
pub(crate) struct ServedGame {
    /// `None` for a new game.
    pub(crate) id: Option<GameId>,
    pub(crate) session: Session,
    pub(crate) served: Served,
    /// The accounts of its people, from which a new row takes their names.
    pub(crate) people: Vec<Account>,
    /// Those on whose sign-in this is done. It fails if one has lapsed, or is not playing.
    pub(crate) signed_in: Vec<Account>,
}

impl Store {
    pub(crate) fn batch<T>(
        &self,
        work: impl FnOnce(&Batch<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.write(|sql| work(&Batch { store: self, sql }))
    }
}

impl Batch<'_> {
    /// The revision that this transaction began on.
    pub(crate) fn revision(&self) -> Result<Revision, Error> {
        Revision::read(self.sql)
    }

    pub(crate) fn snapshot(&self) -> Result<Snapshot, Error> {
        Snapshot::read(self.sql)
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

    /// `story` is given if the game is over.
    pub(crate) fn save_game(
        &self,
        game: &ServedGame,
        story: Option<&Story>,
    ) -> Result<Receipt, Error> {
        let id = match game.id {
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
        let place = Place { id, file: self.store.file() };
        let receipt = games::play_on(self.sql, place, &game.session, story)?;
        if game.id.is_none() || story.is_some() {
            attendance::note_game(self.sql, id, story.is_some())?;
        }
        Ok(receipt)
    }

    fn add_game(&self, game: &ServedGame) -> Result<GameId, Error> {
        let id = games::insert(self.sql, &game.session, &game.people)?;
        let [first_wins, second_wins] = game.served.series.0;
        self.sql.execute(
            "INSERT OR REPLACE INTO served VALUES (?, ?, ?, ?)",
            params![id, game.served.tournament, first_wins, second_wins],
        )?;
        Ok(id)
    }

    /// A tournament takes the place of any experiment.
    pub(crate) fn add_tournament(&self, schedule: &Schedule) -> Result<TournamentId, Error> {
        self.end_lab()?;
        tournaments::add(self.sql, schedule)
    }

    pub(crate) fn save_clock(&self, id: TournamentId, schedule: &Schedule) -> Result<(), Error> {
        tournaments::save_clock(self.sql, id, schedule)
    }

    pub(crate) fn start_lab(&self, apparatus: Apparatus) -> Result<LabNumber, Error> {
        experiments::start(self.sql, apparatus)
    }

    /// `pupil` is `None` for a step of the host's.
    pub(crate) fn add_lab_step(
        &self,
        lab: LabNumber,
        pupil: Option<&Account>,
        step: &Step,
    ) -> Result<(), Error> {
        experiments::add_step(self.sql, lab, pupil, step)
    }

    pub(crate) fn end_lab(&self) -> Result<(), Error> {
        experiments::close(self.sql)
    }

    pub(crate) fn save_lesson(&self, changes: &LessonChanges, now: Timestamp) -> Result<(), Error> {
        lesson::save(self.sql, changes, now)
    }

    /// Puts a guest's name on the list, unless it is there.
    pub(crate) fn enrol(&self, account: &Account) -> Result<(), Error> {
        if account.current(self.sql)?.is_listed() {
            return Ok(());
        }
        let name = players::roster(self.sql)?.admit(account.name())?;
        let is_made_up = !players::has_played(self.sql, &name)?;
        self.sql.execute(
            "INSERT INTO players (name_key, name, made_up) VALUES (?, ?, ?)",
            params![name.key(), name.as_str(), is_made_up],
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
