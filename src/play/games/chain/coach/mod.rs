//! Why one spot is better than another, in counts that a player can check by eye.
//!
//! A side's *need* is the fewest empty spots that would finish its chain, and its *routes* are the
//! different sets of that many spots that would. The solver says which spot is best. The coach
//! compares the board after that spot with the board after the other, and gives the first
//! [`Reason`] that is true.

mod reason;
mod words;

pub(crate) use reason::{Outcome, Reason};
pub(crate) use words::to_mover;

use crate::{
    odds::{TIE, chain::round_and_swings},
    rules::{
        Side,
        hex::{Board, Spot},
    },
};

/// A way from one of a side's edges to the other, through its own names and empty spots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    pub(crate) side: Side,
    pub(crate) spots: Vec<Spot>,
}

#[derive(Clone, Debug)]
pub(crate) struct Explanation {
    board: Board,
    mover: Side,
    pub(crate) best: Outcome,
    /// What the best spot is compared with: the chosen spot if that is worse, or else the next best
    /// against which there is a reason. If every spot is worth the same, this is the best spot again.
    pub(crate) other: Outcome,
    /// Why the best spot beats the other.
    pub(crate) reason: Reason,
    /// The swing that the chosen spot gives away.
    pub(crate) cost: f64,
    /// A route that the best spot makes for the mover, or takes from the rival.
    pub(crate) route: Option<Route>,
}

/// The empty spots of a row with their swings, best first. Equal spots stay in their order.
pub(super) fn ranked(board: Board, row: u8, swings: &[Option<f64>]) -> Vec<(Spot, f64)> {
    let with_swing = |spot| Some((spot, swings[board.index(spot)]?));
    let mut spots: Vec<(Spot, f64)> = board.row(row).filter_map(with_swing).collect();
    spots.sort_by(|a, b| b.1.total_cmp(&a.1));
    spots
}

impl Explanation {
    /// Explains the best spot of a row, against `chosen` if a choice has been made. There is no
    /// explanation of a full row, or of a chosen spot that is not one of the row's empty ones.
    pub(crate) fn of(board: Board, mover: Side, row: u8, chosen: Option<Spot>) -> Option<Self> {
        let (_, swings) = round_and_swings(board);
        let spots = ranked(board, row, &swings);
        let top = *spots.first()?;
        let is_worse = |(_, swing): &(Spot, f64)| top.1 - swing > TIE;
        let chosen = match chosen {
            Some(chosen) => *spots.iter().find(|(spot, _)| *spot == chosen)?,
            None => top,
        };
        let outcome = |spot| Outcome::of(board, mover, spot);
        let (best, other, cost) = if is_worse(&chosen) {
            (outcome(top), outcome(chosen), top.1 - chosen.1)
        } else {
            let best = outcome(chosen);
            let worse: Vec<Outcome> = spots.iter().copied().filter(is_worse).map(outcome).collect();
            let has_reason = |other: &&Outcome| best.reason_over(other, mover) != Reason::Other;
            let other = worse.iter().find(has_reason).or(worse.first()).unwrap_or(&best);
            (best, *other, 0.0)
        };
        let reason = best.reason_over(&other, mover);
        let mut explanation = Self { board, mover, best, other, reason, cost, route: None };
        explanation.route = explanation.find_route();
        Some(explanation)
    }

    fn find_route(&self) -> Option<Route> {
        match self.reason {
            Reason::Wins | Reason::Shorter | Reason::MoreRoutes => self.route_made(),
            Reason::Blocks | Reason::CutsRoutes => self.route_cut(),
            Reason::Best | Reason::Dead | Reason::Other => None,
        }
    }

    /// One of the mover's routes after the best spot, which would be no route without it.
    fn route_made(&self) -> Option<Route> {
        let after = self.board.with(self.best.spot, self.mover);
        if self.reason == Reason::Wins {
            return Some(Route { side: self.mover, spots: after.chain() });
        }
        let mut routes = after.routes(self.mover);
        routes.retain(|route| self.board.with_all(route, self.mover).joined().is_none());
        straightest(after, self.mover, &routes)
    }

    /// One of the rival's routes after the other spot, which runs through the best spot.
    fn route_cut(&self) -> Option<Route> {
        let rival = self.mover.other();
        let after = self.board.with(self.other.spot, self.mover);
        let mut routes = after.routes(rival);
        routes.retain(|route| route.contains(&self.best.spot));
        straightest(after, rival, &routes)
    }
}

/// Of some routes, the one that passes through the fewest spots, counting those already held.
fn straightest(board: Board, side: Side, routes: &[Vec<Spot>]) -> Option<Route> {
    let chains = routes.iter().map(|route| board.with_all(route, side).chain());
    chains.min_by_key(Vec::len).map(|spots| Route { side, spots })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{
        play::{
            GameKind, Keyword, Names,
            testing::{finished, variant},
        },
        rules::{BySide, Position, Rules, State},
    };

    const NAMES: Names<'static> = BySide(["you", "Rival"]);

    fn explain(board: &str, row: u8, spot: u8) -> Explanation {
        let chosen = Spot { row: row - 1, column: spot - 1 };
        Explanation::of(board.parse().unwrap(), Side::First, row - 1, Some(chosen)).unwrap()
    }

    #[test]
    fn the_counts_match_a_worked_example() {
        let found = explain("x..x../o...../.....o/.o.x../.o..x./......", 3, 3);
        assert_eq!((found.best.need.0, found.best.routes.0), ([3, 4], [7, 3]));
        assert_eq!((found.other.need.0, found.other.routes.0), ([4, 4], [28, 6]));
        assert!((found.cost - (0.1387 - 0.0832)).abs() < 1e-4);
        assert_eq!(
            found.sentence(NAMES),
            "Spot 4 leaves you 3 spots from a chain; spot 3 leaves you 4 away."
        );
    }

    #[test]
    fn a_best_choice_is_set_against_the_next_best() {
        let found = explain("x..x../o...../.....o/.o.x../.o..x./......", 3, 4);
        assert_eq!((found.cost, found.best.spot.column, found.other.spot.column), (0.0, 3, 4));
    }

    /// Every choice of every decision in some whole games.
    fn explanations() -> Vec<Explanation> {
        let mut all = Vec::new();
        for (seed, rows) in (0..).zip([4, 4, 5, 5, 6, 6, 7]) {
            let session = finished(variant(GameKind::Chain, Rules::Classic, rows), seed);
            for game in session.history().positions() {
                let State::Chain(chain) = game.0 else { continue };
                for spot in chain.options() {
                    let mover = chain.mover().unwrap();
                    all.push(Explanation::of(chain.grid(), mover, spot.row, Some(spot)).unwrap());
                }
            }
        }
        all
    }

    #[test]
    fn a_reason_about_routes_draws_one_that_the_best_spot_makes_or_cuts() {
        let mut reasons = HashSet::new();
        for found in explanations() {
            reasons.insert(found.reason.word());
            let Some(Route { side, spots }) = &found.route else {
                assert!(matches!(found.reason, Reason::Best | Reason::Dead | Reason::Other));
                continue;
            };
            let Explanation { board, mover, best, other, .. } = found;
            assert!(spots.contains(&best.spot), "{found:?}");
            assert!(spots.iter().all(|&spot| board.owner(spot) != Some(side.other())));
            assert_eq!(board.with_all(spots, *side).joined(), Some(*side));
            let empty = spots.iter().filter(|&&spot| board.owner(spot).is_none()).count() as u8;
            let need = if *side == mover { best.need[mover] + 1 } else { other.need[*side] };
            assert_eq!(empty, need, "{found:?}");
        }
        assert_eq!(reasons.len(), Reason::ALL.len());
    }
}
