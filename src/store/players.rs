//! The list of players.

use rusqlite::{Connection, params};

use super::{
    account::Account,
    database::Store,
    error::Error,
    password::{Password, PasswordHash},
    roster::Roster,
    scores,
};
use crate::play::PlayerName;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Player {
    pub(crate) name: PlayerName,
    pub(crate) has_password: bool,
}

impl Store {
    pub(crate) fn players(&self) -> Result<Vec<Player>, Error> {
        let player = |account: Account| Player {
            name: account.name().clone(),
            has_password: account.is_protected(),
        };
        Ok(self.read(Account::all)?.into_iter().map(player).collect())
    }

    pub(crate) fn account(&self, name: &PlayerName) -> Result<Account, Error> {
        self.read(|sql| Account::named(sql, name))
    }

    /// Returns the name as it would be listed for a new player. Fails if the name is taken, or
    /// could pass for a listed one.
    pub(crate) fn vet_name(&self, name: &PlayerName) -> Result<PlayerName, Error> {
        self.read(|sql| roster(sql)?.admit(name))
    }

    /// Renames a player, in their scores and games too. Returns the new name as it is listed.
    pub(crate) fn rename_player(
        &self,
        account: &Account,
        new: &PlayerName,
    ) -> Result<PlayerName, Error> {
        self.write(|sql| {
            let account = account.confirm(sql)?;
            let old = account.name();
            let others = names(sql)?.filter(|name| name != old);
            let new = others.collect::<Roster>().admit(new)?;
            let have_met = "SELECT EXISTS (SELECT 1 FROM games
                       WHERE (first_key, second_key) IN (VALUES (?1, ?2), (?2, ?1)))";
            if sql.query_row(have_met, [old.key(), new.key()], |row| row.get(0))? {
                return Err(Error::OwnOpponent(old.to_string(), new.to_string()));
            }
            let rename = |table: &str, name: &str, key: &str| {
                let update = format!("UPDATE {table} SET {name} = ?, {key} = ? WHERE {key} = ?");
                sql.execute(&update, [new.as_str(), new.key(), old.key()])
            };
            require_listed(rename("players", "name", "name_key")?, old)?;
            for table in ["daily", "puzzle_runs", "guest_settings"] {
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

    /// Takes a player off the list. Their scores and games stay.
    pub(crate) fn remove_player(&self, account: &Account) -> Result<(), Error> {
        self.write(|sql| {
            let account = account.confirm(sql)?;
            let name = account.name();
            let rows = sql.execute("DELETE FROM players WHERE name_key = ?", [name.key()])?;
            require_listed(rows, name)
        })
    }

    /// Sets or clears a password, and returns the updated account.
    pub(crate) fn set_password(
        &self,
        account: &Account,
        password: Option<&Password>,
    ) -> Result<Account, Error> {
        let hash = password.map(Password::hash).transpose()?;
        self.write(|sql| set_hash(sql, account, hash.as_ref()))
    }
}

/// Stores or clears a password's hash, and returns the updated account.
pub(super) fn set_hash(
    sql: &Connection,
    account: &Account,
    hash: Option<&PasswordHash>,
) -> Result<Account, Error> {
    let account = account.confirm(sql)?;
    let name = account.name();
    let update = "UPDATE players SET password = ? WHERE name_key = ?";
    let rows = sql.execute(update, params![hash.map(PasswordHash::as_str), name.key()])?;
    require_listed(rows, name)?;
    Account::named(sql, name)
}

pub(super) fn roster(sql: &Connection) -> Result<Roster, Error> {
    Ok(names(sql)?.collect())
}

fn names(sql: &Connection) -> Result<impl Iterator<Item = PlayerName>, Error> {
    Ok(Account::all(sql)?.into_iter().map(|account| account.name().clone()))
}

fn require_listed(rows: usize, name: &PlayerName) -> Result<(), Error> {
    if rows == 0 { Err(Error::Unlisted(name.to_string())) } else { Ok(()) }
}
