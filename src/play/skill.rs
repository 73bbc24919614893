//! How well someone decides, against what the computer's levels would have done in their place.

use std::{iter::Sum, ops::Add};

/// A grade needs at least this many decisions.
const DECISIONS_FOR_A_GRADE: u32 = 10;
/// A trend counts at most this many games as recent.
const RECENT_GAMES: usize = 5;

/// Some decisions, and the chance of winning that they gave away in all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Skill {
    pub(crate) decisions: u32,
    pub(crate) given: f64,
    /// What the easy and the normal level would have given away in the same positions. That makes
    /// a grade mean the same in every game and on every board.
    pub(crate) easy: f64,
    pub(crate) normal: f64,
}

impl Add for Skill {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            decisions: self.decisions + other.decisions,
            given: self.given + other.given,
            easy: self.easy + other.easy,
            normal: self.normal + other.normal,
        }
    }
}

impl Sum for Skill {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

impl Skill {
    /// Turns a total (`given`, `easy` or `normal`) into a percentage for an average decision.
    pub(crate) fn mean(self, total: f64) -> f64 {
        100.0 * total / f64::from(self.decisions.max(1))
    }

    /// The grade as one word, and what that word means.
    pub(crate) fn grade(self) -> (&'static str, &'static str) {
        if self.decisions < DECISIONS_FOR_A_GRADE {
            return ("Ungraded", "a grade takes 10 decisions");
        }
        match self.given {
            given if given <= 0.15 * self.normal => ("Master", "close to the perfect level"),
            given if given <= 0.75 * self.normal => ("Strong", "better than the normal level"),
            given if given <= 1.25 * self.normal => ("Steady", "about as good as the normal level"),
            given if given <= 0.8 * self.easy => ("Learning", "between the easy and normal levels"),
            _ => ("Beginner", "no better than the easy level yet"),
        }
    }
}

/// The latest games against those before them, in words.
pub(crate) fn trend(games: &[Skill]) -> String {
    if games.len() < 4 {
        return "A trend takes 4 games.".to_owned();
    }
    let recent_count = RECENT_GAMES.min(games.len() / 2);
    let (earlier, recent) = games.split_at(games.len() - recent_count);
    let mean_given = |games: &[Skill]| {
        let sum: Skill = games.iter().copied().sum();
        sum.mean(sum.given)
    };
    let before = mean_given(earlier);
    let now = mean_given(recent);
    let word = if now < 0.85 * before {
        "Improving"
    } else if now > 1.15 * before {
        "Slipping"
    } else {
        "Holding"
    };
    format!("{word}: {now:.2}% in the last {} games, {before:.2}% before.", recent.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        play::{
            Level, Story,
            testing::{CHAIN, ERASERS, THIN_ICE, session},
        },
        rules::Side,
    };

    #[test]
    fn each_level_earns_its_own_grade_in_every_game() {
        for variant in [CHAIN, ERASERS, THIN_ICE] {
            let grade = |level: Level| {
                let play = |seed| {
                    let mut game = session(variant, seed);
                    while game.game().winner().is_none() {
                        if !game.advance() {
                            let choice = level.choose(game.game(), Side::First).unwrap();
                            game.submit(Side::First, choice).unwrap();
                        }
                    }
                    Story::of(&game).skill_of(Side::First)
                };
                (0..8).map(play).sum::<Skill>().grade().0
            };
            assert_eq!(
                [Level::Easy, Level::Normal, Level::Perfect].map(grade),
                ["Beginner", "Steady", "Master"]
            );
        }
    }

    #[test]
    fn a_trend_compares_the_latest_games_with_the_rest() {
        let games =
            [0.4, 0.2, 0.1, 0.1].map(|given| Skill { decisions: 10, given, ..Skill::default() });
        assert_eq!(trend(&games), "Improving: 1.00% in the last 2 games, 3.00% before.");
    }
}
