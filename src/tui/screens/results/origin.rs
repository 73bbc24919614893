//! Where a finished game was played, and what follows from that for its result.

use super::Results;
use crate::{
    data::{GameId, Standing},
    play::Reader,
    rules::Side,
    service::room::TableView,
    tui::local_table::LocalTable,
};

/// Where the game was played.
#[derive(Debug)]
pub(super) enum Origin {
    Local(Box<LocalTable>),
    Served(Box<TableView>),
    /// A practice game has no seed of its own.
    Practice,
    /// A replayed game offers no rematch, since nobody has signed in.
    Replayed,
}

impl Results {
    pub(super) const fn local_table(&self) -> Option<&LocalTable> {
        match &self.origin {
            Origin::Local(local) => Some(local),
            _ => None,
        }
    }

    /// The seat of whoever is at this screen, on a server.
    pub(super) fn seat(&self) -> Option<Side> {
        match &self.origin {
            Origin::Served(view) => view.seat,
            _ => None,
        }
    }

    /// The sides whose decisions count as the reader's own.
    pub(super) fn own_sides(&self, reader: &Reader) -> Vec<Side> {
        let setup = self.game.session.setup();
        let is_own = |&side: &Side| {
            setup.person(side).is_some_and(|name| reader.sees_skill_of(name.key()))
                && self.seat().is_none_or(|seat| seat == side)
        };
        Side::BOTH.into_iter().filter(is_own).collect()
    }

    pub(super) fn stored_id(&self) -> Option<GameId> {
        match &self.origin {
            Origin::Local(local) => local.table.receipt().map(|receipt| receipt.id),
            Origin::Served(view) => Some(view.game),
            Origin::Practice | Origin::Replayed => None,
        }
    }

    pub(super) fn offers_rematch(&self) -> bool {
        match &self.origin {
            Origin::Local(_) => true,
            Origin::Served(view) => view.seat.is_some() && !view.is_in_tournament,
            Origin::Practice | Origin::Replayed => false,
        }
    }

    pub(super) fn standing(&self) -> Option<&Standing> {
        match &self.origin {
            Origin::Local(local) => local.table.receipt()?.standing.as_ref(),
            Origin::Served(view) => view.standing.as_ref(),
            Origin::Practice | Origin::Replayed => None,
        }
    }

    pub(super) fn seed(&self) -> Option<u64> {
        match &self.origin {
            Origin::Local(local) => local.table.seed(),
            Origin::Served(_) | Origin::Replayed => Some(self.game.session.seed().value),
            Origin::Practice => None,
        }
    }
}
