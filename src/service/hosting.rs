//! What only the host of a server may do.

use std::time::Duration;

use super::{Error, Service, hall::Hall};
use crate::play::{PlayerName, Variant};

impl Service {
    fn own_hall(&self) -> Result<&Hall, Error> {
        self.as_owner()?;
        Ok(&self.visitor()?.hall)
    }

    /// Until they are let back, or the server stops.
    pub(crate) fn remove_guest(&self, name: &PlayerName) -> Result<(), Error> {
        let (hall, account) = (self.own_hall()?, self.store.account(name)?);
        if !account.is_listed() {
            return Err(Error::Unlisted(name.to_string()));
        }
        hall.remove(account.name());
        Ok(())
    }

    pub(crate) fn let_back(&self, name: &PlayerName) -> Result<(), Error> {
        self.own_hall()?.let_back(name)
    }

    /// The keys that were used with it stop working too.
    pub(crate) fn reset_password(&self, name: &PlayerName) -> Result<(), Error> {
        let hall = self.own_hall()?;
        self.store.set_password(&self.store.account(name)?, None)?;
        hall.log(format!("the password of {name} was cleared"));
        Ok(())
    }

    pub(crate) fn start_tournament(&self, variant: Variant, length: Duration) -> Result<(), Error> {
        self.own_hall()?.start_tournament(variant, length)
    }

    pub(crate) fn end_tournament(&self) -> Result<(), Error> {
        self.own_hall()?.end_tournament()
    }
}
