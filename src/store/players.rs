//! The list of players.

use rayon::prelude::*;
use rusqlite::{Connection, OptionalExtension, params};

use super::{columns::required, database::Store, error::Error, password::Password};
use crate::play::PlayerName;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Player {
    pub(crate) name: PlayerName,
    pub(crate) has_password: bool,
}

/// The answer to a sign-in. A listed name comes back spelt as it is on the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Admission {
    Admitted(PlayerName),
    Unlisted(PlayerName),
    NeedsPassword(PlayerName),
    WrongPassword(PlayerName),
}

impl Store {
    pub(crate) fn players(&self) -> Result<Vec<Player>, Error> {
        self.read(|sql| {
            let mut query =
                sql.prepare("SELECT name, password IS NOT NULL FROM players ORDER BY name_key")?;
            let players = query.query_map([], |row| {
                Ok(Player { name: required(row, 0, str::parse)?, has_password: row.get(1)? })
            })?;
            Ok(players.collect::<Result<_, _>>()?)
        })
    }

    pub(crate) fn sign_in(
        &self,
        name: &PlayerName,
        password: Option<&Password>,
    ) -> Result<Admission, Error> {
        Ok(match (self.read(|sql| find(sql, name))?, password) {
            (None, _) => Admission::Unlisted(name.clone()),
            (Some((name, None)), _) => Admission::Admitted(name),
            (Some((name, Some(_))), None) => Admission::NeedsPassword(name),
            (Some((name, Some(hash))), Some(given)) if given.matches(&hash) => {
                Admission::Admitted(name)
            }
            (Some((name, _)), _) => Admission::WrongPassword(name),
        })
    }

    pub(crate) fn add_player(
        &self,
        name: &PlayerName,
        password: Option<&Password>,
    ) -> Result<(), Error> {
        match self.import_players(&[(name.clone(), password.cloned())], false)? {
            0 => Err(Error::AlreadyListed(name.to_string())),
            _ => Ok(()),
        }
    }

    /// Adds those who are not yet listed, and returns how many. Nobody's password is replaced.
    pub(crate) fn import_players(
        &self,
        players: &[(PlayerName, Option<Password>)],
        dry_run: bool,
    ) -> Result<usize, Error> {
        let new = self.read(|sql| {
            let mut new = Vec::new();
            for player in players {
                new.extend(find(sql, &player.0)?.is_none().then_some(player));
            }
            Ok(new)
        })?;
        if dry_run {
            return Ok(new.len());
        }
        // Hashing is slow on purpose, so it is done before the lock is taken.
        let hash =
            |player: &&(_, Option<Password>)| player.1.as_ref().map(Password::hash).transpose();
        let hashes: Vec<Option<String>> = match new.len() {
            0 | 1 => new.iter().map(hash).collect::<Result<_, _>>()?,
            _ => new.par_iter().map(hash).collect::<Result<_, _>>()?,
        };
        self.write(|sql| {
            let mut insert = sql.prepare("INSERT OR IGNORE INTO players VALUES (?, ?, ?)")?;
            let mut added = 0;
            for ((name, _), hash) in new.iter().zip(hashes) {
                added += insert.execute(params![name.key(), name.as_str(), hash])?;
            }
            Ok(added)
        })
    }

    /// The player's scores and games follow them.
    pub(crate) fn rename_player(&self, old: &PlayerName, new: &PlayerName) -> Result<(), Error> {
        self.write(|sql| {
            if old != new && find(sql, new)?.is_some() {
                return Err(Error::AlreadyListed(new.to_string()));
            }
            let met = "SELECT EXISTS (SELECT 1 FROM games
                       WHERE (first_key, second_key) IN (VALUES (?1, ?2), (?2, ?1)))";
            if sql.query_row(met, [old.key(), new.key()], |row| row.get(0))? {
                return Err(Error::OwnOpponent(old.to_string(), new.to_string()));
            }
            let rename = |table: &str, name: &str, key: &str| {
                let update = format!("UPDATE {table} SET {name} = ?, {key} = ? WHERE {key} = ?");
                sql.execute(&update, [new.as_str(), new.key(), old.key()])
            };
            changed(rename("players", "name", "name_key")?, old)?;
            rename("games", "first_name", "first_key")?;
            rename("games", "second_name", "second_key")?;
            rename("scores", "name", "name_key")?;
            Ok(())
        })
    }

    /// The player's scores and games stay.
    pub(crate) fn remove_player(&self, name: &PlayerName) -> Result<(), Error> {
        self.write(|sql| {
            changed(sql.execute("DELETE FROM players WHERE name_key = ?", [name.key()])?, name)
        })
    }

    pub(crate) fn set_password(
        &self,
        name: &PlayerName,
        password: Option<&Password>,
    ) -> Result<(), Error> {
        let hash = password.map(Password::hash).transpose()?;
        self.write(|sql| {
            let update = "UPDATE players SET password = ? WHERE name_key = ?";
            changed(sql.execute(update, params![hash, name.key()])?, name)
        })
    }
}

/// The listed spelling, and the password's hash.
fn find(
    sql: &Connection,
    name: &PlayerName,
) -> Result<Option<(PlayerName, Option<String>)>, Error> {
    let mut query = sql.prepare_cached("SELECT name, password FROM players WHERE name_key = ?")?;
    let row = query.query_row([name.key()], |row| Ok((required(row, 0, str::parse)?, row.get(1)?)));
    Ok(row.optional()?)
}

fn changed(rows: usize, name: &PlayerName) -> Result<(), Error> {
    if rows == 0 { Err(Error::Unlisted(name.to_string())) } else { Ok(()) }
}
