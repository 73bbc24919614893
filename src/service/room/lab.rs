//! A class's experiment in the lab. The server throws the dice, and a step counts once it is saved.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Asker, Client, ClientId, Room, messages::Handled, pause, refusal, saves::Purpose};
use crate::{
    data::Error,
    play::{
        Chance,
        lab::{
            Action, Apparatus, Experiment, Lab, LabNumber, LabView, NO_PLAYER, Pool, PupilId,
            Stage, Step,
        },
    },
    service::writer::Job,
    store::Account,
};

/// How long the projector waits for more rolls before it is sent the pool.
const PROJECTOR_GAP: Duration = Duration::from_millis(100);
/// The same for guests, who are many. Each is shown their own roll at once.
const GUESTS_GAP: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub(super) struct ClassLab {
    lab: Lab,
    /// What everyone is shown, which is made once for each step.
    pool: Arc<Pool>,
    dice: Chance,
    for_projector: PoolUpdates,
    for_guests: PoolUpdates,
}

/// The updates of the pool that some clients are sent. Each covers all the steps since the last.
#[derive(Debug, Default)]
struct PoolUpdates {
    sent: u64,
    due: Option<Instant>,
}

/// What a client's view of the lab was made from, apart from its own steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LabSeen {
    pub(super) stage: Stage,
    updates: u64,
}

/// A step that is with the writer.
#[derive(Debug)]
pub(super) struct UnsavedStep {
    lab: LabNumber,
    who: PupilId,
    step: Step,
}

impl PoolUpdates {
    /// Returns true if an update has just become due.
    fn begin_if_due(&mut self, now: Instant) -> bool {
        let is_due = self.due.take_if(|due| *due <= now).is_some();
        self.sent += u64::from(is_due);
        is_due
    }
}

impl Room {
    pub(super) fn start_lab(
        &mut self,
        asker: Asker,
        experiment: Experiment,
    ) -> Result<Handled, Error> {
        self.check_no_tournament()?;
        let apparatus = Apparatus::new(experiment, self.seeds.fresh_seed().value);
        let lesson = self.lesson.number;
        self.write(Job::StartLab(apparatus), Purpose::StartLab { asker, apparatus, lesson });
        Ok(Handled::Later)
    }

    /// For a new experiment that has been saved.
    pub(super) fn open_lab(&mut self, number: LabNumber, apparatus: Apparatus) {
        self.take_up_lab(Lab::for_class(number, apparatus));
        self.pause(false);
        self.call_in(|_| true, "An experiment has begun.");
        self.log(format!("experiment began: {}", apparatus.experiment));
        self.lobby_changed();
    }

    pub(super) fn take_up_lab(&mut self, lab: Lab) {
        self.lab = Some(ClassLab {
            pool: Arc::new(lab.pool()),
            lab,
            dice: Chance::new(self.seeds.fresh_seed().value),
            for_projector: PoolUpdates::default(),
            for_guests: PoolUpdates::default(),
        });
    }

    pub(super) fn end_lab(&mut self, asker: Asker) -> Result<Handled, Error> {
        self.lab.as_ref().ok_or_else(no_experiment)?;
        self.write(Job::EndLab, Purpose::EndLab(asker));
        Ok(Handled::Later)
    }

    pub(super) fn close_lab(&mut self) {
        if self.lab.take().is_some() {
            self.log("experiment ended".to_owned());
            self.lobby_changed();
        }
    }

    /// `pupil` is `None` for the host.
    pub(super) fn act_in_lab(
        &mut self,
        asker: Asker,
        pupil: Option<&Account>,
        action: Action,
    ) -> Result<Handled, Error> {
        if action.is_hosts() != pupil.is_none() {
            return Err(Error::Forbidden);
        }
        if pupil.is_some() && self.lesson.is_paused {
            return Err(pause::refused());
        }
        let class = self.lab.as_mut().ok_or_else(no_experiment)?;
        let lab = class.lab.number;
        let who = pupil.and_then(Account::id).unwrap_or(NO_PLAYER);
        let unsaved_trials = |job: &Purpose| match job {
            Purpose::LabStep(_, unsaved) if unsaved.who == who => unsaved.step.trials(),
            _ => 0,
        };
        let unsaved = self.jobs.iter().map(unsaved_trials).sum();
        let step = class.lab.step_for(who, action, unsaved, &mut class.dice).map_err(refusal)?;
        let job = Job::AddLabStep(lab, pupil.cloned(), step.clone());
        self.write(job, Purpose::LabStep(asker, UnsavedStep { lab, who, step }));
        Ok(Handled::Later)
    }

    pub(super) fn note_step_saved(&mut self, asker: Asker, saved: UnsavedStep) {
        let UnsavedStep { lab, who, step } = saved;
        self.reply(asker, Ok(()));
        let Some(class) = self.lab.as_mut().filter(|class| class.lab.number == lab) else { return };
        let before = class.pool.stage();
        class.lab.apply(who, step);
        class.pool = Arc::new(class.lab.pool());
        class.for_projector.due.get_or_insert(self.now.instant + PROJECTOR_GAP);
        class.for_guests.due.get_or_insert(self.now.instant + GUESTS_GAP);
        if class.pool.stage() != before {
            self.lobby_changed();
        }
        self.owe_fresh_view(asker.client);
    }

    pub(super) fn next_lab_news(&self) -> Option<Instant> {
        let class = self.lab.as_ref()?;
        class.for_projector.due.into_iter().chain(class.for_guests.due).min()
    }

    pub(super) fn send_lab_news_if_due(&mut self) {
        let Some(class) = &mut self.lab else { return };
        let for_projector = class.for_projector.begin_if_due(self.now.instant);
        let for_guests = class.for_guests.begin_if_due(self.now.instant);
        if for_projector || for_guests {
            let is_owed =
                |client: &Client| if client.is_host() { for_projector } else { for_guests };
            let owed = self.clients.iter().filter(|(_, client)| is_owed(client));
            self.published.owed.extend(owed.map(|(&id, _)| id));
        }
    }

    /// The lab is shown to the host, and to those who have joined.
    fn lab_for(&self, id: ClientId) -> Option<&ClassLab> {
        let is_shown = self.clients.get(&id)?.is_host() || self.seats.member(id).is_some();
        self.lab.as_ref().filter(|_| is_shown)
    }

    pub(super) fn lab_seen(&self, id: ClientId) -> Option<LabSeen> {
        let class = self.lab_for(id)?;
        let is_host = self.clients.get(&id)?.is_host();
        let updates = if is_host { &class.for_projector } else { &class.for_guests };
        Some(LabSeen { stage: class.pool.stage(), updates: updates.sent })
    }

    pub(super) fn lab_view(&self, id: ClientId) -> Option<LabView> {
        let class = self.lab_for(id)?;
        let who = self.seats.member(id).and_then(|member| member.account.id());
        Some(LabView { pool: Arc::clone(&class.pool), own: who.map(|who| class.lab.own(who)) })
    }
}

#[cfg(test)]
impl Room {
    pub(super) fn lab_apparatus(&self) -> Apparatus {
        self.lab.as_ref().unwrap().lab.apparatus
    }
}

fn no_experiment() -> Error {
    refusal("there is no experiment")
}
