use std::collections::HashSet;

use super::*;
use crate::{
    play::{
        GameKind, Keyword, Names,
        games::chain::daily,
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

/// Every choice of every decision in some whole games, with its board.
fn explanations() -> Vec<(Board, Explanation)> {
    let mut all = Vec::new();
    for (seed, rows) in (0..).zip([4, 4, 5, 5, 6, 6, 7]) {
        let session = finished(variant(GameKind::Chain, Rules::Classic, rows), seed);
        for game in session.history().positions() {
            let State::Chain(chain) = game.0 else { continue };
            for spot in chain.options() {
                let found =
                    Explanation::of(chain.grid(), chain.mover().unwrap(), spot.row, Some(spot));
                all.push((chain.grid(), found.unwrap()));
            }
        }
    }
    all
}

#[test]
fn a_best_choice_is_always_set_against_the_next_best() {
    for (board, found) in explanations().into_iter().filter(|(_, found)| found.cost == 0.0) {
        let spots = ranked(board, found.best.spot.row, &round_and_swings(board).1);
        let is_between =
            |swing: f64| found.other.swing + TIE < swing && swing < found.best.swing - TIE;
        assert!(!spots.iter().any(|&(_, swing)| is_between(swing)), "{board} {found:?}");
    }
}

#[test]
fn a_claim_about_a_need_draws_a_route_of_that_length_through_the_best_spot() {
    let mut reasons = HashSet::new();
    for (board, found) in explanations() {
        reasons.insert(found.reason.word());
        let Explanation { mover, best, other, .. } = found;
        let need = match found.claim {
            Claim::Wins | Claim::Shorter => best.need[mover] + 1,
            Claim::Blocks => other.need[mover.other()],
            _ => continue,
        };
        let Route { side, spots, .. } = found.route.as_ref().unwrap();
        assert!(spots.contains(&best.spot), "{board} {found:?}");
        assert!(spots.iter().all(|&spot| board.owner(spot) != Some(side.other())));
        assert_eq!(board.with_all(spots, *side).joined(), Some(*side));
        let empty = spots.iter().filter(|&&spot| board.owner(spot).is_none()).count();
        assert_eq!(empty, usize::from(need), "{board} {found:?}");
    }
    assert_eq!(reasons.len(), Reason::ALL.len());
}

#[test]
fn every_way_that_a_claim_counts_lies_on_marked_spots() {
    let mut claims = 0;
    for (board, found) in explanations() {
        let Claim::Ways(ways) = found.claim else { continue };
        claims += 1;
        let route = found.route.unwrap();
        assert!(route.spots.contains(&found.best.spot), "{board}");
        let (taken, count) = if ways.side == found.mover {
            (found.best.spot, ways.after_best)
        } else {
            (found.other.spot, ways.after_other)
        };
        // With every unmarked spot walled off, all the ways are still there.
        let after = board.with(taken, found.mover);
        let is_marked = |spot: &Spot| route.uses(*spot);
        let wall: Vec<Spot> =
            after.spots().filter(|spot| after.owner(*spot).is_none() && !is_marked(spot)).collect();
        let walled = after.with_all(&wall, ways.side.other());
        assert_eq!(walled.routes_within(ways.side, ways.length).len(), count, "{board}");
    }
    assert!(claims > 100);
}

#[test]
fn close_counts_are_called_nearly_equal() {
    let found = explain("....../....../....../....../....../......", 5, 3);
    assert_eq!(found.reason, Reason::MoreRoutes);
    assert_eq!((found.best.routes[Side::First], found.other.routes[Side::First]), (32, 30));
    assert_eq!(found.sentence(NAMES), "Spots 2 and 3 are nearly equal.");
    assert_eq!(found.route, None);
}

#[test]
fn every_miss_in_a_daily_gets_a_claim_that_the_board_shows() {
    let mut had_no_reason = 0;
    for day in jiff::civil::date(2026, 1, 1).series(jiff::Span::new().days(1)).take(40) {
        for puzzle in daily::puzzles(day) {
            for &(spot, _) in &puzzle.spots[1..] {
                let found = puzzle.judge(spot.column + 1).unwrap().explanation;
                had_no_reason += usize::from(found.reason == Reason::Other);
                assert!(found.route.is_some() || found.claim == Claim::Dead, "{day} {found:?}");
            }
        }
    }
    assert!(had_no_reason > 0);
}
