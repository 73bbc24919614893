//! What only the host of a server may do.

use std::time::Duration;

use super::{Error, Service, room::Room};
use crate::play::{PlayerName, Variant};

impl Service {
    fn own_room(&self) -> Result<&Room, Error> {
        self.as_owner()?;
        Ok(&self.visitor()?.room)
    }

    /// Until they are let back, or the server stops.
    pub(crate) fn remove_guest(&self, name: &PlayerName) -> Result<(), Error> {
        let (room, account) = (self.own_room()?, self.store.account(name)?);
        if !account.is_listed() {
            return Err(Error::Unlisted(name.to_string()));
        }
        room.remove(account.name());
        Ok(())
    }

    pub(crate) fn let_back(&self, name: &PlayerName) -> Result<(), Error> {
        self.own_room()?.let_back(name)
    }

    /// The keys that were used with it stop working too.
    pub(crate) fn reset_password(&self, name: &PlayerName) -> Result<(), Error> {
        let room = self.own_room()?;
        self.store.set_password(&self.store.account(name)?, None)?;
        room.log(format!("the password of {name} was cleared"));
        Ok(())
    }

    pub(crate) fn start_tournament(&self, variant: Variant, length: Duration) -> Result<(), Error> {
        self.own_room()?.start_tournament(variant, length)
    }

    pub(crate) fn end_tournament(&self) -> Result<(), Error> {
        self.own_room()?.end_tournament()
    }
}
