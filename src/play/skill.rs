//! How well someone decides. The one measure is accuracy: a grade is a word for a band of it, and a
//! level is passed by reaching a grade.

use std::{iter::Sum, ops::Add};

use super::{Keyword, Level};

/// A grade needs at least this many decisions.
pub(crate) const DECISIONS_FOR_A_GRADE: u32 = 10;
/// A trend sets up to this many of the latest games against the rest.
const RECENT_GAMES: usize = 5;

/// Some decisions, and the chance of winning that they gave away in all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Skill {
    pub(crate) decisions: u32,
    pub(crate) given: f64,
    /// What choosing at random would have given away in the same positions, on average.
    pub(crate) random: f64,
}

impl Add for Skill {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            decisions: self.decisions + other.decisions,
            given: self.given + other.given,
            random: self.random + other.random,
        }
    }
}

impl Sum for Skill {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

/// A band of accuracy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grade {
    pub(crate) word: &'static str,
    /// The least accuracy in the band.
    pub(crate) from: u8,
    /// The level that is passed on reaching it.
    pub(crate) passes: Option<Level>,
}

/// Every grade, the best first.
pub(crate) const GRADES: [Grade; 5] = [
    Grade { word: "Master", from: 95, passes: Some(Level::Perfect) },
    Grade { word: "Strong", from: 80, passes: Some(Level::Normal) },
    Grade { word: "Steady", from: 50, passes: Some(Level::Easy) },
    Grade { word: "Learning", from: 25, passes: None },
    Grade { word: "Beginner", from: 0, passes: None },
];

impl Skill {
    /// The chance of winning that an average decision gave away.
    pub(crate) fn mean_given(self) -> f64 {
        self.given / f64::from(self.decisions.max(1))
    }

    /// Choosing at random scores 0, as does anything worse. This rounds down, so that only perfect
    /// play scores 100. There is no accuracy if no decision mattered.
    pub(crate) fn accuracy(self) -> Option<u8> {
        let share_kept = 1.0 - self.given / self.random;
        (self.random > 0.0).then(|| (100.0 * share_kept).clamp(0.0, 100.0) as u8)
    }

    pub(crate) fn grade(self) -> Option<Grade> {
        let accuracy = self.accuracy().filter(|_| self.decisions >= DECISIONS_FOR_A_GRADE)?;
        GRADES.into_iter().find(|grade| accuracy >= grade.from)
    }

    pub(crate) fn grade_word(self) -> &'static str {
        self.grade().map_or("Ungraded", |grade| grade.word)
    }

    /// Who won the games plays no part.
    pub(crate) fn passes(self, level: Level) -> bool {
        self.grade().and_then(|grade| grade.passes).is_some_and(|passed| passed >= level)
    }
}

/// The latest games against those before them, in words. It takes four games.
pub(crate) fn trend(games: &[Skill]) -> Option<String> {
    let recent_count = RECENT_GAMES.min(games.len() / 2);
    if recent_count < 2 {
        return None;
    }
    let (earlier, recent) = games.split_at(games.len() - recent_count);
    let before = earlier.iter().copied().sum::<Skill>().accuracy()?;
    let now = recent.iter().copied().sum::<Skill>().accuracy()?;
    let word = match i16::from(now) - i16::from(before) {
        4.. => "Improving",
        ..=-4 => "Slipping",
        _ => "Holding",
    };
    Some(format!("{word}: {now} in the last {recent_count} games, {before} before."))
}

/// How well a person chose in one game, and in all of theirs so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assessment {
    pub(crate) accuracy: u8,
    /// This includes the game itself, unless it was hinted.
    pub(crate) overall: Skill,
    is_hinted: bool,
}

impl Assessment {
    /// Returns `None` if no decision in the game mattered.
    pub(crate) fn new(this: Skill, is_hinted: bool, earlier: Skill) -> Option<Self> {
        let overall = if is_hinted { earlier } else { earlier + this };
        Some(Self { accuracy: this.accuracy()?, overall, is_hinted })
    }

    /// The overall accuracy, where it differs from this game's.
    pub(crate) fn other_overall(self) -> Option<u8> {
        self.overall.accuracy().filter(|&overall| overall != self.accuracy)
    }

    /// Such as "accuracy 78, overall 64".
    pub(crate) fn words(self) -> String {
        let hinted = if self.is_hinted { " with hints" } else { "" };
        let overall = self.other_overall().map(|overall| format!(", overall {overall}"));
        format!("accuracy {}{hinted}{}", self.accuracy, overall.unwrap_or_default())
    }

    /// The player's grade and how it stands against a level, as a sentence.
    pub(crate) fn progress(self, level: Level) -> String {
        if self.is_hinted {
            return "A hinted game does not count towards your accuracy.".to_owned();
        }
        let (Some(grade), Some(accuracy)) = (self.overall.grade(), self.overall.accuracy()) else {
            return format!("A grade takes {DECISIONS_FOR_A_GRADE} decisions.");
        };
        let standing = format!("Overall accuracy {accuracy}: {}", grade.word);
        let name = level.word();
        match GRADES.into_iter().find(|needed| needed.passes == Some(level)) {
            Some(needed) if accuracy < needed.from => {
                format!("{standing}. Passing {name} takes {}.", needed.from)
            }
            _ => format!("{standing}, which passes {name}!"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        play::{
            Story,
            testing::{CHAIN, session},
        },
        rules::Side,
    };

    fn game(given: f64) -> Skill {
        Skill { decisions: 10, given, random: 1.0 }
    }

    #[test]
    fn a_grade_is_a_band_of_accuracy_and_passes_the_levels_up_to_its_own() {
        for (accuracies, word, levels) in [
            ([0, 24], "Beginner", 0),
            ([25, 49], "Learning", 0),
            ([50, 79], "Steady", 1),
            ([80, 94], "Strong", 2),
            ([95, 100], "Master", 3),
        ] {
            for accuracy in accuracies {
                let skill = game((0.995 - f64::from(accuracy) / 100.0).max(0.0));
                let passed = Level::ALL.iter().filter(|&&level| skill.passes(level)).count();
                assert_eq!(
                    (skill.accuracy(), skill.grade_word(), passed),
                    (Some(accuracy), word, levels)
                );
            }
        }
        let few = Skill { decisions: 9, ..game(0.0) };
        assert_eq!((few.grade_word(), few.passes(Level::Easy)), ("Ungraded", false));
    }

    #[test]
    fn a_trend_compares_the_latest_games_with_the_rest() {
        let games = [0.5, 0.25, 0.125, 0.125].map(game);
        assert_eq!(trend(&games).unwrap(), "Improving: 87 in the last 2 games, 62 before.");
        assert_eq!(trend(&games[..3]), None);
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
    fn a_game_adds_to_the_overall_accuracy_unless_it_was_hinted() {
        let fair = Assessment::new(game(0.0), false, game(0.5)).unwrap();
        assert_eq!(fair.words(), "accuracy 100, overall 75");
        assert_eq!(fair.progress(Level::Easy), "Overall accuracy 75: Steady, which passes easy!");
        assert_eq!(
            fair.progress(Level::Normal),
            "Overall accuracy 75: Steady. Passing normal takes 80."
        );
        let hinted = Assessment::new(game(0.0), true, game(0.5)).unwrap();
        assert_eq!(hinted.words(), "accuracy 100 with hints, overall 50");
    }
}
