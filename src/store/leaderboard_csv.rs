//! `leaderboard.csv`, which follows the database.
//!
//! A change to a board marks the file stale in the same transaction, so a rewrite that a crash or
//! a full disk prevented is made up for later.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use blake2::{Blake2b256, Digest};
use rusqlite::Connection;

use super::{Database, Error, Store, atomic, database::Fault, export};

pub(super) fn mark_stale(sql: &Connection) -> Result<(), Fault> {
    Ok(sql.execute("UPDATE mirror SET stale = 1", []).map(drop)?)
}

impl Store {
    /// As [`Database::refresh_csv`], if the database has been opened at all.
    pub(crate) fn refresh_csv(&self) -> Option<String> {
        self.database.as_ref()?.refresh_csv()
    }
}

impl Database {
    /// Rewrites the file if a board has changed, and returns anything the user should be told.
    pub(crate) fn refresh_csv(&self) -> Option<String> {
        let path = self.paths.leaderboard.display();
        match self.rewrite_csv() {
            Ok(None) => None,
            Ok(Some(kept)) => {
                Some(format!("{path} had been edited. That version is kept as {}", kept.display()))
            }
            Err(error) => Some(format!("the scores are saved, but not their CSV copy: {error}")),
        }
    }

    fn rewrite_csv(&self) -> Result<Option<PathBuf>, Error> {
        let state = |sql: &Connection| -> Result<(bool, Option<Vec<u8>>), Fault> {
            let query = "SELECT stale, digest FROM mirror";
            Ok(sql.query_row(query, [], |row| Ok((row.get(0)?, row.get(1)?)))?)
        };
        // If even this cannot be read, whatever else was asked of the database has said so.
        if !self.read(state).is_ok_and(|(stale, _)| stale) {
            return Ok(None);
        }
        // The write lock also keeps two copies from replacing the file out of order.
        self.write(|sql| {
            let (path, (_, written)) = (&self.paths.leaderboard, state(sql)?);
            let fresh = export::csv(sql)?;
            let kept = replace(path, &fresh, written.as_deref()).map_err(Error::file(path))?;
            let digest = Blake2b256::digest(&fresh);
            sql.execute("UPDATE mirror SET stale = 0, digest = ?", [&digest[..]])?;
            Ok(kept)
        })
    }
}

fn replace(path: &Path, fresh: &[u8], written: Option<&[u8]>) -> io::Result<Option<PathBuf>> {
    let edited = match fs::read(path) {
        Ok(found) => found != fresh && Some(&Blake2b256::digest(&found)[..]) != written,
        Err(error) if error.kind() == ErrorKind::NotFound => false,
        Err(error) => return Err(error),
    };
    let kept = edited.then(|| keep_beside(path)).transpose()?;
    atomic::write(path, fresh)?;
    Ok(kept)
}

fn keep_beside(path: &Path) -> io::Result<PathBuf> {
    let mut number = 1_u32;
    loop {
        let kept = path.with_extension(format!("edited-{number}.csv"));
        match File::create_new(&kept) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            reserved => return reserved.and_then(|_| fs::rename(path, &kept)).map(|()| kept),
        }
    }
}
