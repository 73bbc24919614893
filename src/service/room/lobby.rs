//! Who is here, and who wants to play whom.

use std::{collections::BTreeMap, time::Instant};

use super::{ClientId, TableId};
use crate::{
    play::{PlayerName, Renames, Variant},
    store::Account,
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

/// Someone who has joined.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Member {
    pub(super) account: Account,
    pub(super) doing: Doing,
    /// When they arrived, or last stopped playing.
    pub(super) idle_since: Instant,
    pub(super) offer: Option<Offer>,
    /// Lower for an earlier offer.
    offer_number: u64,
    pub(super) part: Part,
}

/// Whether someone is to be paired in a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    In,
    SittingOut,
    /// They have let the clock give a game up. They sit out this tournament, but not the next.
    TimedOut,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Match {
    pub(super) variant: Variant,
    pub(super) people: [PlayerName; 2],
}

#[derive(Debug, Default)]
pub(super) struct Lobby {
    members: BTreeMap<ClientId, Member>,
    offers_made: u64,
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

    /// Whether `name` could take it up.
    pub(crate) fn is_open_to(&self, name: &PlayerName) -> bool {
        self.to.as_ref().is_none_or(|to| to == name)
    }
}

impl Member {
    pub(super) const fn name(&self) -> &PlayerName {
        self.account.name()
    }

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

impl Lobby {
    pub(super) fn members(&self) -> impl Iterator<Item = (ClientId, &Member)> {
        self.members.iter().map(|(&client, member)| (client, member))
    }

    pub(super) fn member(&self, client: ClientId) -> Option<&Member> {
        self.members.get(&client)
    }

    /// The client that has a name.
    pub(super) fn holder(&self, name: &PlayerName) -> Option<ClientId> {
        self.members().find(|(_, member)| member.name() == name).map(|(client, _)| client)
    }

    pub(super) fn named(&self, name: &PlayerName) -> Option<&Member> {
        self.member(self.holder(name)?)
    }

    pub(super) fn is_playing(&self, client: ClientId) -> bool {
        self.member(client).is_some_and(|member| matches!(member.doing, Doing::Playing(_)))
    }

    /// Those who are playing at a table or watching it.
    pub(super) fn at_table(&self, table: TableId) -> Vec<ClientId> {
        let present = self.members().filter(|(_, member)| member.doing.table() == Some(table));
        present.map(|(client, _)| client).collect()
    }

    pub(super) fn arrive(&mut self, client: ClientId, account: Account, now: Instant) {
        let member = Member {
            account,
            doing: Doing::Browsing,
            idle_since: now,
            offer: None,
            offer_number: 0,
            part: Part::In,
        };
        self.members.insert(client, member);
    }

    pub(super) fn depart(&mut self, client: ClientId) -> Option<Member> {
        self.members.remove(&client)
    }

    /// Sitting down to play withdraws an offer.
    pub(super) fn set(&mut self, client: ClientId, doing: Doing, now: Instant) {
        let Some(member) = self.members.get_mut(&client) else { return };
        if matches!(member.doing, Doing::Playing(_)) {
            member.idle_since = now;
        }
        member.doing = doing;
        if matches!(doing, Doing::Playing(_)) {
            member.offer = None;
        }
    }

    pub(super) fn set_account(&mut self, client: ClientId, account: Account) {
        if let Some(member) = self.members.get_mut(&client) {
            member.account = account;
        }
    }

    pub(super) fn set_part(&mut self, client: ClientId, part: Part) {
        if let Some(member) = self.members.get_mut(&client) {
            member.part = part;
        }
    }

    pub(super) fn forgive_timeouts(&mut self) {
        for member in self.members.values_mut().filter(|member| member.part == Part::TimedOut) {
            member.part = Part::In;
        }
    }

    /// Someone who is playing can make no offer.
    pub(super) fn offer(&mut self, client: ClientId, offer: Option<Offer>) {
        if !self.is_playing(client)
            && let Some(member) = self.members.get_mut(&client)
        {
            self.offers_made += 1;
            member.offer = offer;
            member.offer_number = self.offers_made;
        }
    }

    pub(super) fn withdraw_offers_to(&mut self, name: &PlayerName) {
        for member in self.members.values_mut() {
            member.offer.take_if(|offer| offer.to.as_ref() == Some(name));
        }
    }

    /// A challenge follows the person whom it names.
    pub(super) fn rename_in_offers(&mut self, renames: &Renames) {
        for offer in self.members.values_mut().filter_map(|member| member.offer.as_mut()) {
            offer.to = offer.to.as_ref().map(|name| renames.apply(name));
        }
    }

    /// Two who are waiting and whose offers meet. The offers are used up, and the earlier one
    /// picks the game.
    pub(super) fn take_match(&mut self) -> Option<Match> {
        let mut offering: Vec<(ClientId, &Member)> = self
            .members()
            .filter(|(_, member)| member.offer.is_some() && member.doing == Doing::Waiting)
            .collect();
        offering.sort_by_key(|(_, member)| member.offer_number);
        let (clients, found) = offering.iter().find_map(|&(first_client, first)| {
            let meets = |other: &Member| first.would_play(other) && other.would_play(first);
            let &(second_client, second) = offering.iter().find(|(_, other)| meets(other))?;
            let variant = first.offer.as_ref()?.variant;
            let people = [first.name().clone(), second.name().clone()];
            Some(([first_client, second_client], Match { variant, people }))
        })?;
        for client in clients {
            self.offer(client, None);
        }
        Some(found)
    }
}
