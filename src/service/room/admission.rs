//! Whom the host lets in: the lock, and the approval of new names.

use std::collections::{BTreeMap, HashSet};

use super::{ClientId, Room, messages::Handled, refusal};
use crate::{
    play::PlayerName,
    service::Error,
    store::{Account, PlayerId},
};

#[derive(Debug, Default)]
pub(super) struct Admissions {
    pub(super) is_locked: bool,
    pub(super) needs_approval: bool,
    /// Everyone who has been here since the server started. They can return to a locked room.
    pub(super) attended: HashSet<PlayerId>,
    /// The new name that each client last asked for.
    applications: BTreeMap<ClientId, Application>,
}

#[derive(Debug)]
struct Application {
    name: PlayerName,
    /// `None` until the host has decided.
    is_approved: Option<bool>,
}

impl Admissions {
    pub(super) fn new(needs_approval: bool) -> Self {
        Self { needs_approval, ..Self::default() }
    }

    /// The names that wait for the host's decision.
    pub(super) fn waiting(&self) -> impl Iterator<Item = &PlayerName> {
        let undecided = self.applications.values().filter(|one| one.is_approved.is_none());
        undecided.map(|application| &application.name)
    }

    pub(super) fn keeps_waiting(&self, client: ClientId) -> bool {
        self.applications.get(&client).is_some_and(|one| one.is_approved.is_none())
    }

    /// Returns whether the client had applied.
    pub(super) fn forget(&mut self, client: ClientId) -> bool {
        self.applications.remove(&client).is_some()
    }
}

impl Room {
    /// Fails unless a client may come in under an account's name. A client that is told to wait
    /// asks again when its view says that the host has decided.
    pub(super) fn check_admission(
        &mut self,
        client: ClientId,
        account: &Account,
    ) -> Result<(), Error> {
        let name = account.name();
        let listed = self.players.current(account);
        let application = self.admissions.applications.get(&client).filter(|one| one.name == *name);
        let verdict = application.and_then(|application| application.is_approved);
        let is_host = self.clients.get(&client).is_some_and(|client| client.is_host);
        let has_attended =
            listed.and_then(Account::id).is_some_and(|id| self.admissions.attended.contains(&id));
        if is_host || has_attended || verdict == Some(true) {
            return Ok(());
        }
        if self.admissions.is_locked {
            return Err(refusal("the host has locked the room, so nobody new can join"));
        }
        if verdict == Some(false) {
            return Err(refusal("the host has not approved that name: choose another"));
        }
        if listed.is_some() || !self.admissions.needs_approval {
            return Ok(());
        }
        if application.is_none() {
            let application = Application { name: name.clone(), is_approved: None };
            self.admissions.applications.insert(client, application);
            self.log(format!("{name} waits for approval"));
            self.lobby_changed();
        }
        Err(Error::AwaitingApproval)
    }

    pub(super) fn lock(&mut self, is_locked: bool) {
        self.admissions.is_locked = is_locked;
        self.log(if is_locked { "joining is locked" } else { "joining is open" }.to_owned());
    }

    /// Turning approval off lets in those who are waiting for it.
    pub(super) fn require_approval(&mut self, is_required: bool) {
        self.admissions.needs_approval = is_required;
        if !is_required {
            for application in self.admissions.applications.values_mut() {
                application.is_approved.get_or_insert(true);
            }
        }
        self.log(format!("approval is {}", if is_required { "on" } else { "off" }));
    }

    pub(super) fn decide(
        &mut self,
        name: &PlayerName,
        is_approved: bool,
    ) -> Result<Handled, Error> {
        if !self.admissions.waiting().any(|waiting| waiting == name) {
            return Err(refusal(format!("{name} is not waiting for approval")));
        }
        for application in self.admissions.applications.values_mut().filter(|one| one.name == *name)
        {
            application.is_approved = Some(is_approved);
        }
        self.log(format!("{name} was {}", if is_approved { "approved" } else { "refused" }));
        Ok(Handled::Now)
    }
}
