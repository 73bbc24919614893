//! Keeps `leaderboard.csv` up to date with the scores in the database.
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

use super::{atomic, database::Store, paths};
use crate::data::Error;

/// How often to check whether another process has finished its rewrite.
const POLL: Duration = Duration::from_millis(40);

struct State {
    changes: i64,
    written: i64,
    /// The digests of the file before and after the latest rewrite. A file that matches neither has
    /// been edited.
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
        // A failure here needs no warning: the caller's own use of the database has reported it.
        let Ok(paths) = self.paths() else { return Vec::new() };
        let Ok(state) = self.read(State::read) else { return Vec::new() };
        let path = &paths.leaderboard;
        let mut kept = None;
        let outcome = self.rewrite(path, &state, &mut kept);
        let mut warnings = Vec::new();
        if let Some(kept) = kept {
            warnings.push(format!(
                "{} had been edited. That version is kept as {}",
                path.display(),
                kept.display()
            ));
        }
        if let Err(error) = outcome {
            warnings.push(format!("the scores are saved, but not their CSV copy: {error}"));
        }
        warnings
    }

    /// Brings the file up to `wanted`. An edited file is moved aside first, and `kept` is set to
    /// its new path even if the rewrite then fails.
    fn rewrite(
        &self,
        path: &Path,
        wanted: &State,
        kept: &mut Option<PathBuf>,
    ) -> Result<(), Error> {
        if wanted.written >= wanted.changes {
            return Ok(());
        }
        // The lock keeps two processes from replacing the file out of order. It is released if its
        // process dies.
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
        let state = self.read(State::read)?;
        // Whoever had the lock may have written our change along with theirs.
        if state.written >= wanted.changes {
            return Ok(());
        }
        // A change made from here on may get in too. It is not counted, so another rewrite follows.
        let fresh = self.export()?;
        let mut found = digest_of(path).map_err(Error::file(path))?;
        let next = digest(&fresh);
        let is_edited =
            found.is_some() && found.as_ref() != Some(&next) && !state.digests.contains(&found);
        if is_edited {
            let beside = paths::unused_beside(path, "edited");
            fs::rename(path, &beside).map_err(Error::file(path))?;
            *kept = Some(beside);
            found = None;
        }
        let announce = "UPDATE leaderboard_csv SET digest = ?, next_digest = ?";
        self.write(|sql| Ok(sql.execute(announce, params![found, next])?))?;
        atomic::write(path, &fresh).map_err(Error::file(path))?;
        let confirm = "UPDATE leaderboard_csv SET written = min(?, changes)";
        self.write(|sql| Ok(sql.execute(confirm, [state.changes])?))?;
        Ok(())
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
