//! The list of players.

use super::{Proof, Service};
use crate::{
    data::{Error, Newcomer, Password, Player},
    play::PlayerName,
};

impl Service {
    pub(crate) fn players(&self) -> Result<Vec<Player>, Error> {
        let masks = self.masks();
        let mut players = self.store.players()?;
        players.retain(|player| !masks.changes(player.name.key()));
        Ok(players)
    }

    /// Returns the listed name that was most likely meant. A guest gets none, since they act only
    /// under their own name.
    pub(crate) fn nearest_player(&self, name: &PlayerName) -> Option<PlayerName> {
        self.as_owner().ok()?;
        let players = self.players().ok()?;
        name.nearest(players.iter().map(|player| &player.name)).cloned()
    }

    /// Returns the name as it is listed.
    pub(crate) fn add_player(&self, name: &PlayerName) -> Result<PlayerName, Error> {
        self.as_owner()?;
        self.store.add_player(name, None)
    }

    /// Returns how many were added.
    pub(crate) fn add_players(&self, newcomers: &[Newcomer]) -> Result<usize, Error> {
        self.as_owner()?;
        self.store.import_players(newcomers, false, |_| {})
    }

    /// Returns the new name as it is listed.
    pub(crate) fn rename_player(
        &self,
        proof: &Proof,
        new: &PlayerName,
    ) -> Result<PlayerName, Error> {
        self.as_owner()?;
        let listed = self.store.rename_player(proof.account()?, new)?;
        self.note_board_changed();
        Ok(listed)
    }

    pub(crate) fn remove_player(&self, proof: &Proof) -> Result<(), Error> {
        self.as_owner()?;
        self.store.remove_player(proof.account()?)
    }

    pub(crate) fn set_password(&self, proof: &Proof, new: Option<&Password>) -> Result<(), Error> {
        if self.visitor.is_none() {
            self.store.set_password(proof.account()?, new)?;
            return Ok(());
        }
        if self.own_proof()?.name() != proof.name() {
            return Err(Error::Forbidden);
        }
        self.set_own_password(new)
    }
}
