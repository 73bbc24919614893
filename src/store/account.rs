//! A name as it stood at sign-in, and who that is now.

use std::fmt;

use rusqlite::{Connection, OptionalExtension, Row};

use super::columns::required;
use crate::{
    data::{Error, Password},
    play::PlayerName,
};

/// A listed player's number, which stays the same through a rename.
pub(crate) type PlayerId = i64;

const SELECT: &str = "SELECT id, name, password FROM players";

/// A name as it stood when it was looked up. What is done under it follows the player through a
/// rename, and fails if they have been given another password since.
#[derive(Clone)]
pub(crate) struct Account {
    /// `None` if the name is not on the list.
    id: Option<PlayerId>,
    name: PlayerName,
    hash: Option<String>,
}

impl Account {
    pub(crate) const fn id(&self) -> Option<PlayerId> {
        self.id
    }

    /// Spelt as on the list, if it is there.
    pub(crate) const fn name(&self) -> &PlayerName {
        &self.name
    }

    pub(crate) const fn is_listed(&self) -> bool {
        self.id.is_some()
    }

    pub(crate) const fn is_protected(&self) -> bool {
        self.hash.is_some()
    }

    pub(super) fn hash(&self) -> Option<&str> {
        self.hash.as_deref()
    }

    pub(crate) fn opens_with(&self, password: Option<&Password>) -> bool {
        self.hash.as_ref().is_none_or(|hash| password.is_some_and(|given| given.matches(hash)))
    }

    /// Fails if a sign-in to this account does not open `current`, which is the same player later.
    pub(crate) fn still_opens(&self, current: &Self) -> Result<(), Error> {
        if current.is_protected() && current.hash != self.hash {
            return Err(Error::Lapsed(current.name.to_string()));
        }
        Ok(())
    }

    /// The same player as they are listed now, or else whoever now has the name.
    pub(super) fn current(&self, sql: &Connection) -> Result<Self, Error> {
        let mut query = sql.prepare_cached(&format!("{SELECT} WHERE id = ?"))?;
        match query.query_row([self.id], Self::from_row).optional()? {
            Some(account) => Ok(account),
            None => Self::named(sql, &self.name),
        }
    }

    /// As [`current`](Self::current), but it fails if the sign-in has lapsed.
    pub(super) fn confirm(&self, sql: &Connection) -> Result<Self, Error> {
        let current = self.current(sql)?;
        self.still_opens(&current)?;
        Ok(current)
    }

    pub(super) fn named(sql: &Connection, name: &PlayerName) -> Result<Self, Error> {
        let mut query = sql.prepare_cached(&format!("{SELECT} WHERE name_key = ?"))?;
        let listed = query.query_row([name.key()], Self::from_row).optional()?;
        Ok(listed.unwrap_or_else(|| Self { id: None, name: name.clone(), hash: None }))
    }

    /// Every listed player, by name.
    pub(super) fn all(sql: &Connection) -> Result<Vec<Self>, Error> {
        let mut query = sql.prepare(&format!("{SELECT} ORDER BY name_key"))?;
        let accounts = query.query_map([], Self::from_row)?;
        Ok(accounts.collect::<Result<_, _>>()?)
    }

    /// Reads the id, the name and the hash, which are the row's first three columns.
    pub(super) fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self { id: row.get(0)?, name: required(row, 1, str::parse)?, hash: row.get(2)? })
    }
}

/// Unlike names, accounts differ when only the name's case does.
impl PartialEq for Account {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.name.as_str() == other.name.as_str() && self.hash == other.hash
    }
}

impl fmt::Debug for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Account").field(&self.name).finish()
    }
}
