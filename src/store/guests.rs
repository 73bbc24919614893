//! What a server keeps for each guest: their keys and their settings.

use rusqlite::params;

use super::{
    account::Account,
    database::Store,
    error::Error,
    settings::{Setting, Settings},
};

impl Store {
    pub(crate) fn knows_key(&self, account: &Account, fingerprint: &str) -> Result<bool, Error> {
        let query = "SELECT EXISTS (SELECT 1 FROM keys WHERE password = ? AND fingerprint = ?)";
        self.read(|sql| {
            Ok(sql.query_row(query, params![account.hash(), fingerprint], |row| row.get(0))?)
        })
    }

    /// A name with no password keeps none.
    pub(crate) fn remember_key(&self, account: &Account, fingerprint: &str) -> Result<(), Error> {
        self.write(|sql| {
            let forget = "DELETE FROM keys
                          WHERE password NOT IN (SELECT password FROM players WHERE password NOT NULL)";
            sql.execute(forget, [])?;
            let insert = "INSERT OR IGNORE INTO keys VALUES (?, ?)";
            sql.execute(insert, params![account.hash(), fingerprint])?;
            Ok(())
        })
    }

    pub(crate) fn guest_settings(&self, account: &Account) -> Result<Settings, Error> {
        self.read(|sql| {
            let account = account.confirm(sql)?;
            let mut query =
                sql.prepare("SELECT setting, value FROM guest_settings WHERE name_key = ?")?;
            let mut settings = Settings::default();
            for row in
                query.query_map([account.name().key()], |row| <(String, String)>::try_from(row))?
            {
                let (key, value) = row?;
                Setting::parse(&key, &value)
                    .into_iter()
                    .flatten()
                    .for_each(|setting| settings.apply(setting));
            }
            Ok(settings)
        })
    }

    pub(crate) fn set_for_guest(&self, account: &Account, setting: &Setting) -> Result<(), Error> {
        let (key, value) = setting.entry();
        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        self.write(|sql| {
            let account = account.confirm(sql)?;
            Ok(sql
                .execute(
                    "INSERT OR REPLACE INTO guest_settings VALUES (?, ?, ?)",
                    [account.name().key(), key, &value],
                )
                .map(drop)?)
        })
    }
}
