//! Putting names on the list, one or a whole class at a time.

use rayon::prelude::*;
use rusqlite::{Connection, params};

use super::{database::Store, password::PasswordHash, players};
use crate::{
    data::{Error, Newcomer, Password},
    play::PlayerName,
};

/// The most passwords to hash at once. Each hash takes 19 MB while it runs.
const MAX_THREADS: usize = 4;

impl Store {
    /// Adds a player, and returns the name as it is listed.
    pub(crate) fn add_player(
        &self,
        name: &PlayerName,
        password: Option<&Password>,
    ) -> Result<PlayerName, Error> {
        let hash = password.map(Password::hash).transpose()?;
        self.write(|sql| {
            let name = players::roster(sql)?.admit(name)?;
            insert(sql, &name, hash.as_ref())?;
            Ok(name)
        })
    }

    /// Returns those who are not yet listed, with their names as they would be.
    fn unlisted(&self, entries: &[Newcomer]) -> Result<Vec<Newcomer>, Error> {
        let entries = || entries.iter().map(|(name, password)| (name, password.clone()));
        self.read(|sql| newcomers(sql, entries()))
    }

    /// An error for each entry that could pass for another, or for a listed player.
    pub(crate) fn look_alikes(&self, entries: &[Newcomer]) -> Result<Vec<Error>, Error> {
        let mut roster = self.read(players::roster)?;
        let errors = entries.iter().filter_map(|(name, _)| roster.admit(name).err());
        Ok(errors.filter(|error| !matches!(error, Error::AlreadyListed(_))).collect())
    }

    /// Adds the players who are not yet listed, and returns how many. Nobody's password is
    /// replaced. `on_hashed` is called after each password is hashed, with the total number of
    /// passwords.
    pub(crate) fn import_players(
        &self,
        entries: &[Newcomer],
        dry_run: bool,
        on_hashed: impl Fn(usize) + Sync,
    ) -> Result<usize, Error> {
        let new = self.unlisted(entries)?;
        if dry_run {
            return Ok(new.len());
        }
        // Hashing is slow on purpose, so it is done before the lock is taken.
        let total = new.iter().filter(|(_, password)| password.is_some()).count();
        let hash = |(_, password): &Newcomer| -> Result<_, Error> {
            let Some(password) = password else { return Ok(None) };
            let hash = password.hash()?;
            on_hashed(total);
            Ok(Some(hash))
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores.min(MAX_THREADS)).build();
        let hashes: Vec<Option<PasswordHash>> = match pool {
            Ok(pool) => pool.install(|| new.par_iter().map(hash).collect::<Result<_, _>>())?,
            Err(_) => new.iter().map(hash).collect::<Result<_, _>>()?,
        };
        self.write(|sql| {
            let still_new = newcomers(sql, new.iter().map(|(name, _)| name).zip(hashes))?;
            for (name, hash) in &still_new {
                insert(sql, name, hash.as_ref())?;
            }
            Ok(still_new.len())
        })
    }
}

fn newcomers<'a, T>(
    sql: &Connection,
    entries: impl Iterator<Item = (&'a PlayerName, T)>,
) -> Result<Vec<(PlayerName, T)>, Error> {
    let mut roster = players::roster(sql)?;
    let mut admitted = Vec::new();
    for (name, rest) in entries {
        match roster.admit(name) {
            Ok(name) => admitted.push((name, rest)),
            Err(Error::AlreadyListed(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(admitted)
}

pub(super) fn insert(
    sql: &Connection,
    name: &PlayerName,
    hash: Option<&PasswordHash>,
) -> Result<(), Error> {
    let mut insert =
        sql.prepare_cached("INSERT INTO players (name_key, name, password) VALUES (?, ?, ?)")?;
    insert.execute(params![name.key(), name.as_str(), hash.map(PasswordHash::as_str)])?;
    Ok(())
}
