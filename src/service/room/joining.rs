//! A device's way to a seat and from it: asking for a name, coming back, and leaving.

use super::{
    Asker, ClientId, Doing, Effect, Room, admission::here_already, connection_closed,
    messages::Handled, refusal, saves::Purpose, seats::Seat,
};
use crate::{
    data::Error,
    play::narrate,
    service::writer::Job,
    store::{Account, Device, SeatId, SeatState},
};

/// Someone who wants a seat of their own device, whose other connection may be a dead one.
#[derive(Debug)]
pub(super) struct Claimant {
    asker: Asker,
    account: Account,
    holder: ClientId,
}

impl Room {
    /// Finds or makes a seat for the name that a client has signed in to. This follows a fresh look
    /// at the database, so the list of players is up to date.
    pub(super) fn admit(&mut self, asker: Asker, signed_in: &Account) -> Result<Handled, Error> {
        let device = self.device_of(asker.client)?;
        let listed = self.players.current(signed_in).cloned();
        if listed.is_none() && (self.rules.listed_only || signed_in.is_listed()) {
            return Err(Error::Unlisted(signed_in.name().to_string()));
        }
        let account = listed.unwrap_or_else(|| signed_in.clone());
        let name = account.name();
        if self.is_removed(name) {
            return Err(refusal(format!("the host has removed {name}, and can let them back")));
        }
        signed_in.still_opens(&account)?;

        let is_open = |seat: &&Seat| seat.is_held() || !seat.has_been_held();
        let own = self.seats.with_name(name).filter(is_open).rfind(|seat| seat.device == device);
        let Some(own) = own else {
            let id = self.add_seat(asker.client, device, account)?;
            return self.return_to_seat(asker, id);
        };
        // Several people may share one key or address, so a terminal that is in use keeps its name.
        let is_over_ssh = matches!(device, Device::Key(_) | Device::Address(_));
        if let Some(holder) = own.client().filter(|&holder| holder != asker.client)
            && is_over_ssh
            && !account.is_protected()
        {
            self.claim_seat(Claimant { asker, account, holder });
            return Ok(Handled::Later);
        }
        self.return_to_seat(asker, own.id)
    }

    /// Gives a device a new seat, which either holds the name or waits for the host.
    fn add_seat(
        &mut self,
        client: ClientId,
        device: Device,
        account: Account,
    ) -> Result<SeatId, Error> {
        let may_take = self.may_take(&device, &account)?;
        self.stop_waiting(client);
        self.forget_abandoned_requests(&device);
        let name = account.name().clone();
        let id = self.seats.next_id(self.now.wall);
        let login = self.clients.get(&client).and_then(|client| client.login.clone());
        // A login that is another player's name goes on meaning that player.
        let is_another_player = |login: &String| {
            login.parse().is_ok_and(|other| other != name && self.players.named(&other).is_some())
        };
        let login = login.filter(|login| !is_another_player(login));
        let seat = Seat { login, ..Seat::new(id, device, account, self.now) };
        let is_handover = self.asks_for_handover(&seat);
        self.seats.add(seat);
        if may_take {
            self.grant(id, SeatState::Moved);
        } else if is_handover {
            self.log(format!("another device asks for {name}, and waits for approval"));
        } else {
            self.log(format!("{name} waits for approval"));
        }
        self.lobby_changed();
        Ok(id)
    }

    /// Connects a client to a seat of its device, or says what has become of that seat. A client
    /// that is told to wait asks again when its view says that the host has decided.
    pub(super) fn return_to_seat(&mut self, asker: Asker, id: SeatId) -> Result<Handled, Error> {
        let device = self.device_of(asker.client)?;
        let Some(seat) = self.seats.get(id).filter(|seat| seat.device == device).cloned() else {
            return Err(refusal("your seat is no longer kept: join again"));
        };
        if let Some(client) = self.clients.get_mut(&asker.client) {
            client.asked_for = Some(id);
        }
        self.lobby_changed();
        match seat.state {
            SeatState::Held if seat.account.is_listed() => {
                self.connect_to_seat(asker.client, &seat);
                Ok(Handled::WhenSaved)
            }
            SeatState::Held => {
                self.write(Job::Enrol(seat.account), Purpose::Enrol(asker, id));
                Ok(Handled::Later)
            }
            SeatState::Waiting => Err(Error::AwaitingApproval),
            SeatState::Refused => {
                // Once the device has been told, it may ask again.
                self.seats.retain(|seat| seat.id != id);
                Err(why_ended(&seat))
            }
            _ => Err(why_ended(&seat)),
        }
    }

    /// Goes on with a join whose name had first to be put on the list.
    pub(super) fn note_enrolled(
        &mut self,
        asker: Asker,
        id: SeatId,
        outcome: Result<(), Error>,
    ) -> Result<Handled, Error> {
        let is_unlisted = |seat: &Seat| seat.is_held() && !seat.account.is_listed();
        match outcome {
            Ok(()) if !self.seats.get(id).is_some_and(is_unlisted) => {
                self.return_to_seat(asker, id)
            }
            Ok(()) | Err(Error::Unavailable) => Err(Error::Unavailable),
            Err(error) => {
                self.seats.retain(|seat| seat.id != id);
                self.lobby_changed();
                Err(error)
            }
        }
    }

    fn connect_to_seat(&mut self, client: ClientId, seat: &Seat) {
        let name = seat.name();
        if seat.client() == Some(client) {
            return;
        }
        self.depart(client);
        if let Some(other) = seat.client() {
            self.seats.disconnect(other, self.now);
            self.dismiss(other, format!("{name} has joined from somewhere else."));
        }
        self.seats.connect(seat.id, client, self.now.instant);
        self.log(format!("{name} joined"));

        // A tournament game comes first, since its clock is running.
        let on_the_clock =
            self.unfinished_of(name).find(|(_, table)| table.served.tournament.is_some());
        let Some(id) = on_the_clock.map(|(id, _)| id).or(seat.place.table()) else { return };
        let doing = match self.tables.get(&id) {
            Some(table) if table.is_over() => Doing::Watching(id),
            Some(table) if table.setup().side_of(name).is_some() => Doing::Playing(id),
            Some(_) => Doing::Watching(id),
            None => Doing::Browsing,
        };
        self.seats.set(client, doing, self.now.instant);
    }

    fn device_of(&self, client: ClientId) -> Result<Device, Error> {
        let client = self.clients.get(&client).ok_or_else(connection_closed)?;
        client.device.clone().ok_or_else(connection_closed)
    }

    fn claim_seat(&mut self, claimant: Claimant) {
        if !self.claimants.iter().any(|earlier| earlier.holder == claimant.holder) {
            self.effects.push(Effect::Probe(claimant.holder));
        }
        self.claimants.push(claimant);
    }

    /// Answers those who want a client's seat, now that it is known whether the client is there.
    pub(super) fn settle_claims(&mut self, holder: ClientId, is_there: bool) {
        let claimants = self.claimants.extract_if(.., |one| one.holder == holder);
        for Claimant { asker, account, .. } in claimants.collect::<Vec<_>>() {
            let name = account.name();
            if self.seats.client_of(name) == Some(holder) {
                if is_there {
                    self.reply(asker, Err(here_already(name)));
                    continue;
                }
                self.seats.disconnect(holder, self.now);
                self.dismiss(holder, format!("{name} has joined from somewhere else."));
            }
            // The list of players may have changed during the wait.
            self.write(Job::Refresh, Purpose::Join(asker, account));
        }
    }

    /// Disconnects a client from its seat, which keeps its name and its place.
    pub(super) fn depart(&mut self, client: ClientId) {
        if let Some(seat) = self.seats.disconnect(client, self.now) {
            let event = format!("{} left", seat.name());
            self.log(event);
            self.lobby_changed();
        }
    }

    /// For someone who leaves on purpose. The next person at the device must not inherit a name
    /// that has a password.
    pub(super) fn leave(&mut self, client: ClientId) {
        self.stop_waiting(client);
        let id = self.seats.member(client).map(|seat| seat.id);
        self.depart(client);
        if let Some(seat) = id.and_then(|id| self.seats.get_mut(id)) {
            sign_out(seat);
        }
    }

    /// For a device at which someone else is about to join. Its seats that are in use stay so.
    pub(super) fn make_way(&mut self, client: ClientId) -> Result<(), Error> {
        let device = self.device_of(client)?;
        self.seats.retain(|seat| seat.device != device || !seat.is_waiting());
        for seat in self.seats.iter_mut().filter(|seat| seat.device == device) {
            if seat.is_held() && seat.client().is_none() {
                sign_out(seat);
            }
        }
        Ok(())
    }

    /// A device that asks for another name no longer wants those that it left the host to decide.
    fn forget_abandoned_requests(&mut self, device: &Device) {
        let is_awaited = |id| self.clients.values().any(|client| client.asked_for == Some(id));
        self.seats
            .retain(|seat| seat.device != *device || !seat.is_waiting() || is_awaited(seat.id));
    }

    /// Withdraws the request that a client has made of the host, if it has made one.
    fn stop_waiting(&mut self, client: ClientId) {
        let asked_for = self.clients.get(&client).and_then(|client| client.asked_for);
        self.seats.retain(|seat| Some(seat.id) != asked_for || !seat.is_waiting());
    }

    /// Ends a client's visit at once, though its connection takes a moment to close.
    pub(super) fn dismiss(&mut self, client: ClientId, reason: impl Into<String>) {
        self.effects.push(Effect::Dismiss(client, reason.into()));
        self.depart(client);
        self.lobby_changed();
    }

    /// Takes a seat's name from it. Its device is told why now, or else when it next comes back.
    pub(super) fn end_seat(&mut self, id: SeatId, ending: SeatState) {
        let Some(seat) = self.seats.get_mut(id) else { return };
        seat.state = ending;
        if let Some(client) = seat.client() {
            let reason = narrate::capitalised(why_ended(seat));
            self.dismiss(client, reason);
        }
        self.lobby_changed();
    }
}

fn sign_out(seat: &mut Seat) {
    if seat.account.is_protected() && !seat.is_hosts() {
        seat.state = SeatState::SignedOut;
    }
}

fn why_ended(seat: &Seat) -> Error {
    let name = seat.name();
    refusal(match seat.state {
        SeatState::Refused => "the host has not approved that name: choose another".to_owned(),
        SeatState::Released => {
            "the host has given that name back to its owner, on another device".to_owned()
        }
        SeatState::Removed => "the host has removed you".to_owned(),
        SeatState::Moved => format!("{name} has joined from somewhere else"),
        SeatState::PasswordChanged => return Error::Lapsed(name.to_string()),
        SeatState::Delisted => format!("{name} has been taken off the list of players"),
        SeatState::SignedOut | SeatState::Waiting | SeatState::Held => format!("{name} has left"),
    })
}
