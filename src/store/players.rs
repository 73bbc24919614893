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

/// The tables that have a player's key but not their name.
const KEYED_TABLES: [&str; 3] = ["daily", "puzzle_runs", "guest_settings"];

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
        self.write(|sql| rename(sql, account.confirm(sql)?.name(), new))
    }

    /// Renames someone who has joined a server. They may be given a listed name that has no
    /// password, and the two players then become one. That cannot be undone, so the listed name
    /// must be one that they could have meant, or one that has never played.
    pub(crate) fn rename_guest(
        &self,
        guest: &Account,
        new: &PlayerName,
    ) -> Result<PlayerName, Error> {
        self.write(|sql| {
            let guest = guest.confirm(sql)?;
            let old = guest.name();
            let listed = Account::named(sql, new)?;
            if !listed.is_listed() || listed.name() == old {
                return rename(sql, old, new);
            }
            let new = listed.name();
            let has_played =
                "SELECT EXISTS (SELECT 1 FROM games WHERE ?1 IN (first_key, second_key))
                              OR EXISTS (SELECT 1 FROM scores WHERE name_key = ?1)";
            let has_played: bool = sql.query_row(has_played, [new.key()], |row| row.get(0))?;
            if listed.is_protected() || (has_played && !old.could_mean(new)) {
                return Err(Error::AlreadyListed(new.to_string()));
            }
            sql.execute("DELETE FROM players WHERE name_key = ?", [new.key()])?;
            // Where both have a daily, a best run or a setting, the listed player's is kept.
            for table in KEYED_TABLES {
                let keep = format!("UPDATE OR IGNORE {table} SET name_key = ? WHERE name_key = ?");
                sql.execute(&keep, [new.key(), old.key()])?;
                sql.execute(&format!("DELETE FROM {table} WHERE name_key = ?"), [old.key()])?;
            }
            rename(sql, old, new)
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

/// Returns the new name as it is listed.
fn rename(sql: &Connection, old: &PlayerName, new: &PlayerName) -> Result<PlayerName, Error> {
    let others = names(sql)?.filter(|name| name != old);
    let new = others.collect::<Roster>().admit(new)?;
    let have_met = "SELECT EXISTS (SELECT 1 FROM games
                    WHERE (first_key, second_key) IN (VALUES (?1, ?2), (?2, ?1)))";
    if sql.query_row(have_met, [old.key(), new.key()], |row| row.get(0))? {
        return Err(Error::OwnOpponent(old.to_string(), new.to_string()));
    }
    let rename_in = |table: &str, name: &str, key: &str| {
        let update = format!("UPDATE OR REPLACE {table} SET {name} = ?, {key} = ? WHERE {key} = ?");
        sql.execute(&update, [new.as_str(), new.key(), old.key()])
    };
    require_listed(rename_in("players", "name", "name_key")?, old)?;
    for table in KEYED_TABLES {
        sql.execute(
            &format!("UPDATE OR REPLACE {table} SET name_key = ? WHERE name_key = ?"),
            [new.key(), old.key()],
        )?;
    }
    rename_in("removed", "name", "name_key")?;
    rename_in("games", "first_name", "first_key")?;
    rename_in("games", "second_name", "second_key")?;
    if rename_in("scores", "name", "name_key")? > 0 {
        scores::note_change(sql)?;
    }
    Ok(new)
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
