//! The seats of a lesson: which device holds which player, and where they are.

use std::{collections::BTreeMap, time::Instant};

use jiff::Timestamp;

use super::{ClientId, Doing, Offer};
use crate::{
    data::TableId,
    play::{Activity, PlayerName},
    service::clock::Now,
    store::{Account, Device, LONGEST_SILENCE, Part, SeatId, SeatState},
};

/// One device's claim on one player. A device may have several, but only one seat holds a name.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Seat {
    pub(super) id: SeatId,
    pub(super) device: Device,
    /// The name that an SSH guest connects under, which leads back here even after a rename.
    pub(super) login: Option<String>,
    pub(super) account: Account,
    pub(super) state: SeatState,
    pub(super) part: Part,
    pub(super) place: Place,
    /// The game that they last played or watched, which a rematch follows.
    pub(super) last_game: Option<TableId>,
    pub(super) presence: Presence,

    // The rest means something only while they are connected, and is not stored.
    pub(super) doing: Doing,
    /// When they arrived, or last stopped playing.
    pub(super) idle_since: Instant,
    pub(super) offer: Option<Offer>,
    /// Lower for an earlier offer.
    pub(super) offer_number: u64,
    /// Whether the offer is of a rematch of `last_game`.
    pub(super) wants_rematch: bool,
}

/// Where a seat's guest comes back to.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Place {
    Lobby,
    /// A game or its result, as a player or a watcher.
    Table(TableId),
    Activity(Activity),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Presence {
    Connected(ClientId),
    Away { since: Timestamp, lapses: Instant },
}

#[derive(Debug, Default)]
pub(super) struct Seats {
    all: BTreeMap<SeatId, Seat>,
    connected: BTreeMap<ClientId, SeatId>,
    last_id: SeatId,
}

impl Place {
    pub(super) const fn table(&self) -> Option<TableId> {
        match self {
            Self::Table(id) => Some(*id),
            Self::Lobby | Self::Activity(_) => None,
        }
    }

    pub(super) const fn activity(&self) -> Option<&Activity> {
        match self {
            Self::Activity(activity) => Some(activity),
            Self::Lobby | Self::Table(_) => None,
        }
    }
}

impl Presence {
    pub(super) fn away(since: Timestamp, now: Now) -> Self {
        let silence = now.wall.duration_since(since).try_into().unwrap_or_default();
        Self::Away { since, lapses: now.instant + LONGEST_SILENCE.saturating_sub(silence) }
    }
}

impl Seat {
    /// A seat in the lobby, whose device has yet to connect to it.
    pub(super) fn new(id: SeatId, device: Device, account: Account, now: Now) -> Self {
        Self {
            id,
            device,
            login: None,
            account,
            state: SeatState::Waiting,
            part: Part::In,
            place: Place::Lobby,
            last_game: None,
            presence: Presence::away(now.wall, now),
            doing: Doing::Browsing,
            idle_since: now.instant,
            offer: None,
            offer_number: 0,
            wants_rematch: false,
        }
    }

    pub(super) const fn name(&self) -> &PlayerName {
        self.account.name()
    }

    pub(super) const fn client(&self) -> Option<ClientId> {
        match self.presence {
            Presence::Connected(client) => Some(client),
            Presence::Away { .. } => None,
        }
    }

    pub(super) fn is_held(&self) -> bool {
        self.state == SeatState::Held
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.state == SeatState::Waiting
    }

    /// Whether the seat holds its name, or once did.
    pub(super) const fn has_been_held(&self) -> bool {
        !matches!(self.state, SeatState::Waiting | SeatState::Refused)
    }

    /// The host's own seats never lapse, and outlast the lesson.
    pub(super) fn is_hosts(&self) -> bool {
        self.device == Device::Host && self.is_held()
    }
}

impl Seats {
    /// Every seat, oldest first.
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &Seat> {
        self.all.values()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Seat> {
        self.all.values_mut()
    }

    pub(super) fn get(&self, id: SeatId) -> Option<&Seat> {
        self.all.get(&id)
    }

    pub(super) fn get_mut(&mut self, id: SeatId) -> Option<&mut Seat> {
        self.all.get_mut(&id)
    }

    /// The seats that ask for a name, hold it, or once did.
    pub(super) fn with_name<'a>(
        &'a self,
        name: &'a PlayerName,
    ) -> impl DoubleEndedIterator<Item = &'a Seat> {
        self.iter().filter(move |seat| seat.name() == name)
    }

    /// The seat that holds a name, connected or not.
    pub(super) fn holder(&self, name: &PlayerName) -> Option<&Seat> {
        self.iter().find(|seat| seat.is_held() && seat.name() == name)
    }

    /// Those who are here.
    pub(super) fn members(&self) -> impl Iterator<Item = (ClientId, &Seat)> {
        self.connected.iter().filter_map(|(&client, id)| Some((client, self.all.get(id)?)))
    }

    pub(super) fn member(&self, client: ClientId) -> Option<&Seat> {
        self.all.get(self.connected.get(&client)?)
    }

    pub(super) fn member_mut(&mut self, client: ClientId) -> Option<&mut Seat> {
        self.all.get_mut(self.connected.get(&client)?)
    }

    /// The client of whoever is here under a name.
    pub(super) fn client_of(&self, name: &PlayerName) -> Option<ClientId> {
        self.holder(name)?.client()
    }

    /// A number for a new seat. It follows the date, so that a device's memory of an earlier lesson
    /// never leads to a seat in this one.
    pub(super) fn next_id(&self, now: Timestamp) -> SeatId {
        now.as_microsecond().max(self.last_id + 1)
    }

    pub(super) fn add(&mut self, seat: Seat) {
        self.last_id = self.last_id.max(seat.id);
        self.all.insert(seat.id, seat);
    }

    /// Forgets the seats that are not to be kept. One that is connected always stays.
    pub(super) fn retain(&mut self, mut is_kept: impl FnMut(&Seat) -> bool) {
        self.all.retain(|_, seat| seat.client().is_some() || is_kept(seat));
    }

    pub(super) fn connect(&mut self, id: SeatId, client: ClientId, now: Instant) {
        let Some(seat) = self.all.get_mut(&id) else { return };
        seat.presence = Presence::Connected(client);
        seat.doing = Doing::Browsing;
        seat.idle_since = now;
        self.connected.insert(client, id);
    }

    /// Returns the client's seat, if it had one. Any offer is withdrawn.
    pub(super) fn disconnect(&mut self, client: ClientId, now: Now) -> Option<&Seat> {
        let seat = self.all.get_mut(&self.connected.remove(&client)?)?;
        seat.presence = Presence::away(now.wall, now);
        seat.offer = None;
        Some(seat)
    }
}
