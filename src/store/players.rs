//! The list of players.

use std::fmt;

use rusqlite::{Connection, OptionalExtension, params};

use super::{
    columns::required, database::Store, error::Error, password::Password, roster::Roster, scores,
};
use crate::play::PlayerName;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Player {
    pub(crate) name: PlayerName,
    pub(crate) has_password: bool,
}

/// A name as it stood when it was looked up. What is done under it fails if it has been given
/// another password since.
#[derive(Clone)]
pub(crate) struct Account {
    name: PlayerName,
    is_listed: bool,
    hash: Option<String>,
}

impl Account {
    /// Spelt as on the list, if it is there.
    pub(crate) const fn name(&self) -> &PlayerName {
        &self.name
    }

    pub(crate) const fn is_listed(&self) -> bool {
        self.is_listed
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

    pub(super) fn confirm(&self, sql: &Connection) -> Result<(), Error> {
        match find(sql, &self.name)?.hash {
            Some(hash) if Some(&hash) != self.hash.as_ref() => {
                Err(Error::Lapsed(self.name.to_string()))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Account").field(&self.name).finish()
    }
}

impl Store {
    pub(crate) fn players(&self) -> Result<Vec<Player>, Error> {
        self.read(all)
    }

    pub(crate) fn account(&self, name: &PlayerName) -> Result<Account, Error> {
        self.read(|sql| find(sql, name))
    }

    /// The name as a newcomer would have it, unless it could pass for a listed one.
    pub(crate) fn vet_name(&self, name: &PlayerName) -> Result<PlayerName, Error> {
        self.read(|sql| roster(sql)?.admit(name))
    }

    /// The player's scores and games follow them. Returns the new name as it is listed.
    pub(crate) fn rename_player(
        &self,
        account: &Account,
        new: &PlayerName,
    ) -> Result<PlayerName, Error> {
        self.write(|sql| {
            account.confirm(sql)?;
            let old = account.name();
            let others = all(sql)?.into_iter().map(|player| player.name).filter(|name| name != old);
            let new = others.collect::<Roster>().admit(new)?;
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
            for table in ["daily", "guest_settings"] {
                sql.execute(
                    &format!("UPDATE OR REPLACE {table} SET name_key = ? WHERE name_key = ?"),
                    [new.key(), old.key()],
                )?;
            }
            rename("games", "first_name", "first_key")?;
            rename("games", "second_name", "second_key")?;
            if rename("scores", "name", "name_key")? > 0 {
                scores::note_change(sql)?;
            }
            Ok(new)
        })
    }

    /// The player's scores and games stay.
    pub(crate) fn remove_player(&self, account: &Account) -> Result<(), Error> {
        self.write(|sql| {
            account.confirm(sql)?;
            let name = account.name();
            changed(sql.execute("DELETE FROM players WHERE name_key = ?", [name.key()])?, name)
        })
    }

    /// Returns the account as it then is.
    pub(crate) fn set_password(
        &self,
        account: &Account,
        password: Option<&Password>,
    ) -> Result<Account, Error> {
        let hash = password.map(Password::hash).transpose()?;
        self.write(|sql| {
            account.confirm(sql)?;
            let update = "UPDATE players SET password = ? WHERE name_key = ?";
            changed(sql.execute(update, params![hash, account.name.key()])?, &account.name)?;
            find(sql, &account.name)
        })
    }
}

pub(super) fn roster(sql: &Connection) -> Result<Roster, Error> {
    Ok(all(sql)?.into_iter().map(|player| player.name).collect())
}

fn all(sql: &Connection) -> Result<Vec<Player>, Error> {
    let mut query =
        sql.prepare("SELECT name, password IS NOT NULL FROM players ORDER BY name_key")?;
    let players = query.query_map([], |row| {
        Ok(Player { name: required(row, 0, str::parse)?, has_password: row.get(1)? })
    })?;
    Ok(players.collect::<Result<_, _>>()?)
}

fn find(sql: &Connection, name: &PlayerName) -> Result<Account, Error> {
    let query = "SELECT name, password FROM players WHERE name_key = ?";
    let listed = sql.query_row(query, [name.key()], |row| {
        Ok(Account { name: required(row, 0, str::parse)?, is_listed: true, hash: row.get(1)? })
    });
    Ok(listed.optional()?.unwrap_or_else(|| Account {
        name: name.clone(),
        is_listed: false,
        hash: None,
    }))
}

fn changed(rows: usize, name: &PlayerName) -> Result<(), Error> {
    if rows == 0 { Err(Error::Unlisted(name.to_string())) } else { Ok(()) }
}
