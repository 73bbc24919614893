//! The counts that follow from taking a spot, and the first of them that favours one spot over another.

use crate::{
    odds::TIE,
    play::keywords,
    rules::{
        BySide, Side,
        hex::{Board, Spot},
    },
};

/// What is true after the best spot, compared with the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The other spot is as good.
    Best,
    /// The chain is finished.
    Wins,
    /// The mover needs fewer.
    Shorter,
    /// The rival needs more.
    Blocks,
    /// The mover needs as many, by more routes.
    MoreRoutes,
    /// The rival needs as many, by fewer routes.
    CutsRoutes,
    /// The other spot can never matter.
    Dead,
    Other,
}

keywords!(Reason {
    Best => "best",
    Wins => "wins",
    Shorter => "shorter",
    Blocks => "blocks",
    MoreRoutes => "more-routes",
    CutsRoutes => "cuts-routes",
    Dead => "dead",
    Other => "other",
});

/// One of the spots on offer, and how things stand once the mover has taken it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub(crate) spot: Spot,
    pub(crate) swing: f64,
    /// A side that is cut off has the largest number here.
    pub(super) need: BySide<u8>,
    pub(super) routes: BySide<usize>,
}

impl Outcome {
    pub(crate) fn of(board: Board, mover: Side, (spot, swing): (Spot, f64)) -> Self {
        let after = board.with(spot, mover);
        Self {
            spot,
            swing,
            need: BySide::from_fn(|side| after.distance(side).unwrap_or(u8::MAX)),
            routes: BySide::from_fn(|side| after.routes(side).len()),
        }
    }

    /// The first reason for preferring this outcome that is true.
    pub(crate) fn reason_over(&self, other: &Self, mover: Side) -> Reason {
        let rival = mover.other();
        if self.swing - other.swing <= TIE {
            Reason::Best
        } else if self.need[mover] == 0 {
            Reason::Wins
        } else if self.need[mover] < other.need[mover] {
            Reason::Shorter
        } else if self.need[rival] > other.need[rival] {
            Reason::Blocks
        } else if other.has_fewer_routes_than(self, mover) {
            Reason::MoreRoutes
        } else if self.has_fewer_routes_than(other, rival) {
            Reason::CutsRoutes
        } else if other.swing <= TIE {
            Reason::Dead
        } else {
            Reason::Other
        }
    }

    /// Whether there is a reason for preferring this outcome that a player could have counted out.
    pub(crate) fn is_plainly_better(&self, other: &Self, mover: Side) -> bool {
        const COUNTABLE: usize = 12;
        match self.reason_over(other, mover) {
            Reason::Best | Reason::Other => false,
            Reason::MoreRoutes => self.routes[mover] <= COUNTABLE,
            Reason::CutsRoutes => other.routes[mover.other()] <= COUNTABLE,
            Reason::Wins | Reason::Shorter | Reason::Blocks | Reason::Dead => true,
        }
    }

    /// Routes are only compared where they are equally long.
    fn has_fewer_routes_than(&self, other: &Self, side: Side) -> bool {
        self.need[side] == other.need[side] && self.routes[side] < other.routes[side]
    }
}
