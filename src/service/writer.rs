//! The one place that saves a server's moves. All that are waiting go into one transaction.
//!
//! The writer also notices when anyone else has written to the database, and then gives the room
//! a fresh snapshot. That is how a rename, a new password or a restore reaches a running server.

use jiff::Timestamp;

use super::{Error, Receipt};
use crate::{
    play::tournament::Schedule,
    store::{Account, Batch, PasswordHash, Place, ServedGame, Snapshot, Store, Version},
};

#[derive(Debug)]
pub(crate) enum Job {
    /// Writes nothing, but reports any change that someone else has made.
    Refresh,
    /// Writes only to learn whether writing works again.
    TryDisk,
    SaveGame(Box<ServedGame>),
    SaveTournament(Schedule),
    SaveRemoved(Vec<Account>),
    Enrol(Account),
    SetPassword(Account, Option<PasswordHash>),
}

/// What a job has to say when it has worked.
#[derive(Debug)]
pub(crate) enum Done {
    Nothing,
    Game(Place, Receipt),
    /// With its id.
    Tournament(i64),
    Password(Account),
}

/// How a transaction went as a whole.
#[derive(Debug)]
pub(crate) enum Disk {
    /// No job needed to write.
    Untouched,
    Written,
    Failed,
}

#[derive(Debug)]
pub(crate) struct Report {
    /// One for each job, in their order. No error here names a file, so guests may be shown it.
    pub(crate) outcomes: Vec<Result<Done, Error>>,
    pub(crate) disk: Disk,
    /// The database after the jobs, if it may not be as the room believes.
    pub(crate) snapshot: Option<Snapshot>,
    /// For the host.
    pub(crate) warnings: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Writer {
    store: Store,
    /// The version that the room's knowledge is of.
    known: Option<Version>,
    /// Whether the last transaction failed. The room then catches up after the next that works.
    has_failed: bool,
}

impl Report {
    fn of_reading(snapshot: Option<Snapshot>) -> Self {
        Self { outcomes: Vec::new(), disk: Disk::Untouched, snapshot, warnings: Vec::new() }
    }
}

impl Writer {
    pub(super) const fn new(store: Store) -> Self {
        Self { store, known: None, has_failed: false }
    }

    /// What a new room starts from.
    pub(super) fn first_report(&mut self, now: Timestamp) -> Result<Report, Error> {
        let (version, snapshot) = self.store.snapshot(None, now)?;
        self.known = Some(version);
        Ok(Report::of_reading(snapshot))
    }

    pub(super) fn run(&mut self, jobs: &[Job], now: Timestamp) -> Report {
        let is_refresh = |job: &Job| matches!(job, Job::Refresh);
        let mut report = if jobs.iter().all(is_refresh) {
            Report::of_reading(None)
        } else {
            self.write(jobs, now)
        };
        // People on the list can still join while the disk is full, since that only reads.
        if !matches!(report.disk, Disk::Written) && jobs.iter().any(is_refresh) {
            let could_read = self.refresh(&mut report, now);
            let outcome = |job| match job {
                &Job::Refresh if could_read => Ok(Done::Nothing),
                _ => Err(Error::Unavailable),
            };
            report.outcomes = jobs.iter().map(outcome).collect();
        }
        report.warnings.extend(self.store.take_news());
        report
    }

    /// The report on jobs of which none could be done.
    pub(super) fn fail(&mut self, jobs: &[Job], error: &Error) -> Report {
        self.has_failed = true;
        Report {
            outcomes: jobs.iter().map(|_| Err(Error::Unavailable)).collect(),
            disk: Disk::Failed,
            snapshot: None,
            warnings: vec![error.to_string()],
        }
    }

    /// Returns whether the database could be read.
    fn refresh(&mut self, report: &mut Report, now: Timestamp) -> bool {
        match self.store.snapshot(self.known, now) {
            Ok((version, snapshot)) => {
                self.known = Some(version);
                report.snapshot = snapshot;
                true
            }
            Err(error) => {
                report.warnings.push(error.to_string());
                false
            }
        }
    }

    fn write(&mut self, jobs: &[Job], now: Timestamp) -> Report {
        let written = self.store.batch(|batch| {
            let version = batch.version()?;
            let mut outcomes = Vec::new();
            for job in jobs {
                outcomes.push(batch.alone(|| perform(batch, job))?);
            }
            let changes_list = |job: &Job| matches!(job, Job::Enrol(_) | Job::SetPassword(..));
            let room_is_behind = self.known != Some(version)
                || self.has_failed
                || jobs.iter().any(changes_list)
                || outcomes.iter().any(Result::is_err);
            let snapshot = room_is_behind.then(|| batch.snapshot(now)).transpose()?;
            Ok((version, outcomes, snapshot))
        });
        let (version, mut outcomes, snapshot) = match written {
            Ok(written) => written,
            Err(error) => return self.fail(jobs, &error),
        };
        self.has_failed = false;
        self.known = Some(version.after_one_write());

        let mut warnings = Vec::new();
        for (job, outcome) in jobs.iter().zip(&mut outcomes) {
            match (job, &mut *outcome) {
                (Job::SaveGame(game), Ok(Done::Game(place, receipt)))
                    if game.session.ends_with_leaderboard() =>
                {
                    receipt.standing =
                        self.store.standing(game.session.game().rules(), place.id).ok();
                }
                (_, Err(error)) if error.is_about_files() => {
                    warnings.push(error.to_string());
                    *outcome = Err(Error::Unavailable);
                }
                _ => {}
            }
        }
        Report { outcomes, disk: Disk::Written, snapshot, warnings }
    }
}

fn perform(batch: &Batch<'_>, job: &Job) -> Result<Done, Error> {
    Ok(match job {
        Job::Refresh | Job::TryDisk => Done::Nothing,
        Job::SaveGame(game) => {
            let saved = batch.save_game(game)?;
            let receipt = Receipt::of(saved.place.id, &game.session);
            Done::Game(saved.place, Receipt { hinted: saved.hinted, ..receipt })
        }
        Job::SaveTournament(schedule) => Done::Tournament(batch.save_tournament(schedule)?),
        Job::SaveRemoved(accounts) => {
            batch.save_removed(accounts)?;
            Done::Nothing
        }
        Job::Enrol(account) => {
            batch.enrol(account)?;
            Done::Nothing
        }
        Job::SetPassword(account, hash) => {
            Done::Password(batch.set_password(account, hash.as_ref())?)
        }
    })
}
