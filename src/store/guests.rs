//! What a server keeps for each guest: their keys and their settings.

use rusqlite::params;

use super::{account::Account, database::Store};
use crate::data::{Error, Setting, Settings};

impl Store {
    pub(crate) fn knows_key(&self, account: &Account, fingerprint: &str) -> Result<bool, Error> {
        let query = "SELECT EXISTS (SELECT 1 FROM keys WHERE password = ? AND fingerprint = ?)";
        self.read(|sql| {
            Ok(sql.query_row(query, params![account.hash(), fingerprint], |row| row.get(0))?)
        })
    }

    /// Remembers an SSH key for an account. No key is kept for a name that has no password.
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
            let rows =
                query.query_map([account.name().key()], |row| <(String, String)>::try_from(row))?;
            for row in rows {
                let (key, value) = row?;
                if let Some(Ok(setting)) = Setting::parse(&key, &value) {
                    settings.apply(setting);
                }
            }
            Ok(settings)
        })
    }

    pub(crate) fn set_for_guest(&self, account: &Account, setting: &Setting) -> Result<(), Error> {
        let (key, value) = setting.as_text();
        self.write(|sql| {
            let account = account.confirm(sql)?;
            let insert = "INSERT OR REPLACE INTO guest_settings VALUES (?, ?, ?)";
            sql.execute(insert, [account.name().key(), key, &value])?;
            Ok(())
        })
    }
}
