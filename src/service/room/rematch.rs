//! Rematches: the series that they keep, and the watchers who follow them.

use super::{
    Asker, Doing, Offer, Room,
    games::ServedTable,
    messages::Handled,
    refusal,
    seats::{Place, Seat},
};
use crate::{
    data::{Error, TableId},
    play::Setup,
    rules::{BySide, Side},
};

impl ServedTable {
    /// If `wanted` is a rematch of this game, its setup and the series before it. Two people change
    /// sides. A tournament game begins no series.
    pub(super) fn rematch(&self, wanted: &Setup) -> Option<(Setup, BySide<u32>)> {
        let last = self.setup();
        let is_same_game = wanted.variant == last.variant
            && wanted.computer_level() == last.computer_level()
            && wanted.has_two_people() == last.has_two_people()
            && wanted.people().all(|name| last.side_of(name).is_some());
        if !is_same_game || !self.is_over() || self.served.tournament.is_some() {
            return None;
        }
        let [first, second] = self.session().series().0;
        Some(match last.swapped() {
            Some(swapped) => (swapped, BySide([second, first])),
            None => (last.clone(), BySide([first, second])),
        })
    }
}

impl Room {
    /// Asks for a seat's last game again, against the same opponent. Someone who only watched it
    /// challenges its first player.
    pub(super) fn ask_for_rematch(&mut self, asker: Asker, seat: &Seat) -> Result<Handled, Error> {
        let last = seat.last_game.and_then(|id| self.tables.get(&id));
        let setup = last.ok_or_else(|| refusal("there has been no game yet"))?.setup().clone();
        let name = seat.name();
        let opponent = setup.side_of(name).map_or(Side::First, Side::other);
        let Some(opponent) = setup.person(opponent) else {
            let level = setup.computer_level().unwrap_or_default();
            return self.play_computer(asker, name, setup.variant, level, seat.last_game);
        };
        let offer = Offer { to: Some(opponent.clone()), variant: setup.variant };
        self.offer(asker.client, name, Some(offer), true)?;
        Ok(Handled::Now)
    }

    /// Brings over to a rematch whoever is still at the result of the game before it.
    pub(super) fn bring_watchers_to(&mut self, id: TableId) {
        let Some(last) = self.tables.get(&id).and_then(|table| table.rematch_of) else { return };
        for seat in self.seats.iter_mut().filter(|seat| seat.place == Place::Table(last)) {
            seat.place = Place::Table(id);
            seat.last_game = Some(id);
            seat.doing = Doing::Watching(id);
        }
    }
}
