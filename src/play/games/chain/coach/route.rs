//! What the board shows of a claim, so that a player can check it.

use super::claim::{Claim, Comparison};
use crate::rules::{
    Side,
    hex::{Board, Spot},
};

/// A claim about a side's need also shows its ways to finish, if there are no more than this.
const FEW_WAYS: usize = 4;

/// A way from one of a side's edges to the other, through its own names and empty spots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    pub(crate) side: Side,
    pub(crate) spots: Vec<Spot>,
    /// The empty spots that only the side's other ways take, in reading order.
    pub(crate) alternatives: Vec<Spot>,
}

impl Route {
    /// Whether a spot is on the route, or on one of the other ways.
    pub(crate) fn uses(&self, spot: Spot) -> bool {
        self.spots.contains(&spot) || self.alternatives.contains(&spot)
    }
}

impl Comparison {
    /// A route that the best spot makes for the mover, or takes from the rival.
    pub(super) fn route(&self, claim: Claim) -> Option<Route> {
        let Self { board, mover, best, other } = *self;
        let rival = mover.other();
        match claim {
            Claim::Wins => {
                let spots = board.with(best.spot, mover).chain();
                Some(Route { side: mover, spots, alternatives: Vec::new() })
            }
            Claim::Shorter => self.route_among(mover, best.need[mover], FEW_WAYS),
            Claim::Blocks => self.route_among(rival, other.need[rival], FEW_WAYS),
            Claim::Ways(ways) => self.route_among(ways.side, ways.length, usize::MAX),
            Claim::Equal | Claim::Dead | Claim::NearlyEqual | Claim::DecidesMore => None,
        }
    }

    /// The straightest of a side's ways that depend on the best spot. The mover's ways are those
    /// after the best spot, and the rival's those after the other. The rest of them are its
    /// alternatives, unless they number more than `most_ways`.
    fn route_among(&self, side: Side, length: u8, most_ways: usize) -> Option<Route> {
        let Self { board, mover, best, other } = *self;
        let taken = if side == mover { best.spot } else { other.spot };
        let after = board.with(taken, mover);
        let ways = after.routes_within(side, length);

        let chains = ways.iter().map(|way| after.with_all(way, side).chain());
        let spots = chains.min_by_key(|chain| (!chain.contains(&best.spot), chain.len()))?;
        let shown = if ways.len() <= most_ways { ways.as_slice() } else { &[] };
        let alternatives = spots_beside(board, shown, &spots);
        Some(Route { side, spots, alternatives })
    }
}

/// The spots that are on some of these ways, but not on the route.
fn spots_beside(board: Board, ways: &[Vec<Spot>], route: &[Spot]) -> Vec<Spot> {
    let is_on_a_way = |spot: &Spot| ways.iter().any(|way| way.contains(spot));
    board.spots().filter(|spot| !route.contains(spot) && is_on_a_way(spot)).collect()
}
