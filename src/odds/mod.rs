//! Exact odds for both games: solved, never sampled.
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
mod diceicles;
mod erasers;
mod race;

use std::{fmt, sync::OnceLock};

pub(crate) use certainty::certain_winner;

use crate::rules::{BoardSize, Choice, Game, Input, Rules, Side, State};

/// The first player's chance of winning the whole game from this position.
///
/// Under Tactics both sides are taken to play perfectly from here on. The first call for a set
/// of rules and a board size solves that game, and the process keeps the solution.
pub fn win(game: &Game) -> f64 {
    let chance = match (game.winner(), &game.0) {
        (Some(winner), _) => won_by(winner),
        (None, State::Race(race)) => match race.rules() {
            Rules::Classic => classic_race(race.size()).win(race),
            Rules::Tactics => eraser_race(race.size()).win(race),
        },
        (None, State::Diceicles(dice)) => dice_solution(dice.rules()).win(dice),
    };
    // A sum of probabilities can overshoot by a rounding error.
    chance.clamp(0.0, 1.0)
}

/// `side`'s chance of winning the whole game.
pub(crate) fn win_for(game: &Game, side: Side) -> f64 {
    seen_by(side, win(game))
}

/// Turns the first player's chance into `side`'s, or back.
pub(crate) fn seen_by(side: Side, chance: f64) -> f64 {
    match side {
        Side::First => chance,
        Side::Second => 1.0 - chance,
    }
}

/// Choices closer than this are equally good.
pub(crate) const TIE: f64 = 1e-12;

/// `side`'s chance of winning after each of the awaited choices, the bold one first.
pub(crate) fn choices(game: &Game, side: Side) -> [(Choice, f64); 2] {
    let value = |choice| win_for(&game.after(Input::Choice(choice)), side);
    game.choices().map(|choice| (choice, value(choice)))
}

fn won_by(winner: Side) -> f64 {
    seen_by(winner, 1.0)
}

fn classic_race(size: BoardSize) -> &'static race::Solution {
    const SIZES: usize = BoardSize::MAX as usize;
    static TABLES: [OnceLock<Box<race::Solution>>; SIZES] = [const { OnceLock::new() }; SIZES];
    TABLES[usize::from(size.get() - 1)].get_or_init(|| Box::new(race::Solution::solve(size)))
}

fn eraser_race(size: BoardSize) -> &'static erasers::Solution {
    const SIZES: usize = BoardSize::MAX_TACTICS as usize;
    static TABLES: [OnceLock<erasers::Solution>; SIZES] = [const { OnceLock::new() }; SIZES];
    TABLES[usize::from(size.get() - 1)].get_or_init(|| erasers::Solution::solve(size))
}

fn dice_solution(rules: Rules) -> &'static diceicles::Solution {
    static TABLES: [OnceLock<diceicles::Solution>; 2] = [const { OnceLock::new() }; 2];
    TABLES[rules as usize].get_or_init(|| diceicles::Solution::solve(rules))
}

/// The first player's chance, for people to read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Odds {
    pub(crate) win: f64,
    /// Whether the rules leave only one winner. A float reaches 0 or 1 long before they do.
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
        // Rounded once, so that the two sides add up to 100.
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
        let certain = false;
        Odds { win, certain }.percent(Side::First)
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.rounded, self.certain) {
            (0, false) => f.pad("<1%"),
            (100, false) => f.pad(">99%"),
            (rounded, _) => f.pad(&format!("{rounded}%")),
        }
    }
}

#[cfg(test)]
mod tests;
