//! Which device may have a name: the lock, the host's approval, handing over and giving back.

use std::time::{Duration, Instant};

use super::{Room, messages::Handled, refusal, seats::Seat};
use crate::{
    data::Error,
    play::PlayerName,
    store::{Account, Device, SeatId, SeatState},
};

/// How many devices may wait for the host at once.
const MOST_WAITING: usize = 600;

/// How long a name that the host has refused cannot be asked for again.
const REFUSED_FOR: Duration = Duration::from_secs(120);

/// A request for a name that the host has refused.
#[derive(Debug)]
pub(super) struct Refusal {
    /// The name's [look](PlayerName::look), so that another case or alphabet makes no difference.
    look: String,
    /// A new name is refused to every device. A player's is refused only to the one that asked,
    /// because its owner may yet need it on another.
    device: Option<Device>,
    until: Instant,
}

impl Room {
    /// Whether a device that has signed in to an account, and has no seat for it, may have it
    /// without the host's leave. An error is a refusal.
    pub(super) fn may_take(&self, device: &Device, account: &Account) -> Result<bool, Error> {
        let name = account.name();
        let holder = self.seats.holder(name);
        if *device == Device::Host {
            let is_in_use = holder.and_then(Seat::client).is_some() && !account.is_protected();
            return if is_in_use { Err(here_already(name)) } else { Ok(true) };
        }
        if self.lesson.is_locked && !self.seats.with_name(name).any(Seat::has_been_held) {
            return Err(refusal("the host has locked the room, so nobody new can join"));
        }
        let was_taken_from_device = self.was_taken_from(device, name);
        let is_approved = account.is_listed() || !self.lesson.needs_approval;
        if account.is_protected() || (holder.is_none() && !was_taken_from_device && is_approved) {
            return Ok(true);
        }
        if self.was_just_refused(device, account) {
            return Err(refusal(
                "the host has just refused that name: choose another, or ask again in two minutes",
            ));
        }
        if self.seats.iter().filter(|seat| seat.is_waiting()).count() >= MOST_WAITING {
            return Err(refusal("too many people are waiting for the host: try again soon"));
        }
        Ok(false)
    }

    fn was_just_refused(&self, device: &Device, account: &Account) -> bool {
        let look = account.name().look();
        self.refusals.iter().any(|refusal| {
            let covers_device = refusal.device.as_ref().is_none_or(|refused| refused == device);
            refusal.look == look && covers_device && self.now.instant < refusal.until
        })
    }

    fn note_refusal(&mut self, name: &PlayerName) {
        let now = self.now.instant;
        let refusal = |seat: &Seat| Refusal {
            look: name.look(),
            device: self.asks_for_handover(seat).then(|| seat.device.clone()),
            until: now + REFUSED_FOR,
        };
        let waiting = self.seats.with_name(name).filter(|seat| seat.is_waiting());
        let new: Vec<Refusal> = waiting.map(refusal).collect();
        self.refusals.retain(|refusal| now < refusal.until);
        self.refusals.extend(new);
    }

    fn was_taken_from(&self, device: &Device, name: &PlayerName) -> bool {
        let mut seats = self.seats.with_name(name);
        seats.any(|seat| seat.device == *device && seat.state == SeatState::Released)
    }

    /// Whether a waiting seat asks for a name that the room already knows, and not for a new one.
    pub(super) fn asks_for_handover(&self, seat: &Seat) -> bool {
        seat.account.is_listed() || self.seats.holder(seat.name()).is_some()
    }

    /// Has a waiting seat hold its name. It takes over where the name's last seat was, and any seat
    /// that holds the name ends as `ending` says.
    pub(super) fn grant(&mut self, id: SeatId, ending: SeatState) {
        let Some(Seat { device, account, .. }) = self.seats.get(id).cloned() else { return };
        let name = account.name();
        let holder = self.seats.holder(name);
        let last = holder.or_else(|| self.seats.with_name(name).rfind(|seat| seat.has_been_held()));
        let last = last.cloned();
        if let Some(holder) = holder {
            self.end_seat(holder.id, ending);
        }
        self.seats.retain(|seat| seat.id == id || seat.device != device || seat.name() != name);
        let Some(seat) = self.seats.get_mut(id) else { return };
        seat.state = SeatState::Held;
        if let Some(last) = last {
            seat.part = last.part;
            seat.place = last.place;
            seat.last_game = last.last_game;
        }
        self.lobby_changed();
    }

    pub(super) fn check_free(&self, name: &PlayerName) -> Result<Handled, Error> {
        match self.seats.holder(name).map(Seat::client) {
            Some(Some(_)) => Err(refusal(format!("{name} is here already"))),
            Some(None) => {
                Err(refusal(format!("another device has {name}: release that name first")))
            }
            None if self.is_removed(name) => Err(refusal(format!("{name} has been removed"))),
            None => Ok(Handled::Now),
        }
    }

    pub(super) fn lock(&mut self, is_locked: bool) {
        self.lesson.is_locked = is_locked;
        self.log(if is_locked { "joining is locked" } else { "joining is open" }.to_owned());
    }

    /// Turning approval off lets in the new names that are waiting for it.
    pub(super) fn require_approval(&mut self, is_required: bool) {
        self.lesson.needs_approval = is_required;
        self.log(format!("approval is {}", if is_required { "on" } else { "off" }));
        if is_required {
            return;
        }
        let is_new_name =
            |room: &Self, seat: &Seat| seat.is_waiting() && !room.asks_for_handover(seat);
        while let Some(id) = self.find_seat(is_new_name) {
            self.grant(id, SeatState::Released);
        }
    }

    /// Approval goes to the device that asked first. A refusal goes to every one that is waiting.
    pub(super) fn decide(
        &mut self,
        name: &PlayerName,
        is_approved: bool,
    ) -> Result<Handled, Error> {
        let Some(first) = self.find_seat(|_, seat| seat.is_waiting() && seat.name() == name) else {
            return Err(refusal(format!("{name} is not waiting for approval")));
        };
        if is_approved {
            self.grant(first, SeatState::Released);
        } else {
            self.note_refusal(name);
            self.refuse_waiting(name);
        }
        self.log(format!("{name} was {}", if is_approved { "approved" } else { "refused" }));
        Ok(Handled::WhenSaved)
    }

    pub(super) fn refuse_waiting(&mut self, name: &PlayerName) {
        for seat in self.seats.iter_mut().filter(|seat| seat.is_waiting() && seat.name() == name) {
            seat.state = SeatState::Refused;
        }
    }

    /// Frees a name for its owner, who can then join even a locked room. The device that had it can
    /// get it back only from the host.
    pub(super) fn release(&mut self, name: &PlayerName) -> Handled {
        if let Some(holder) = self.seats.holder(name) {
            self.end_seat(holder.id, SeatState::Released);
        }
        self.log(format!("{name} is free for its owner"));
        // A name that has not been removed needs no letting back.
        let _ = self.let_back(name);
        let may_be_owner = |room: &Self, seat: &Seat| {
            seat.is_waiting() && seat.name() == name && !room.was_taken_from(&seat.device, name)
        };
        if let Some(id) = self.find_seat(may_be_owner) {
            self.grant(id, SeatState::Released);
        }
        Handled::WhenSaved
    }

    /// The oldest seat that passes a test.
    fn find_seat(&self, test: impl Fn(&Self, &Seat) -> bool) -> Option<SeatId> {
        self.seats.iter().find(|seat| test(self, seat)).map(|seat| seat.id)
    }
}

pub(super) fn here_already(name: &PlayerName) -> Error {
    refusal(format!("{name} is here already: choose another name"))
}
