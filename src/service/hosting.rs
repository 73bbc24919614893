//! What only the host of a server may do.

use std::time::Duration;

use super::{
    Error, Service,
    room::{HostRequest, Request},
};
use crate::play::{PlayerName, Variant};

impl Service {
    fn order(&self, request: HostRequest) -> Result<(), Error> {
        self.visitor()?.connection.request(Request::Host(request))
    }

    /// A removed guest stays out until they are let back, or the server stops.
    pub(crate) fn remove_guest(&self, name: &PlayerName) -> Result<(), Error> {
        self.order(HostRequest::Remove(name.clone()))
    }

    pub(crate) fn let_back(&self, name: &PlayerName) -> Result<(), Error> {
        self.order(HostRequest::LetBack(name.clone()))
    }

    /// The keys that were used with the password stop working too.
    pub(crate) fn reset_password(&self, name: &PlayerName) -> Result<(), Error> {
        self.as_owner()?;
        let room = &self.visitor()?.connection.room;
        self.store.set_password(&self.store.account(name)?, None)?;
        room.log(format!("the password of {name} was cleared"));
        Ok(())
    }

    pub(crate) fn start_tournament(&self, variant: Variant, length: Duration) -> Result<(), Error> {
        self.order(HostRequest::StartTournament(variant, length))
    }

    pub(crate) fn end_tournament(&self) -> Result<(), Error> {
        self.order(HostRequest::EndTournament)
    }
}
