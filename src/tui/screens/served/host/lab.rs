//! The lab on the projector. While there is an experiment, it has the page of the games.

use super::{Cx, Host, Tab};
use crate::{
    service::HostRequest,
    tui::lab::update::{self, Effect, Msg},
};

impl Host {
    pub(super) fn shows_lab(&self) -> bool {
        self.lab.is_choosing() || (self.lab.is_running() && self.tab == Tab::Games)
    }

    /// What comes of each effect shows in the room's next view.
    pub(super) fn send_to_lab(&mut self, msg: Msg, cx: &mut Cx<'_>) {
        for effect in update::update(&mut self.lab, msg, cx.shared) {
            match effect {
                Effect::Start(experiment) => cx.order(HostRequest::StartLab(experiment)),
                Effect::Act(action) => cx.order(HostRequest::Lab(action)),
                Effect::Leave if self.lab.is_running() => cx.order(HostRequest::EndLab),
                // The list of experiments has closed by itself, and the host does not roll.
                Effect::Leave | Effect::RollOn(_) => {}
            }
        }
    }
}
