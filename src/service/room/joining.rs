//! Who holds each name: joining, leaving, and giving a name back to its owner.

use super::{
    Asker, ClientId, Effect, Room, connection_closed, messages::Handled, refusal, saves::Purpose,
};
use crate::{
    play::PlayerName,
    service::{Error, writer::Job},
    store::Account,
};

/// Someone who wants a name that has no password, and whose holder may be a dead connection.
#[derive(Debug)]
pub(super) struct Claimant {
    asker: Asker,
    account: Account,
    holder: ClientId,
}

impl Room {
    /// Gives a client the name that it signed in to, and its seat back if it has one. This follows
    /// a fresh look at the database, so the list of players is up to date.
    pub(super) fn admit(&mut self, asker: Asker, signed_in: &Account) -> Result<Handled, Error> {
        if !self.clients.contains_key(&asker.client) {
            return Err(connection_closed());
        }
        let listed = self.players.current(signed_in).cloned();
        let name = listed.as_ref().unwrap_or(signed_in).name().clone();
        if self.removals.contains(&name) {
            return Err(refusal(format!("the host has removed {name}, and can let them back")));
        }
        if listed.is_none() && self.rules.listed_only {
            return Err(Error::Unlisted(name.to_string()));
        }
        self.check_admission(asker.client, signed_in)?;
        let Some(account) = listed else {
            self.write(Job::Enrol(signed_in.clone()), Purpose::Join(asker, signed_in.clone()));
            return Ok(Handled::Later);
        };
        signed_in.still_opens(&account)?;

        if let Some(holder) = self.lobby.holder(&name).filter(|&holder| holder != asker.client) {
            if !account.is_protected() {
                self.claim_name(Claimant { asker, account, holder });
                return Ok(Handled::Later);
            }
            self.take_name_from(holder, &name);
        }
        self.admissions.forget(asker.client);
        self.admissions.attended.extend(account.id());
        self.lobby.arrive(asker.client, account, self.now.instant);
        if let Some(table) = self.table_to_return_to(&name) {
            self.sit(&name, table);
        }
        self.log(format!("{name} joined"));
        self.lobby_changed();
        Ok(Handled::Now)
    }

    fn claim_name(&mut self, claimant: Claimant) {
        if !self.claimants.iter().any(|earlier| earlier.holder == claimant.holder) {
            self.effects.push(Effect::Probe(claimant.holder));
        }
        self.claimants.push(claimant);
    }

    /// Answers those who want a client's name, now that it is known whether the client is there.
    pub(super) fn settle_claims(&mut self, holder: ClientId, is_there: bool) {
        let claimants = self.claimants.extract_if(.., |one| one.holder == holder);
        for Claimant { asker, account, .. } in claimants.collect::<Vec<_>>() {
            let name = account.name();
            if self.lobby.holder(name) == Some(holder) {
                if is_there {
                    let reason = format!("{name} is here already: choose another name");
                    self.reply(asker, Err(refusal(reason)));
                    continue;
                }
                self.take_name_from(holder, name);
            }
            // The list of players may have changed during the wait.
            self.write(Job::Refresh, Purpose::Join(asker, account));
        }
    }

    fn take_name_from(&mut self, holder: ClientId, name: &PlayerName) {
        self.lobby.depart(holder);
        self.dismiss(holder, format!("{name} has joined from somewhere else."));
    }

    /// Frees a client's name. Their games wait for them.
    pub(super) fn depart(&mut self, client: ClientId) {
        if let Some(member) = self.lobby.depart(client) {
            self.log(format!("{} left", member.name()));
            self.lobby_changed();
        }
    }

    /// Ends a client's visit at once, though its connection takes a moment to close.
    pub(super) fn dismiss(&mut self, client: ClientId, reason: impl Into<String>) {
        self.effects.push(Effect::Dismiss(client, reason.into()));
        self.depart(client);
        self.lobby_changed();
    }

    /// Whoever had the name can join again under their own. Its owner can join even a locked room.
    pub(super) fn release(&mut self, asker: Asker, name: &PlayerName) -> Handled {
        if let Some(client) = self.lobby.holder(name) {
            self.dismiss(
                client,
                "The host has given that name back to its owner. Join under your own.",
            );
        }
        self.admissions.attended.extend(self.players.named(name).and_then(Account::id));
        self.log(format!("{name} is free for its owner"));
        self.let_back(asker, name).unwrap_or(Handled::Now)
    }
}
