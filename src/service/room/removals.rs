//! Those whom the host has removed. They stay out, and nobody is shown their names.

use super::{Asker, Room, messages::Handled, refusal, reload::Players, saves::Purpose};
use crate::{
    play::{PlayerName, Renames},
    service::{Error, writer::Job},
    store::Account,
};

/// The room's list is the one in force, so that a removal needs no disk. The database has a copy.
#[derive(Debug, Default)]
pub(super) struct Removals {
    accounts: Vec<Account>,
    /// Whether the database has refused the list, though the disk works.
    is_unsavable: bool,
}

impl Removals {
    pub(super) fn names(&self) -> impl Iterator<Item = &PlayerName> {
        self.accounts.iter().map(Account::name)
    }

    pub(super) fn contains(&self, name: &PlayerName) -> bool {
        self.names().any(|removed| removed == name)
    }

    /// What to show in place of each name.
    pub(super) fn masks(&self) -> Renames {
        let mut masks = Renames::default();
        for (name, number) in self.names().zip(1..) {
            if let Ok(mask) = format!("Removed {number}").parse() {
                masks.add(name, &mask);
            }
        }
        masks
    }

    /// Adds those whom a database has stored.
    pub(super) fn take_up(&mut self, stored: &[Account]) {
        for account in stored {
            self.add(account.clone());
        }
    }

    pub(super) fn follow_renames(&mut self, players: &Players) {
        for account in std::mem::take(&mut self.accounts) {
            self.add(players.current(&account).cloned().unwrap_or(account));
        }
    }

    fn add(&mut self, account: Account) {
        if !self.contains(account.name()) {
            self.accounts.push(account);
        }
    }
}

impl Room {
    /// Someone who is here under that name goes at once, even if the disk is not answering.
    pub(super) fn ask_to_remove(&mut self, asker: Asker, name: PlayerName) -> Handled {
        if let Some(member) = self.lobby.named(&name) {
            return self.remove_account(asker, member.account.clone());
        }
        self.write(Job::Refresh, Purpose::Remove(asker, name));
        Handled::Later
    }

    pub(super) fn remove(&mut self, asker: Asker, name: &PlayerName) -> Result<Handled, Error> {
        let account = self.players.named(name).or_else(|| self.players.former(name));
        let account = account.ok_or_else(|| Error::Unlisted(name.to_string()))?;
        Ok(self.remove_account(asker, account.clone()))
    }

    fn remove_account(&mut self, asker: Asker, account: Account) -> Handled {
        let name = account.name().clone();
        if let Some(client) = self.lobby.holder(&name) {
            self.dismiss(client, "The host has removed you.");
        }
        self.removals.add(account);
        self.lobby.withdraw_offers_to(&name);
        self.log(format!("{name} was removed"));
        self.withdraw_name(name);
        self.save_removals(Some(asker))
    }

    pub(super) fn ask_to_let_back(&mut self, asker: Asker, name: PlayerName) -> Handled {
        self.let_back(asker, &name).unwrap_or_else(|_| {
            // They may have been given that name since the last snapshot.
            self.write(Job::Refresh, Purpose::LetBack(asker, name));
            Handled::Later
        })
    }

    pub(super) fn let_back(&mut self, asker: Asker, name: &PlayerName) -> Result<Handled, Error> {
        if !self.removals.contains(name) {
            return Err(refusal(format!("{name} has not been removed")));
        }
        self.removals.accounts.retain(|account| account.name() != name);
        self.log(format!("{name} may come back"));
        self.lobby_changed();
        Ok(self.save_removals(Some(asker)))
    }

    /// Brings the database's copy up to date, if a snapshot shows that it is behind.
    pub(super) fn save_removals_unless(&mut self, stored: &[Account]) {
        let is_stored = self.removals.names().eq(stored.iter().map(Account::name));
        let is_under_way = self.jobs.iter().any(|job| matches!(job, Purpose::SaveRemovals(_)));
        let may_write = self.disk_trouble.is_none() && !self.removals.is_unsavable;
        if !is_stored && !is_under_way && may_write {
            self.save_removals(None);
        }
    }

    fn save_removals(&mut self, asker: Option<Asker>) -> Handled {
        self.write(Job::SaveRemoved(self.removals.accounts.clone()), Purpose::SaveRemovals(asker));
        Handled::Later
    }

    /// The request has taken effect whether or not it could be saved.
    pub(super) fn note_removals_saved(&mut self, asker: Option<Asker>, is_saved: bool) {
        self.removals.is_unsavable = !is_saved && self.disk_trouble.is_none();
        let Some(asker) = asker else { return };
        if !is_saved {
            self.warn_host("that change holds for now, but has not been saved");
        }
        self.reply(asker, Ok(()));
    }
}
