//! What a server keeps for itself: its key, its games and its tournaments.

use std::{
    fs::{self, File, TryLockError},
    io,
};

use jiff::Timestamp;
use rusqlite::{Connection, params};

use super::{
    atomic,
    columns::{required, seat, variant},
    database::Store,
    error::Error,
    games::GameId,
    paths,
};
use crate::{
    play::{
        Keyword, Variant,
        tournament::{Bout, Tournament},
    },
    rules::BySide,
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Served {
    pub(crate) tournament: Option<i64>,
    /// Each seat's wins in the games before, if this is a rematch.
    pub(crate) series: BySide<u32>,
}

impl Store {
    /// The host key, which is made if there is none, and a lock that keeps a second server away.
    pub(crate) fn claim_for_server(
        &self,
        make_key: impl FnOnce() -> io::Result<String>,
    ) -> Result<(String, File), Error> {
        self.check_writable()?;
        let [key, lock] = ["host_key", "serve.lock"]
            .map(|name| self.paths().map(|paths| paths.database.with_file_name(name)));
        let (key, path) = (key?, lock?);
        let lock = paths::open_private(&path).map_err(Error::file(&path))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::file(&path)(io::Error::other(
                "another server is using this folder",
            )));
        }
        if !key.exists() {
            make_key()
                .and_then(|text| atomic::write(&key, text.as_bytes()))
                .map_err(Error::file(&key))?;
        }
        Ok((fs::read_to_string(&key).map_err(Error::file(&key))?, lock))
    }

    pub(crate) fn mark_served(
        &self,
        game: GameId,
        Served { tournament, series }: Served,
    ) -> Result<(), Error> {
        let insert = "INSERT OR REPLACE INTO served VALUES (?, ?, ?, ?)";
        self.write(|sql| {
            Ok(sql
                .execute(insert, params![game, tournament, series.0[0], series.0[1]])
                .map(drop)?)
        })
    }

    pub(crate) fn unfinished_served(&self) -> Result<Vec<(GameId, Served)>, Error> {
        self.read(|sql| {
            let mut query = sql.prepare(
                "SELECT id, tournament_id, first_wins, second_wins
                 FROM served JOIN games ON id = game_id WHERE winner IS NULL",
            )?;
            let rows = query.query_map([], |row| {
                Ok((
                    row.get(0)?,
                    Served { tournament: row.get(1)?, series: BySide([row.get(2)?, row.get(3)?]) },
                ))
            })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }

    pub(crate) fn add_tournament(
        &self,
        variant: Variant,
        starts: Timestamp,
        ends: Timestamp,
    ) -> Result<Tournament, Error> {
        self.write(|sql| {
            sql.execute(
                "INSERT INTO tournaments VALUES (NULL, ?, ?, ?, ?, ?)",
                params![
                    variant.kind.word(),
                    variant.rules.word(),
                    variant.size.get(),
                    starts.as_millisecond(),
                    ends.as_millisecond()
                ],
            )?;
            Ok(Tournament { id: sql.last_insert_rowid(), variant, starts, ends, bouts: Vec::new() })
        })
    }

    pub(crate) fn end_tournament(&self, id: i64, now: Timestamp) -> Result<(), Error> {
        let update = "UPDATE tournaments SET ends_at = min(ends_at, ?) WHERE id = ?";
        self.write(|sql| Ok(sql.execute(update, [now.as_millisecond(), id]).map(drop)?))
    }

    /// Newest first.
    pub(crate) fn tournaments(&self) -> Result<Vec<Tournament>, Error> {
        self.read(|sql| {
            let mut query = sql.prepare(
                "SELECT game, rules, spots, id, starts_at, ends_at
                 FROM tournaments ORDER BY id DESC",
            )?;
            let time = |millisecond| Timestamp::from_millisecond(millisecond).unwrap_or_default();
            let rows = query.query_map([], |row| {
                let id = row.get(3)?;
                Ok(Tournament {
                    id,
                    variant: variant(row)?,
                    starts: time(row.get(4)?),
                    ends: time(row.get(5)?),
                    bouts: bouts(sql, id)?,
                })
            })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }
}

fn bouts(sql: &Connection, tournament: i64) -> rusqlite::Result<Vec<Bout>> {
    let mut query = sql.prepare_cached(
        "SELECT id, first_name, second_name, winner FROM served JOIN games ON id = game_id
         WHERE tournament_id = ? ORDER BY id",
    )?;
    let bouts = query.query_map([tournament], |row| {
        let people = BySide([required(row, 1, str::parse)?, required(row, 2, str::parse)?]);
        Ok(Bout { game: row.get(0)?, people, winner: seat(row, 3)? })
    })?;
    bouts.collect()
}
