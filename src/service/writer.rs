//! The one place that saves a server's moves. All that are waiting go into one transaction.
//!
//! The writer also notices when anyone else has written to the database, and then gives the room
//! a fresh snapshot. That is how a rename or a new password reaches a running server.

use jiff::Timestamp;

use crate::{
    data::Error,
    play::{
        Story,
        lab::{Apparatus, LabNumber, Step},
        tournament::{Schedule, TournamentId},
    },
    store::{
        Account, Batch, LessonChanges, Opening, PasswordHash, Receipt, Revision, ServedGame,
        Snapshot, Store,
    },
};

#[derive(Debug)]
pub(crate) enum Job {
    /// Writes nothing, but reports any change that someone else has made.
    Refresh,
    /// Writes only to learn whether writing works again.
    TryDisk,
    SaveGame(Box<ServedGame>),
    AddTournament(Schedule),
    SaveClock(TournamentId, Schedule),
    SaveLesson(Box<LessonChanges>),
    StartLab(Apparatus),
    /// The account is `None` for a step of the host's.
    AddLabStep(LabNumber, Option<Account>, Step),
    EndLab,
    Enrol(Account),
    SetPassword(Account, Option<PasswordHash>),
}

impl Job {
    /// The story of the game that the job finishes, if it finishes one.
    fn story(&self) -> Option<Story> {
        let Self::SaveGame(game) = self else { return None };
        Story::if_over(&game.session)
    }
}

/// What a job has to say when it has worked.
#[derive(Debug)]
pub(crate) enum Done {
    Nothing,
    Game(Receipt),
    Tournament(TournamentId),
    Lab(LabNumber),
    Password(Account),
}

/// How a transaction went as a whole.
#[derive(Debug)]
pub(crate) enum Disk {
    /// No job needed to write.
    Untouched,
    Written,
    /// Nothing was saved, for this reason. Only the host may be shown it.
    Failed(String),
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

impl Report {
    fn of_failures(jobs: &[Job], disk: Disk) -> Self {
        let outcomes = jobs.iter().map(|_| Err(Error::Unavailable)).collect();
        Self { outcomes, disk, snapshot: None, warnings: Vec::new() }
    }
}

#[derive(Debug)]
pub(crate) struct Writer {
    store: Store,
    /// The revision that the room's knowledge is of.
    known: Revision,
    /// Whether the last transaction failed. The room then catches up after the next that works.
    has_failed: bool,
}

impl Writer {
    /// Returns the writer, and what a new room starts from.
    pub(super) fn open(store: Store, now: Timestamp) -> Result<(Self, Opening), Error> {
        let (known, opening) = store.open_lesson(now)?;
        Ok((Self { store, known, has_failed: false }, opening))
    }

    pub(super) fn run(&mut self, jobs: &[Job], now: Timestamp) -> Report {
        let is_refresh = |job: &Job| matches!(job, Job::Refresh);
        let mut report = if jobs.iter().all(is_refresh) {
            Report::of_failures(jobs, Disk::Untouched)
        } else {
            self.write(jobs, now)
        };
        // People on the list can still join while the disk is full, since that only reads.
        if !matches!(report.disk, Disk::Written) && jobs.iter().any(is_refresh) {
            match self.store.snapshot(self.known) {
                Ok((revision, snapshot)) => {
                    self.known = revision;
                    report.snapshot = snapshot;
                    let outcome = |job| {
                        if is_refresh(job) { Ok(Done::Nothing) } else { Err(Error::Unavailable) }
                    };
                    report.outcomes = jobs.iter().map(outcome).collect();
                }
                Err(error) => return self.fail(jobs, &error),
            }
        }
        report
    }

    /// The report on jobs of which none could be done.
    pub(super) fn fail(&mut self, jobs: &[Job], error: &Error) -> Report {
        self.has_failed = true;
        Report::of_failures(jobs, Disk::Failed(error.to_string()))
    }

    fn write(&mut self, jobs: &[Job], now: Timestamp) -> Report {
        // A story takes a while, so it is worked out before the lock is taken.
        let stories: Vec<Option<Story>> = jobs.iter().map(Job::story).collect();
        let written = self.store.batch(|batch| {
            let revision = batch.revision()?;
            let mut outcomes = Vec::new();
            for (job, story) in jobs.iter().zip(&stories) {
                outcomes.push(batch.alone(|| perform(batch, job, story.as_ref(), now))?);
            }
            let changes_list = |job: &Job| matches!(job, Job::Enrol(_) | Job::SetPassword(..));
            let room_is_behind = self.known != revision
                || self.has_failed
                || jobs.iter().any(changes_list)
                || outcomes.iter().any(Result::is_err);
            let snapshot = room_is_behind.then(|| batch.snapshot()).transpose()?;
            Ok((revision, outcomes, snapshot))
        });
        let (revision, mut outcomes, snapshot) = match written {
            Ok(written) => written,
            Err(error) => return self.fail(jobs, &error),
        };
        self.has_failed = false;
        self.known = revision.after_one_write();

        let mut warnings = Vec::new();
        for (job, outcome) in jobs.iter().zip(&mut outcomes) {
            match (job, &mut *outcome) {
                (Job::SaveGame(game), Ok(Done::Game(receipt)))
                    if game.session.ends_with_leaderboard() =>
                {
                    receipt.standing =
                        self.store.standing(game.session.game().rules(), receipt.place.id).ok();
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

fn perform(
    batch: &Batch<'_>,
    job: &Job,
    story: Option<&Story>,
    now: Timestamp,
) -> Result<Done, Error> {
    Ok(match job {
        Job::Refresh | Job::TryDisk => Done::Nothing,
        Job::SaveGame(game) => Done::Game(batch.save_game(game, story)?),
        Job::AddTournament(schedule) => Done::Tournament(batch.add_tournament(schedule)?),
        Job::SaveClock(id, schedule) => {
            batch.save_clock(*id, schedule)?;
            Done::Nothing
        }
        Job::SaveLesson(changes) => {
            batch.save_lesson(changes, now)?;
            Done::Nothing
        }
        Job::StartLab(apparatus) => Done::Lab(batch.start_lab(*apparatus)?),
        Job::AddLabStep(lab, pupil, step) => {
            batch.add_lab_step(*lab, pupil.as_ref(), step)?;
            Done::Nothing
        }
        Job::EndLab => {
            batch.end_lab()?;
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
