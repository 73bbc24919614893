//! The room's side of the writer: what each job was for, and what follows from its outcome.

use std::time::{Duration, Instant};

use super::{
    Asker, Room, lab::UnsavedStep, lesson_saves::Announcements, messages::Handled, refusal,
};
use crate::{
    data::{Error, TableId},
    play::{
        PlayerName,
        lab::Apparatus,
        tournament::{Schedule, TournamentId},
    },
    service::writer::{Disk, Done, Job, Report},
    store::{Account, SeatId},
};

/// How long the room leaves a disk alone after it has failed.
pub(super) const RETRY: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) enum Purpose {
    /// Only to learn of changes to the database.
    Refresh,
    TryDisk,
    Table(TableId),
    Password(Asker, SeatId),
    Join(Asker, Account),
    Return(Asker, SeatId),
    Enrol(Asker, SeatId),
    Remove(Asker, PlayerName),
    LetBack(Asker, PlayerName),
    CatchUp(Asker),
    SaveLesson(Announcements),
    /// `lesson` is the number of the lesson in which it was asked for.
    StartTournament {
        asker: Asker,
        schedule: Schedule,
        lesson: i64,
    },
    SaveClock(TournamentId, Schedule),
    StartLab {
        asker: Asker,
        apparatus: Apparatus,
        lesson: i64,
    },
    LabStep(Asker, UnsavedStep),
    EndLab(Asker),
}

/// Why nothing can be saved.
#[derive(Debug)]
pub(super) struct DiskTrouble {
    pub(super) reason: String,
    retry_at: Instant,
}

impl Purpose {
    /// Whether what follows from the job needs an up-to-date list of players.
    const fn waits_for_snapshot(&self) -> bool {
        matches!(
            self,
            Self::Join(..)
                | Self::Return(..)
                | Self::Enrol(..)
                | Self::Remove(..)
                | Self::LetBack(..)
                | Self::CatchUp(_)
        )
    }
}

impl Room {
    pub(super) fn write(&mut self, job: Job, purpose: Purpose) {
        self.unsent_jobs.push(job);
        self.jobs.push_back(purpose);
        self.writing_since.get_or_insert(self.now.instant);
    }

    /// Has the writer look for changes, without waiting for it.
    pub(super) fn refresh(&mut self) {
        if !self.jobs.iter().any(|job| matches!(job, Purpose::Refresh)) {
            self.write(Job::Refresh, Purpose::Refresh);
        }
    }

    /// The outcomes of writes come first, since the snapshot shows the database after them. What
    /// was waiting for an up-to-date list of players comes last.
    pub(super) fn take_report(&mut self, report: Report) {
        self.note_disk(report.disk);
        for warning in &report.warnings {
            self.warn_host(warning);
        }
        let has_more_to_write = self.jobs.len() > report.outcomes.len();
        self.writing_since = has_more_to_write.then_some(self.now.instant);
        let mut waiting = Vec::new();
        let mut tables = Vec::new();
        for outcome in report.outcomes {
            let Some(purpose) = self.jobs.pop_front() else { break };
            if let Purpose::Table(id) = purpose {
                tables.push(id);
            }
            if purpose.waits_for_snapshot() {
                waiting.push((purpose, outcome));
            } else {
                self.note_outcome(purpose, outcome);
            }
        }
        if let Some(snapshot) = report.snapshot {
            self.reload(snapshot);
        }
        for (purpose, outcome) in waiting {
            self.note_outcome(purpose, outcome);
        }
        for id in tables {
            self.play_queued(id);
        }
    }

    fn note_outcome(&mut self, purpose: Purpose, outcome: Result<Done, Error>) {
        match (purpose, outcome) {
            (Purpose::Table(id), Ok(Done::Game(receipt))) => self.note_table_save(id, Ok(receipt)),
            (Purpose::Table(id), Err(error)) => self.note_table_save(id, Err(error)),
            (Purpose::Password(asker, seat), Ok(Done::Password(account))) => {
                if let Some(seat) = self.seats.get_mut(seat) {
                    seat.account = account;
                }
                self.conclude(asker, Ok(Handled::WhenSaved));
            }
            (Purpose::Join(asker, account), Ok(_)) => {
                let outcome = self.admit(asker, &account);
                self.conclude(asker, outcome);
            }
            (Purpose::Return(asker, seat), Ok(_)) => {
                let outcome = self.return_to_seat(asker, seat);
                self.conclude(asker, outcome);
            }
            (Purpose::Enrol(asker, seat), outcome) => {
                let outcome = self.note_enrolled(asker, seat, outcome.map(drop));
                self.conclude(asker, outcome);
            }
            // The host keeps control of the room even when the database cannot be read.
            (Purpose::Remove(asker, name), _) => {
                let outcome = self.remove(&name);
                self.conclude(asker, outcome);
            }
            (Purpose::LetBack(asker, name), _) => {
                let outcome = self.let_back(&name);
                self.conclude(asker, outcome);
            }
            (Purpose::CatchUp(asker), _) => self.reply(asker, Ok(())),
            (Purpose::SaveLesson(announcements), outcome) => {
                self.note_lesson_saved(announcements, outcome.is_ok());
            }
            (
                Purpose::StartTournament { asker, lesson, .. }
                | Purpose::StartLab { asker, lesson, .. },
                _,
            ) if lesson != self.lesson.number => {
                self.reply(asker, Err(refusal("the lesson is over")));
            }
            (Purpose::StartTournament { asker, schedule, .. }, Ok(Done::Tournament(id))) => {
                self.open_arena(id, schedule);
                self.conclude(asker, Ok(Handled::Now));
            }
            (Purpose::StartLab { asker, apparatus, .. }, Ok(Done::Lab(number))) => {
                self.open_lab(number, apparatus);
                self.conclude(asker, Ok(Handled::WhenSaved));
            }
            (Purpose::LabStep(asker, step), Ok(_)) => self.note_step_saved(asker, step),
            (Purpose::EndLab(asker), Ok(_)) => {
                self.close_lab();
                self.reply(asker, Ok(()));
            }
            (Purpose::SaveClock(id, schedule), Ok(_)) => self.note_clock_saved(id, schedule),
            (Purpose::SaveClock(..), Err(_)) => self.put_off_arena(),
            (
                Purpose::Password(asker, _)
                | Purpose::Join(asker, _)
                | Purpose::Return(asker, _)
                | Purpose::StartTournament { asker, .. }
                | Purpose::StartLab { asker, .. }
                | Purpose::LabStep(asker, _)
                | Purpose::EndLab(asker),
                Err(error),
            ) => self.reply(asker, Err(error)),
            // The other jobs have nothing to report.
            _ => {}
        }
    }

    /// While nothing can be saved, nobody can move. The host is told of each new reason once.
    fn note_disk(&mut self, disk: Disk) {
        match disk {
            Disk::Untouched => {}
            Disk::Failed(reason) => {
                if self.disk_trouble.as_ref().is_none_or(|trouble| trouble.reason != reason) {
                    self.log(format!("warning: {reason}"));
                    self.lobby_changed();
                }
                self.disk_trouble =
                    Some(DiskTrouble { reason, retry_at: self.now.instant + RETRY });
            }
            Disk::Written => {
                if self.disk_trouble.take().is_some() {
                    self.log("saving works again".to_owned());
                    self.lesson_saves.save_by(self.now.instant);
                    self.lobby_changed();
                }
            }
        }
    }

    pub(super) fn next_disk_trial(&self) -> Option<Instant> {
        let is_under_way = self.jobs.iter().any(|job| matches!(job, Purpose::TryDisk));
        self.disk_trouble.as_ref().filter(|_| !is_under_way).map(|trouble| trouble.retry_at)
    }

    pub(super) fn try_disk_if_due(&mut self) {
        if self.next_disk_trial().is_some_and(|due| due <= self.now.instant) {
            self.write(Job::TryDisk, Purpose::TryDisk);
        }
    }
}
