//! Taking a seat on a server, coming back to it, and leaving it.

use super::{Proof, Role, Service, room::Request};
use crate::{
    data::{Error, Settings},
    play::PlayerName,
    store::SeatId,
};

#[derive(Debug)]
pub(crate) struct Welcome {
    pub(crate) name: PlayerName,
    pub(crate) settings: Settings,
    /// Whether they have no password, and have never been offered one.
    pub(crate) is_newcomer: bool,
}

/// Who the room takes an SSH guest for, from their device and their login name.
#[derive(Clone, Debug, Default)]
pub(crate) enum Greeting {
    #[default]
    Stranger,
    /// The device has a seat under this login name. Its player may have been renamed since.
    Known(PlayerName),
    /// The device has a seat that is not in use, but it was taken under another login name.
    Perhaps(PlayerName),
}

impl Service {
    pub(crate) fn greeting(&self) -> Greeting {
        let Some(visitor) = self.visitor.as_ref().filter(|visitor| visitor.role == Role::Guest)
        else {
            return Greeting::Stranger;
        };
        let mut seats = visitor.connection.own_seats().unwrap_or_default();
        seats.sort_by_key(|seat| seat.is_in_use);
        let login =
            visitor.origin.login.as_ref().and_then(|login| login.parse::<PlayerName>().ok());
        let named = seats.iter().find(|seat| Some(&seat.name) == login.as_ref());
        let known = named.or_else(|| seats.iter().find(|seat| seat.has_login));
        match (known, seats.first()) {
            (Some(seat), _) => Greeting::Known(seat.name.clone()),
            (None, Some(seat)) if !seat.is_in_use => Greeting::Perhaps(seat.name.clone()),
            (None, _) => Greeting::Stranger,
        }
    }

    /// Takes a seat for a name, and puts the name on the list if it is not there. After
    /// [`Error::AwaitingApproval`], call [`join_when_decided`](Self::join_when_decided).
    pub(crate) fn join(&self, proof: &Proof) -> Result<Welcome, Error> {
        self.enter(Request::Join(proof.account()?.clone()))
    }

    /// Comes back to a seat of this device. It may have to wait, as [`join`](Self::join) may.
    pub(crate) fn return_to_seat(&self, seat: SeatId) -> Result<Welcome, Error> {
        self.enter(Request::Return(seat))
    }

    /// Takes the seat that was waiting for the host, once the view no longer awaits approval.
    pub(crate) fn join_when_decided(&self) -> Result<Welcome, Error> {
        self.return_to_seat(self.view().seat.unwrap_or_default())
    }

    fn enter(&self, request: Request) -> Result<Welcome, Error> {
        self.visitor()?.connection.request(request)?;
        let proof = self.own_proof()?;
        let account = proof.account()?;
        let name = account.name().clone();
        // A guest who has a seat can play on the default settings, if theirs cannot be read.
        let (settings, fault) = self.settings();
        let is_new_guest =
            self.role() == Role::Guest && fault.is_none() && settings.player.is_none();
        let is_newcomer = is_new_guest && !account.is_protected();
        Ok(Welcome { name, settings, is_newcomer })
    }

    /// Leaves on purpose, or stops waiting for the host. The seat and any game are kept.
    pub(crate) fn leave_room(&self) -> Result<(), Error> {
        self.visitor()?.connection.request(Request::Leave)
    }
}
