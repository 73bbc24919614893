//! The list of players.

use rusqlite::{Connection, params};

use super::{account::Account, database::Store, ledger, password::PasswordHash, scores};
use crate::{
    data::{Error, Password, Player, Roster},
    play::PlayerName,
};

/// The tables that have a player's key but not their name.
const KEYED_TABLES: [&str; 5] =
    ["daily", "puzzle_runs", "lessons_done", "guest_settings", "unranked"];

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

    /// Renames someone who has joined a server, and returns whether two players have become one.
    ///
    /// They do if the new name is listed or has played. That cannot be undone, so the old name must
    /// be one that a guest made up in this lesson, and the new one must have no password.
    pub(crate) fn rename_guest(&self, guest: &Account, new: &PlayerName) -> Result<bool, Error> {
        self.write(|sql| {
            let guest = guest.confirm(sql)?;
            let old = guest.name();
            require_listed(guest.is_listed().into(), old)?;
            let other = Account::named(sql, new)?;
            let is_another_player = other.is_listed() || has_played(sql, &new.tidied()?)?;
            if new == old || !is_another_player {
                return rename(sql, old, new).map(|_| false);
            }
            let new = other.name();
            if other.is_protected() {
                return Err(Error::Refused(format!("{new} is another player, with a password")));
            }
            let clear = "UPDATE players SET made_up = 0 WHERE made_up AND name_key = ?";
            if sql.execute(clear, [old.key()])? == 0 {
                return Err(Error::Refused(format!(
                    "{old} and {new} are two players. Only a name that a guest made up in this \
                     lesson can be folded into another"
                )));
            }
            sql.execute("DELETE FROM players WHERE name_key = ?", [new.key()])?;
            // Where both have a daily, a best run or a setting, the listed player's is kept.
            for table in KEYED_TABLES {
                let keep = format!("UPDATE OR IGNORE {table} SET name_key = ? WHERE name_key = ?");
                sql.execute(&keep, [new.key(), old.key()])?;
                sql.execute(&format!("DELETE FROM {table} WHERE name_key = ?"), [old.key()])?;
            }
            rename(sql, old, new).map(|_| true)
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
                    WHERE first_key IN (?1, ?2) AND second_key IN (?1, ?2))";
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
    rename_in("attendance", "name", "name_key")?;
    rename_in("experiment_steps", "name", "name_key")?;
    let as_first = rename_in("games", "first_name", "first_key")?;
    let as_second = rename_in("games", "second_name", "second_key")?;
    if as_first + as_second > 0 {
        ledger::note_rewrite(sql)?;
    }
    if rename_in("scores", "name", "name_key")? > 0 {
        scores::note_change(sql)?;
    }
    Ok(new)
}

/// Whether a name has any game or score.
pub(super) fn has_played(sql: &Connection, name: &PlayerName) -> Result<bool, Error> {
    let query = "SELECT EXISTS (SELECT 1 FROM games WHERE first_key = ?1 OR second_key = ?1)
                     OR EXISTS (SELECT 1 FROM scores WHERE name_key = ?1)";
    Ok(sql.query_row(query, [name.key()], |row| row.get(0))?)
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
