//! Those whom the host has removed. They stay out for the lesson, and nobody is shown their names.

use super::{Asker, Room, messages::Handled, refusal, saves::Purpose};
use crate::{
    data::Error,
    play::{PlayerName, REMOVED, Renames},
    service::writer::Job,
    store::{Account, SeatState},
};

impl Room {
    pub(super) fn removed(&self) -> impl Iterator<Item = &PlayerName> {
        self.lesson.removed.iter().map(Account::name)
    }

    pub(super) fn is_removed(&self, name: &PlayerName) -> bool {
        self.removed().any(|removed| removed == name)
    }

    /// What to show in place of each removed name. A list from before such names were reserved may
    /// have one of them, which is then skipped.
    pub(super) fn masks(&self) -> Renames {
        let numbered = (1..).filter_map(|number: u32| format!("{REMOVED} {number}").parse().ok());
        let unused = numbered.filter(|mask| self.players.named(mask).is_none());
        let mut masks = Renames::default();
        for (name, mask) in self.removed().zip(unused) {
            masks.add(name, &mask);
        }
        masks
    }

    pub(super) fn follow_renames_of_removed(&mut self) {
        for account in std::mem::take(&mut self.lesson.removed) {
            self.note_removed(self.players.current(&account).cloned().unwrap_or(account));
        }
    }

    fn note_removed(&mut self, account: Account) {
        if !self.is_removed(account.name()) {
            self.lesson.removed.push(account);
        }
    }

    /// Someone who is here under that name goes at once, even if the disk is not answering.
    pub(super) fn ask_to_remove(
        &mut self,
        asker: Asker,
        name: PlayerName,
    ) -> Result<Handled, Error> {
        if self.seats.client_of(&name).is_some() {
            return self.remove(&name);
        }
        self.write(Job::Refresh, Purpose::Remove(asker, name));
        Ok(Handled::Later)
    }

    /// A guest who has been taken off the list of players can be removed too.
    pub(super) fn remove(&mut self, name: &PlayerName) -> Result<Handled, Error> {
        let seated = self.seats.with_name(name).rfind(|seat| seat.has_been_held());
        let account = self.players.named(name).or(seated.map(|seat| &seat.account));
        let account = account.ok_or_else(|| Error::Unlisted(name.to_string()))?.clone();
        let name = account.name().clone();
        if let Some(holder) = self.seats.holder(&name) {
            self.end_seat(holder.id, SeatState::Removed);
        }
        self.refuse_waiting(&name);
        self.note_removed(account);
        self.seats.withdraw_offers_to(&name);
        self.log(format!("{name} was removed"));
        self.withdraw_name(name);
        Ok(Handled::WhenSaved)
    }

    pub(super) fn ask_to_let_back(&mut self, asker: Asker, name: PlayerName) -> Handled {
        self.let_back(&name).unwrap_or_else(|_| {
            // They may have been given that name since the last snapshot.
            self.write(Job::Refresh, Purpose::LetBack(asker, name));
            Handled::Later
        })
    }

    pub(super) fn let_back(&mut self, name: &PlayerName) -> Result<Handled, Error> {
        if !self.is_removed(name) {
            return Err(refusal(format!("{name} has not been removed")));
        }
        self.lesson.removed.retain(|account| account.name() != name);
        self.log(format!("{name} may come back"));
        self.lobby_changed();
        Ok(Handled::WhenSaved)
    }
}
