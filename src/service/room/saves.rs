//! The room's side of the writer: what each job was for, and what follows from its outcome.

use std::time::{Duration, Instant};

use super::{Asker, Effect, Room, TableId, messages::Handled};
use crate::{
    play::{PlayerName, tournament::Schedule},
    service::{
        Error,
        writer::{Disk, Done, Job, Report},
    },
    store::Account,
};

/// How long the room leaves a disk alone after it has failed.
pub(super) const RETRY: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) enum Purpose {
    /// Only to learn of changes to the database.
    Refresh,
    TryDisk,
    Table(TableId),
    Password(Asker),
    Join(Asker, Account),
    Remove(Asker, PlayerName),
    LetBack(Asker, PlayerName),
    CatchUp(Asker),
    SaveRemovals(Option<Asker>),
    /// To list someone from a database that has been replaced.
    CarryOver(Account),
    StartTournament(Asker, Schedule),
    SaveTournament(Schedule),
}

impl Room {
    pub(super) fn write(&mut self, job: Job, purpose: Purpose) {
        self.effects.push(Effect::Write(job));
        self.jobs.push_back(purpose);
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
        let was_in_trouble = self.disk_trouble.is_some();
        self.note_disk(&report.disk);
        // A disk that goes on failing is reported once.
        if !(was_in_trouble && self.disk_trouble.is_some()) {
            for warning in &report.warnings {
                self.warn_host(warning);
            }
        }
        let mut waiting = Vec::new();
        let mut tables = Vec::new();
        for outcome in report.outcomes {
            let Some(purpose) = self.jobs.pop_front() else { break };
            if let Purpose::Table(id) = purpose {
                tables.push(id);
            }
            match purpose {
                Purpose::Join(..)
                | Purpose::Remove(..)
                | Purpose::LetBack(..)
                | Purpose::CatchUp(_) => {
                    waiting.push((purpose, outcome));
                }
                _ => self.note_outcome(purpose, outcome),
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
            (Purpose::Table(id), Ok(Done::Game(place, receipt))) => {
                self.note_table_save(id, Ok((place, receipt)));
            }
            (Purpose::Table(id), Err(error)) => self.note_table_save(id, Err(error)),
            (Purpose::Password(asker), Ok(Done::Password(account))) => {
                self.lobby.set_account(asker.client, account);
                self.conclude(asker, Ok(Handled::Now));
            }
            (Purpose::Join(asker, account), Ok(_)) => {
                let outcome = self.admit(asker, &account);
                self.conclude(asker, outcome);
            }
            // The host keeps control of the room even when the database cannot be read.
            (Purpose::Remove(asker, name), _) => {
                let outcome = self.remove(asker, &name);
                self.conclude(asker, outcome);
            }
            (Purpose::LetBack(asker, name), _) => {
                let outcome = self.let_back(asker, &name);
                self.conclude(asker, outcome);
            }
            (Purpose::CatchUp(asker), _) => self.reply(asker, Ok(())),
            (Purpose::SaveRemovals(asker), outcome) => {
                self.note_removals_saved(asker, outcome.is_ok());
            }
            (Purpose::CarryOver(account), Err(_)) if self.disk_trouble.is_none() => {
                self.players.stop_carrying(&account);
            }
            (Purpose::StartTournament(asker, schedule), Ok(Done::Tournament(id))) => {
                self.open_arena(id, schedule);
                self.conclude(asker, Ok(Handled::Now));
            }
            (Purpose::SaveTournament(schedule), Ok(Done::Tournament(id))) => {
                self.note_tournament_saved(id, schedule);
            }
            (Purpose::SaveTournament(_), Err(_)) => self.put_off_arena(),
            (
                Purpose::Password(asker)
                | Purpose::Join(asker, _)
                | Purpose::StartTournament(asker, _),
                Err(error),
            ) => self.reply(asker, Err(error)),
            // The other jobs have nothing to report.
            _ => {}
        }
    }

    /// While nothing can be saved, nobody can move. The turn clocks stop for that time, and each
    /// starts again from the top.
    fn note_disk(&mut self, disk: &Disk) {
        let was_in_trouble = self.disk_trouble.is_some();
        match disk {
            Disk::Untouched => {}
            Disk::Failed => self.disk_trouble = Some(self.now.instant + RETRY),
            Disk::Written => self.disk_trouble = None,
        }
        if was_in_trouble == self.disk_trouble.is_some() {
            return;
        }
        if was_in_trouble {
            self.restart_turn_clocks();
            self.log("saving works again".to_owned());
        }
        self.lobby_changed();
    }

    pub(super) fn next_disk_trial(&self) -> Option<Instant> {
        self.disk_trouble.filter(|_| !self.jobs.iter().any(|job| matches!(job, Purpose::TryDisk)))
    }

    pub(super) fn try_disk_if_due(&mut self) {
        if self.next_disk_trial().is_some_and(|due| due <= self.now.instant) {
            self.write(Job::TryDisk, Purpose::TryDisk);
        }
    }
}
