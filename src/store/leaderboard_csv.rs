//! `leaderboard.csv`, which follows the database.
//!
//! The database counts each change to the scores, so a rewrite that a crash or a full disk
//! prevented is made up for later. A rewrite has a lock of its own, and holds up nobody's save.

use std::{
    fs::{self, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use blake2::{Blake2b256, Digest};
use rusqlite::{Connection, params};

use super::{atomic, database::Store, error::Error, export, paths};

/// How often to look whether another copy's rewrite is over.
const POLL: Duration = Duration::from_millis(40);

struct State {
    changes: i64,
    written: i64,
    /// What the file may be if nobody has edited it.
    digests: [Option<Vec<u8>>; 2],
}

impl State {
    fn read(sql: &Connection) -> Result<Self, Error> {
        let query = "SELECT changes, written, digest, next_digest FROM leaderboard_csv";
        Ok(sql.query_row(query, [], |row| {
            Ok(Self {
                changes: row.get(0)?,
                written: row.get(1)?,
                digests: [row.get(2)?, row.get(3)?],
            })
        })?)
    }
}

impl Store {
    /// Rewrites the file if a board has changed, and returns anything the user should be told.
    pub(crate) fn refresh_csv(&self) -> Vec<String> {
        // If even this cannot be read, whatever else was asked of the database has said so.
        let (Ok(paths), Ok(state)) = (self.paths(), self.read(State::read)) else {
            return Vec::new();
        };
        let (path, mut kept) = (&paths.leaderboard, None);
        let failure = self.rewrite(path, &state, &mut kept).err();
        let kept = kept.map(|kept| {
            format!(
                "{} had been edited. That version is kept as {}",
                path.display(),
                kept.display()
            )
        });
        let failure =
            failure.map(|error| format!("the scores are saved, but not their CSV copy: {error}"));
        kept.into_iter().chain(failure).collect()
    }

    fn rewrite(
        &self,
        path: &Path,
        wanted: &State,
        kept: &mut Option<PathBuf>,
    ) -> Result<(), Error> {
        if wanted.written >= wanted.changes {
            return Ok(());
        }
        // It keeps two copies from replacing the file out of order, and ends with the process.
        let lock = paths::open_private(&path.with_extension("lock")).map_err(Error::file(path))?;
        let started = Instant::now();
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            thread::sleep(POLL);
            if self.read(State::read)?.written >= wanted.changes {
                return Ok(());
            } else if started.elapsed() > 3 * Self::PATIENCE {
                return Err(Error::Locked(path.to_owned()));
            }
        }
        let (state, fresh) = self.read(|sql| {
            let state = State::read(sql)?;
            // Whoever had the lock may have written our change along with theirs.
            let fresh = (state.written < wanted.changes).then(|| export::csv(sql)).transpose()?;
            Ok((state, fresh))
        })?;
        let Some(fresh) = fresh else { return Ok(()) };
        let (mut found, next) = (digest_of(path).map_err(Error::file(path))?, digest(&fresh));
        if found.is_some() && found.as_ref() != Some(&next) && !state.digests.contains(&found) {
            let beside = paths::unused_beside(path, "edited");
            fs::rename(path, &beside).map_err(Error::file(path))?;
            (*kept, found) = (Some(beside), None);
        }
        let announce = "UPDATE leaderboard_csv SET digest = ?, next_digest = ?";
        self.write(|sql| Ok(sql.execute(announce, params![found, next])?))?;
        atomic::write(path, &fresh).map_err(Error::file(path))?;
        let confirm = "UPDATE leaderboard_csv SET written = min(?, changes)";
        self.write(|sql| Ok(sql.execute(confirm, [state.changes]).map(drop)?))
    }
}

fn digest(contents: &[u8]) -> Vec<u8> {
    Blake2b256::digest(contents).to_vec()
}

fn digest_of(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        contents => Ok(Some(digest(&contents?))),
    }
}
