//! What the coach says for the best spot. This is its [`Reason`] where that teaches something.

use super::{Outcome, Reason};
use crate::{
    odds::TIE,
    rules::{Side, hex::Board},
};

/// Two spots whose swings are closer than this are nearly equal, unless a count clearly parts them.
const NEARLY_EQUAL: f64 = 0.02;
/// One count is clearly above another if it is this many times as large.
const CLEARLY_MORE: f64 = 1.5;
/// Between spots that are not nearly equal, this is enough to be worth saying.
const SOMEWHAT_MORE: f64 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// Every spot of the row is worth the same.
    Equal,
    Wins,
    Shorter,
    Blocks,
    Ways(Ways),
    /// The other spot can never matter.
    Dead,
    NearlyEqual,
    /// No count parts the two spots, but the best decides the round more often.
    DecidesMore,
}

/// A side's ways to finish after each of the two spots. The best leaves the mover more of them, or
/// the rival fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ways {
    pub(super) side: Side,
    /// The most spots that a way may take.
    pub(super) length: u8,
    /// Whether some of the ways take fewer.
    pub(super) has_shorter: bool,
    pub(super) after_best: usize,
    pub(super) after_other: usize,
}

/// Two spots on one board.
pub(super) struct Comparison {
    pub(super) board: Board,
    pub(super) mover: Side,
    pub(super) best: Outcome,
    pub(super) other: Outcome,
}

impl Comparison {
    pub(super) fn claim(&self, reason: Reason) -> Claim {
        let shortest_ways = match reason {
            Reason::Best => return Claim::Equal,
            Reason::Wins => return Claim::Wins,
            Reason::Shorter => return Claim::Shorter,
            Reason::Blocks => return Claim::Blocks,
            Reason::MoreRoutes => self.ways(self.mover, 0, CLEARLY_MORE),
            Reason::CutsRoutes => self.ways(self.mover.other(), 0, CLEARLY_MORE),
            Reason::Dead | Reason::Other => None,
        };
        if let Some(ways) = shortest_ways {
            Claim::Ways(ways)
        } else if self.other.swing <= TIE {
            Claim::Dead
        } else if self.best.swing - self.other.swing < NEARLY_EQUAL {
            Claim::NearlyEqual
        } else {
            self.any_ways().map_or(Claim::DecidesMore, Claim::Ways)
        }
    }

    /// Looks at each side's shortest ways, and then at those that take one spot more. Ways that are
    /// all as long as each other are the easiest to compare.
    fn any_ways(&self) -> Option<Ways> {
        let with_detour = |detour| {
            let sides = [self.mover, self.mover.other()].into_iter();
            let counts = sides.filter_map(|side| self.ways(side, detour, SOMEWHAT_MORE));
            counts.min_by_key(|ways| ways.has_shorter)
        };
        with_detour(0).or_else(|| with_detour(1))
    }

    /// Counts the ways that take up to `detour` more spots than the shortest. Returns `None` unless
    /// the counts favour the best spot by at least this ratio.
    fn ways(&self, side: Side, detour: u8, least_ratio: f64) -> Option<Ways> {
        let Self { board, mover, best, other } = *self;
        let with_more_ways = if side == mover { best } else { other };
        let length = board.with(with_more_ways.spot, mover).distance(side)? + detour;
        let count =
            |taken: Outcome| board.with(taken.spot, mover).routes_within(side, length).len();
        let after_best = count(best);
        let after_other = count(other);
        let [more, fewer] =
            if side == mover { [after_best, after_other] } else { [after_other, after_best] };
        let has_shorter = best.need[side].min(other.need[side]) < length;
        let is_enough = more as f64 >= least_ratio * fewer as f64;
        is_enough.then_some(Ways { side, length, has_shorter, after_best, after_other })
    }
}
