//! How well someone decides, against what chance and the computer's levels would have done in their
//! place.

use std::{iter::Sum, ops::Add};

use super::{Keyword, Level, narrate};

/// A grade needs at least this many decisions.
const DECISIONS_FOR_A_GRADE: u32 = 10;
/// A player's usual accuracy is that of their latest games, up to this many.
pub(crate) const RECENT_GAMES: usize = 5;
/// Passing a level takes at least this many games, so that one good game is not enough.
const GAMES_TO_PASS: usize = 3;

/// Some decisions, and the chance of winning that they gave away in all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Skill {
    pub(crate) decisions: u32,
    pub(crate) given: f64,
    /// What the easy and the normal level would have given away in the same positions. That makes
    /// a grade mean the same in every game and on every board.
    pub(crate) easy: f64,
    pub(crate) normal: f64,
    /// What choosing at random would have given away, on average.
    pub(crate) random: f64,
}

impl Add for Skill {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            decisions: self.decisions + other.decisions,
            given: self.given + other.given,
            easy: self.easy + other.easy,
            normal: self.normal + other.normal,
            random: self.random + other.random,
        }
    }
}

impl Sum for Skill {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

impl Skill {
    /// The chance of winning that an average decision gave away.
    pub(crate) fn mean_given(self) -> f64 {
        self.given / f64::from(self.decisions.max(1))
    }

    /// Choosing at random scores 0, as does anything worse, and perfect play 100. There is no
    /// accuracy if no decision mattered.
    pub(crate) fn accuracy(self) -> Option<u8> {
        (self.random > 0.0).then(|| self.on_the_scale(self.given))
    }

    /// The accuracy that the normal level would have had in these positions.
    pub(crate) fn normal_accuracy(self) -> u8 {
        self.on_the_scale(self.normal)
    }

    /// This rounds down, so that only perfect play scores 100.
    fn on_the_scale(self, given: f64) -> u8 {
        (100.0 * (1.0 - given / self.random)).clamp(0.0, 100.0) as u8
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

/// The latest of some games, which are oldest first, added up.
pub(crate) fn usual(games: &[Skill]) -> Skill {
    games.iter().rev().take(RECENT_GAMES).copied().sum()
}

/// The usual accuracy that passes a level.
pub(crate) const fn pass_mark(level: Level) -> u8 {
    match level {
        Level::Easy => 50,
        Level::Normal => 80,
        Level::Perfect => 95,
    }
}

/// Whether the usual accuracy in these games is enough for a level. Who won them plays no part.
pub(crate) fn passes(games: &[Skill], level: Level) -> bool {
    let usual = usual(games);
    let is_enough_play = games.len() >= GAMES_TO_PASS && usual.decisions >= DECISIONS_FOR_A_GRADE;
    is_enough_play && usual.accuracy().is_some_and(|accuracy| accuracy >= pass_mark(level))
}

/// The latest games against those before them, in words.
pub(crate) fn trend(games: &[Skill]) -> String {
    let recent_count = RECENT_GAMES.min(games.len() / 2);
    let (earlier, recent) = games.split_at(games.len() - recent_count);
    let accuracy = |games: &[Skill]| games.iter().copied().sum::<Skill>().accuracy();
    let (Some(before), Some(now), 4..) = (accuracy(earlier), accuracy(recent), games.len()) else {
        return "Game by game. A trend takes 4 games.".to_owned();
    };
    let word = match i16::from(now) - i16::from(before) {
        4.. => "Improving",
        ..=-4 => "Slipping",
        _ => "Holding",
    };
    format!("{word}: {now} in the last {} games, {before} before.", recent.len())
}

/// How well a person chose in one game, beside their games before it.
#[derive(Clone, Debug)]
pub(crate) struct Assessment {
    pub(crate) accuracy: u8,
    pub(crate) usual: Option<u8>,
    is_hinted: bool,
    /// The games that count towards a level, which include this one unless it was hinted.
    games: Vec<Skill>,
}

impl Assessment {
    /// Returns `None` if no decision in the game mattered.
    pub(crate) fn new(this: Skill, is_hinted: bool, earlier: &[Skill]) -> Option<Self> {
        let mut games = earlier.to_vec();
        if !is_hinted {
            games.push(this);
        }
        Some(Self {
            accuracy: this.accuracy()?,
            usual: usual(earlier).accuracy(),
            is_hinted,
            games,
        })
    }

    /// Such as "accuracy 78, usually 64".
    pub(crate) fn words(&self) -> String {
        let hinted = if self.is_hinted { " with hints" } else { "" };
        let usual = self.usual.map(|usual| format!(", usually {usual}")).unwrap_or_default();
        format!("accuracy {}{hinted}{usual}", self.accuracy)
    }

    pub(crate) fn passes(&self, level: Level) -> bool {
        passes(&self.games, level)
    }

    /// How the player stands against a level, as a sentence.
    pub(crate) fn progress(&self, level: Level) -> String {
        let recent = usual(&self.games);
        let name = level.word();
        let mark = pass_mark(level);
        let games = narrate::count(self.games.len().min(RECENT_GAMES), "game");
        match recent.accuracy() {
            _ if self.is_hinted => format!("A hinted game does not count towards passing {name}."),
            Some(accuracy) if self.passes(level) => {
                format!("Accuracy {accuracy} over {games} passes {name}!")
            }
            Some(accuracy) if accuracy < mark && self.games.len() > 1 => {
                format!("Passing {name} takes accuracy {mark}. You have {accuracy} over {games}.")
            }
            _ => {
                format!("Passing {name} takes accuracy {mark}, over {GAMES_TO_PASS} games or more.")
            }
        }
    }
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
                    while !game.is_over() {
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

    fn game(given: f64) -> Skill {
        Skill { decisions: 10, given, easy: 0.75, normal: 0.25, random: 1.0 }
    }

    #[test]
    fn a_trend_compares_the_latest_games_with_the_rest() {
        let games = [0.5, 0.25, 0.125, 0.125].map(game);
        assert_eq!(trend(&games), "Improving: 87 in the last 2 games, 62 before.");
    }

    #[test]
    fn choosing_at_random_scores_about_0_and_only_perfect_play_100() {
        let mut chance = crate::play::Chance::new(1);
        let mut at_random = Skill::default();
        for seed in 0..20 {
            let mut game = session(CHAIN, seed);
            while !game.is_over() {
                if !game.advance() {
                    let choices = game.game().legal_inputs();
                    let pick = usize::from(chance.roll(choices.len() as u8) - 1);
                    game.submit(Side::First, choices[pick]).unwrap();
                }
            }
            let story = Story::of(&game);
            at_random = at_random + story.skill_of(Side::First);
            assert_eq!(story.skill_of(Side::Second).accuracy(), Some(100));
        }
        assert!((at_random.given / at_random.random - 1.0).abs() < 0.12, "{at_random:?}");
        assert_eq!([game(1e-6), game(2.0)].map(Skill::accuracy), [Some(99), Some(0)]);
    }

    #[test]
    fn a_level_is_passed_by_accuracy_over_several_games() {
        assert!(!passes(&[game(0.0); 2], Level::Easy));
        let good = [game(0.125); 3];
        assert_eq!(Level::ALL.iter().filter(|&&level| passes(&good, level)).count(), 2);
        let hinted = Assessment::new(game(0.0), true, &good[..2]).unwrap();
        assert!(!hinted.passes(Level::Easy));
        assert_eq!(hinted.words(), "accuracy 100 with hints, usually 87");
    }
}
