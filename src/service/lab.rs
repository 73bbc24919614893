//! The lab, as both front ends reach it. Alone it is kept here, and on a server in the room.

use std::sync::Arc;

use super::{HostRequest, MemberRequest, Role, Service, lock};
use crate::{
    data::Error,
    play::{
        Chance,
        lab::{Action, Apparatus, Experiment, Lab, LabView, NO_PLAYER},
    },
};

/// An experiment that is done alone. It is never stored.
#[derive(Debug)]
pub(super) struct LocalLab {
    lab: Lab,
    dice: Chance,
}

impl Service {
    /// Begins an experiment, in place of any other. A server picks its own seed.
    pub(crate) fn start_lab(&self, experiment: Experiment, seed: Option<u64>) -> Result<(), Error> {
        if self.role() != Role::Alone {
            return self.order(HostRequest::StartLab(experiment));
        }
        let seed = seed.unwrap_or_else(|| lock(&self.seeds).fresh_seed().value);
        let mut local = lock(&self.lab);
        let number = local.as_ref().map_or(0, |last| last.lab.number + 1);
        let lab = Lab::alone(number, Apparatus::new(experiment, seed));
        *local = Some(LocalLab { lab, dice: Chance::new(seed) });
        Ok(())
    }

    pub(crate) fn act_in_lab(&self, action: Action) -> Result<(), Error> {
        match self.role() {
            Role::Alone => {
                let mut local = lock(&self.lab);
                let Some(LocalLab { lab, dice }) = &mut *local else { return Ok(()) };
                lab.act_alone(action, dice).map_err(Error::Refused)
            }
            _ if action.is_hosts() => self.order(HostRequest::Lab(action)),
            _ => self.ask(MemberRequest::Lab(action)),
        }
    }

    /// The experiment in progress, as this person may see it.
    pub(crate) fn lab(&self) -> Option<LabView> {
        if self.role() != Role::Alone {
            return self.view().lab.clone();
        }
        let local = lock(&self.lab);
        let lab = &local.as_ref()?.lab;
        Some(LabView { pool: Arc::new(lab.pool()), own: Some(lab.own(NO_PLAYER)) })
    }
}
