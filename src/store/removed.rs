//! The names that a server's host has removed.

use rusqlite::Connection;

use super::{account::Account, columns::required, error::Error};
use crate::play::PlayerName;

/// In the order of their removal.
pub(super) fn all(sql: &Connection) -> Result<Vec<Account>, Error> {
    let mut query = sql.prepare_cached("SELECT name FROM removed ORDER BY rowid")?;
    let names = query.query_map([], |row| required(row, 0, str::parse::<PlayerName>))?;
    names.map(|name| Account::named(sql, &name?)).collect()
}

/// Stores these players, under the names that they have now, in place of the last list.
pub(super) fn replace(sql: &Connection, accounts: &[Account]) -> Result<(), Error> {
    sql.execute("DELETE FROM removed", [])?;
    for account in accounts {
        let current = account.current(sql)?;
        let name = current.name();
        sql.execute("INSERT OR IGNORE INTO removed VALUES (?, ?)", [name.key(), name.as_str()])?;
    }
    Ok(())
}
