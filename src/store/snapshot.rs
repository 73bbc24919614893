//! All that a server needs to know of the database, read at one moment.

use jiff::Timestamp;
use rusqlite::Connection;

use super::{
    account::Account,
    database::Store,
    error::Error,
    games::{self, Place},
    removed,
    tournaments::{self, SCHEDULE},
    watch::{FileId, Version},
};
use crate::{
    play::{
        Record,
        tournament::{Schedule, Tournament},
    },
    rules::BySide,
};

#[derive(Debug)]
pub(crate) struct Snapshot {
    pub(crate) file: FileId,
    /// The listed players, by name.
    pub(crate) accounts: Vec<Account>,
    pub(crate) removed: Vec<Account>,
    /// A server's unfinished games, and all the games of `tournament`.
    pub(crate) games: Vec<ServedRecord>,
    /// The latest, unless it is over.
    pub(crate) tournament: Option<Tournament>,
}

/// What is stored about a game because a server began it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Served {
    pub(crate) tournament: Option<Schedule>,
    /// Each seat's wins in the games before, if this is a rematch.
    pub(crate) series: BySide<u32>,
}

#[derive(Debug)]
pub(crate) struct ServedRecord {
    pub(crate) place: Place,
    pub(crate) record: Record,
    pub(crate) served: Served,
}

impl Store {
    /// The database's version, and a snapshot unless that is the version already `known`.
    pub(crate) fn snapshot(
        &self,
        known: Option<Version>,
        now: Timestamp,
    ) -> Result<(Version, Option<Snapshot>), Error> {
        self.read(|sql| {
            let file = self.file();
            let version = Version::read(sql, file)?;
            let has_changed = known != Some(version);
            Ok((version, has_changed.then(|| Snapshot::read(sql, file, now)).transpose()?))
        })
    }
}

impl Snapshot {
    pub(super) fn read(sql: &Connection, file: FileId, now: Timestamp) -> Result<Self, Error> {
        let latest = tournaments::newest(sql, 1)?.pop();
        let tournament = latest.filter(|tournament| !tournament.is_over(now));
        let games = served_games(sql, file, tournament.as_ref().map(|tournament| tournament.id))?;
        Ok(Self {
            file,
            accounts: Account::all(sql)?,
            removed: removed::all(sql)?,
            games,
            tournament,
        })
    }
}

/// Leaves out a game whose row cannot be read, so that it does not stop the others.
fn served_games(
    sql: &Connection,
    file: FileId,
    tournament: Option<i64>,
) -> Result<Vec<ServedRecord>, Error> {
    let mut query = sql.prepare(&format!(
        "SELECT {SCHEDULE}, game_id, first_wins, second_wins
         FROM served JOIN games ON games.id = game_id
         LEFT JOIN tournaments ON tournaments.id = tournament_id
         WHERE winner IS NULL OR tournament_id = ? ORDER BY game_id"
    ))?;
    let mut rows = query.query([tournament])?;
    let mut found = Vec::new();
    while let Some(row) = rows.next()? {
        let place = Place { id: row.get("game_id")?, file };
        let served = Served {
            tournament: tournaments::schedule(row).ok(),
            series: BySide([row.get("first_wins")?, row.get("second_wins")?]),
        };
        match games::fetch(sql, place.id) {
            Ok(Some((record, _))) => found.push(ServedRecord { place, record, served }),
            Err(Error::Sql(cause)) if cause.sqlite_error_code().is_some() => {
                return Err(cause.into());
            }
            Ok(None) | Err(_) => {}
        }
    }
    Ok(found)
}
