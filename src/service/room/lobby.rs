//! What those who are here are doing, and who wants to play whom.

use std::time::Instant;

use super::{
    ClientId,
    seats::{Place, Seat, Seats},
};
use crate::{
    data::TableId,
    play::{PlayerName, Renames, Variant},
    store::Part,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doing {
    /// In the lobby, and so free to be seated.
    Waiting,
    /// On some other screen.
    Browsing,
    Playing(TableId),
    /// Someone else's game, or their own that has ended.
    Watching(TableId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Offer {
    /// `None` is whoever next wants the same game. Someone who is named need not be here yet.
    pub(crate) to: Option<PlayerName>,
    pub(crate) variant: Variant,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Match {
    pub(super) variant: Variant,
    pub(super) people: [PlayerName; 2],
    /// The game that both last played, if either has asked for a rematch of it.
    pub(super) rematch_of: Option<TableId>,
}

impl Doing {
    pub(crate) const fn table(self) -> Option<TableId> {
        match self {
            Self::Playing(id) | Self::Watching(id) => Some(id),
            Self::Waiting | Self::Browsing => None,
        }
    }
}

impl Offer {
    /// What the person who is named is told.
    pub(crate) fn as_challenge(&self, from: &PlayerName) -> String {
        format!("{from} challenges you to {}.", self.variant.describe())
    }

    /// What a list says beside the name of whoever has made it.
    pub(crate) fn as_status(&self) -> String {
        format!("wants {}", self.variant.kind.facts().short_titles[0])
    }

    /// Whether `name` could take it up.
    pub(crate) fn is_open_to(&self, name: &PlayerName) -> bool {
        self.to.as_ref().is_none_or(|to| to == name)
    }
}

impl Seat {
    pub(super) fn invites(&self, name: &PlayerName) -> bool {
        self.name() != name && self.offer.as_ref().is_some_and(|offer| offer.is_open_to(name))
    }

    fn would_play(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (&self.offer, &other.offer) else { return false };
        let is_same_game =
            own.variant.kind == theirs.variant.kind && own.variant.rules == theirs.variant.rules;
        self.invites(other.name()) && (own.to.is_some() || is_same_game)
    }
}

impl Seats {
    pub(super) fn is_playing(&self, client: ClientId) -> bool {
        self.member(client).is_some_and(|member| matches!(member.doing, Doing::Playing(_)))
    }

    /// Those who are playing at a table or watching it.
    pub(super) fn at_table(&self, table: TableId) -> Vec<ClientId> {
        let present = self.members().filter(|(_, member)| member.doing.table() == Some(table));
        present.map(|(client, _)| client).collect()
    }

    /// Has a client go somewhere, which is then where its seat comes back to. Sitting down to play
    /// withdraws an offer.
    pub(super) fn set(&mut self, client: ClientId, doing: Doing, now: Instant) {
        let Some(member) = self.member_mut(client) else { return };
        if matches!(member.doing, Doing::Playing(_)) {
            member.idle_since = now;
        }
        member.doing = doing;
        member.place = doing.table().map_or(Place::Lobby, Place::Table);
        member.last_game = doing.table().or(member.last_game);
        if matches!(doing, Doing::Playing(_)) {
            member.offer = None;
        }
    }

    /// Sets whether a name is to be paired, even while its holder is away.
    pub(super) fn set_part(&mut self, name: &PlayerName, part: Part) {
        for seat in self.iter_mut().filter(|seat| seat.name() == name) {
            seat.part = part;
        }
    }

    pub(super) fn forgive_timeouts(&mut self) {
        for seat in self.iter_mut().filter(|seat| seat.part == Part::TimedOut) {
            seat.part = Part::In;
        }
    }

    /// Someone who is playing can make no offer.
    pub(super) fn offer(&mut self, client: ClientId, offer: Option<Offer>, is_rematch: bool) {
        let last_number = self.iter().map(|seat| seat.offer_number).max().unwrap_or(0);
        if !self.is_playing(client)
            && let Some(member) = self.member_mut(client)
        {
            member.offer = offer;
            member.offer_number = last_number + 1;
            member.wants_rematch = is_rematch;
        }
    }

    pub(super) fn withdraw_offer(&mut self, client: ClientId) {
        self.offer(client, None, false);
    }

    pub(super) fn withdraw_offers_to(&mut self, name: &PlayerName) {
        for seat in self.iter_mut() {
            seat.offer.take_if(|offer| offer.to.as_ref() == Some(name));
        }
    }

    /// A challenge follows the person whom it names.
    pub(super) fn rename_in_offers(&mut self, renames: &Renames) {
        for offer in self.iter_mut().filter_map(|seat| seat.offer.as_mut()) {
            offer.to = offer.to.as_ref().map(|name| renames.apply(name));
        }
    }

    /// Two who are waiting and whose offers meet. The offers are used up, and the earlier one
    /// picks the game.
    pub(super) fn take_match(&mut self) -> Option<Match> {
        let mut offering: Vec<(ClientId, &Seat)> = self
            .members()
            .filter(|(_, member)| member.offer.is_some() && member.doing == Doing::Waiting)
            .collect();
        offering.sort_by_key(|(_, member)| member.offer_number);
        let (clients, found) = offering.iter().find_map(|&(first_client, first)| {
            let meets = |other: &Seat| first.would_play(other) && other.would_play(first);
            let &(second_client, second) = offering.iter().find(|(_, other)| meets(other))?;
            let variant = first.offer.as_ref()?.variant;
            let people = [first.name().clone(), second.name().clone()];
            let is_rematch = (first.wants_rematch || second.wants_rematch)
                && first.last_game == second.last_game;
            let rematch_of = first.last_game.filter(|_| is_rematch);
            Some(([first_client, second_client], Match { variant, people, rematch_of }))
        })?;
        for client in clients {
            self.withdraw_offer(client);
        }
        Some(found)
    }
}
