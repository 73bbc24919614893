//! Exact odds for every game: solved, never sampled.
//!
//! ```
//! use namerace::{odds, rules::{Game, Input, Rules}};
//!
//! let mut game = Game::diceicles(Rules::Classic);
//! assert!((odds::win(&game) - 0.5).abs() < 1e-12);
//!
//! // A one and a two are worth nothing from 0.
//! game.step(Input::Die(1), |_| {})?;
//! game.step(Input::Die(2), |_| {})?;
//! assert!((odds::win(&game) - 0.349_093_663).abs() < 1e-9);
//! # Ok::<(), namerace::rules::Error>(())
//! ```

mod certainty;
pub(crate) mod chain;
mod diceicles;
mod race;
mod solvable;

use std::fmt;

use solvable::{Solvable, won_by};

use crate::rules::{Game, Input, Need, Side, on_position};

pub(crate) use certainty::certain_winner;
pub(crate) use solvable::seen_by;

/// The first player's chance of winning the whole game from this position.
///
/// Where there are decisions, both sides are taken to play perfectly from here on. The first call
/// for a set of rules and a board size solves that game, and the process keeps the solution.
pub fn win(game: &Game) -> f64 {
    let chance = match game.winner() {
        Some(winner) => won_by(winner),
        None => on_position!(&game.0, position => position.win()),
    };
    // A sum of probabilities can overshoot by a rounding error.
    chance.clamp(0.0, 1.0)
}

/// `side`'s chance of winning the whole game.
pub(crate) fn win_for(game: &Game, side: Side) -> f64 {
    seen_by(side, win(game))
}

/// Two choices whose chances differ by less than this are equally good.
pub(crate) const TIE: f64 = 1e-12;

/// `side`'s chance of winning after each of the awaited choices.
pub(crate) fn choices(game: &Game, side: Side) -> Vec<(Input, f64)> {
    if let Some(wins) = game.as_chain().and_then(chain::win_after_each_choice) {
        return all_seen_by(side, wins);
    }
    let valued = |choice| (choice, win_for(&game.after(choice), side));
    game.legal_inputs().into_iter().map(valued).collect()
}

/// What each choice is worth, as a player is shown it. In Name Chain that is the chance of the round.
pub(crate) fn shown_choices(game: &Game, side: Side) -> Vec<(Input, f64)> {
    match game.as_chain().and_then(chain::round_after_each_choice) {
        Some(rounds) => all_seen_by(side, rounds),
        None => choices(game, side),
    }
}

fn all_seen_by(side: Side, chances: Vec<(Input, f64)>) -> Vec<(Input, f64)> {
    let seen = |(choice, chance): (Input, f64)| (choice, seen_by(side, chance.clamp(0.0, 1.0)));
    chances.into_iter().map(seen).collect()
}

/// The first player's chance and, at a decision, the decider's chance after each choice.
pub(crate) fn win_and_choices(game: &Game) -> (f64, Vec<(Input, f64)>) {
    let Need::Decision(side) = game.need() else { return (win(game), Vec::new()) };
    let choices = choices(game, side);
    let best = choices.iter().map(|&(_, win)| win).fold(0.0, f64::max);
    (seen_by(side, best), choices)
}

/// The best of these choices. A tie goes to the last, because a game lists its safe choice last.
pub(crate) fn best(choices: &[(Input, f64)]) -> Option<(Input, f64)> {
    let highest = choices.iter().map(|&(_, win)| win).fold(0.0, f64::max);
    choices.iter().copied().rfind(|&(_, win)| win + TIE >= highest)
}

/// The chance of winning that a choice gives away against the best, or `None` if it is not among
/// these. A choice that ties with the best costs exactly 0.
pub(crate) fn cost(choices: &[(Input, f64)], made: Input) -> Option<f64> {
    let (_, best_win) = best(choices)?;
    let (_, win) = choices.iter().find(|(choice, _)| *choice == made)?;
    let cost = best_win - win;
    Some(if cost > TIE { cost } else { 0.0 })
}

/// The first player's chance, for people to read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Odds {
    pub(crate) win: f64,
    /// Whether the rules leave only one winner. `win` can round to 0 or 1 long before that.
    pub(crate) certain: bool,
}

impl Odds {
    pub(crate) fn of(game: &Game) -> Self {
        let win = win(game);
        let lopsided = !(0.01..0.99).contains(&win);
        let certain = lopsided && certain_winner(game).is_some();
        Self { win, certain }
    }

    pub(crate) fn percent(self, side: Side) -> Percent {
        // Only the first side's chance is rounded, so that the two sides add up to 100.
        let first = (self.win * 100.0).round() as u8;
        Percent {
            rounded: match side {
                Side::First => first,
                Side::Second => 100 - first,
            },
            certain: self.certain,
        }
    }
}

/// A whole percentage that reads 0% or 100% only when that is certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Percent {
    rounded: u8,
    certain: bool,
}

impl Percent {
    /// The chance of something that might have gone either way.
    pub(crate) fn uncertain(win: f64) -> Self {
        Odds { win, certain: false }.percent(Side::First)
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rounded {
            0 if !self.certain => f.pad("<1%"),
            100 if !self.certain => f.pad(">99%"),
            rounded => f.pad(&format!("{rounded}%")),
        }
    }
}

#[cfg(test)]
mod tests;
