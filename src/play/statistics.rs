//! Each player's record, added up from finished games.

use std::collections::{BTreeMap, HashMap};

use super::{COMPUTER, GameKind, Keyword, Level, Names, PlayerName, skill::Skill};
use crate::rules::{BySide, Rules, Side};

/// A winner whose chance fell below this has made a comeback.
pub(super) const COMEBACK: f64 = 0.4;

/// What the statistics need to know of a finished game.
pub(crate) struct Finished<'a> {
    pub(crate) kind: GameKind,
    pub(crate) rules: Rules,
    pub(crate) names: Names<'a>,
    pub(crate) points: BySide<u16>,
    pub(crate) winner: Side,
    /// The winner's lowest chance. `None` if a player gave up, which also sets no best score.
    pub(crate) lowest: Option<f64>,
    /// The computer's level, if the computer played and the game has levels.
    pub(crate) level: Option<Level>,
    /// How well each side decided. No decisions count in a game of pure luck, or one with a hint.
    pub(crate) skill: BySide<Skill>,
}

/// One player's results in one game under one set of rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Figures {
    pub(crate) played: u32,
    pub(crate) won: u32,
    /// Wins in a row up to the latest game.
    pub(crate) streak: u32,
    pub(crate) best_streak: u32,
    pub(crate) best_score: Option<u16>,
    /// The lowest chance that they have won from, if they have ever won from behind.
    pub(crate) comeback: Option<f64>,
    /// Their skill in each game in which they had a decision, oldest first.
    pub(crate) skill: Vec<Skill>,
    /// Wins and losses against each of the computer's levels.
    pub(crate) levels: [BySide<u32>; 3],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Career {
    pub(crate) name: String,
    pub(crate) results: BTreeMap<Column, Figures>,
    /// The share of all their games that they had won, after each game.
    pub(crate) win_rates: Vec<f64>,
    /// Wins and losses in each column, by the opponent's name as [`PlayerName::fold`] gives it.
    pub(crate) rivals: BTreeMap<String, Rivalry>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rivalry {
    pub(crate) name: String,
    pub(crate) records: BTreeMap<Column, BySide<u32>>,
}

/// A game under one of its sets of rules, as a place in [`columns`].
pub(crate) type Column = usize;

pub(crate) fn columns() -> impl Iterator<Item = (GameKind, Rules)> {
    let of = |&game: &GameKind| game.facts().rule_sets.iter().map(move |set| (game, set.rules));
    GameKind::ALL.iter().flat_map(of)
}

#[derive(Default)]
pub(crate) struct Statistics(HashMap<String, Career>);

impl Statistics {
    /// Games must be added in the order they ended, for the streaks.
    pub(crate) fn add(&mut self, game: &Finished<'_>) {
        let column = columns().position(|c| c == (game.kind, game.rules));
        let column = column.unwrap_or_default();
        let keys = BySide(game.names.0.map(PlayerName::fold));
        for side in Side::BOTH {
            let career = self.0.entry(keys[side].clone()).or_default();
            game.names[side].clone_into(&mut career.name);
            career.results.entry(column).or_default().add(game, side);
            let won: u32 = career.results.values().map(|results| results.won).sum();
            career.win_rates.push(f64::from(won) / (career.win_rates.len() + 1) as f64);
            let rival = career.rivals.entry(keys[side.other()].clone()).or_default();
            game.names[side.other()].clone_into(&mut rival.name);
            count_result(rival.records.entry(column).or_default(), game.winner == side);
        }
    }

    /// Every career: people's in order of name, then the computer's.
    pub(crate) fn careers(self) -> Vec<Career> {
        let mut careers: Vec<(String, Career)> = self.0.into_iter().collect();
        careers.sort_by_cached_key(|(key, career)| (career.name == COMPUTER, key.clone()));
        careers.into_iter().map(|(_, career)| career).collect()
    }
}

impl Career {
    pub(crate) const HEADINGS: [&str; 5] = ["Name", "Played", "Won", "Win rate", "Skill"];

    /// A row of the table of all players.
    pub(crate) fn summary(&self) -> [String; 5] {
        let (played, won) = self.tally(None);
        let rate = if played > 0 {
            format!("{:.0}%", 100.0 * f64::from(won) / f64::from(played))
        } else {
            String::new()
        };
        let skill = self.skill();
        let grade = if skill.decisions > 0 && self.name != COMPUTER { skill.grade().0 } else { "" };
        [self.name.clone(), played.to_string(), won.to_string(), rate, grade.to_owned()]
    }

    /// Games played and won, of one game or of all.
    pub(crate) fn tally(&self, game: Option<GameKind>) -> (u32, u32) {
        let mut played = 0;
        let mut won = 0;
        for (column, (kind, _)) in columns().enumerate() {
            if game.is_none_or(|game| game == kind)
                && let Some(figures) = self.results.get(&column)
            {
                played += figures.played;
                won += figures.won;
            }
        }
        (played, won)
    }

    /// The player's skill over every game with decisions.
    pub(crate) fn skill(&self) -> Skill {
        self.results.values().flat_map(|figures| figures.skill.iter().copied()).sum()
    }
}

impl Figures {
    fn add(&mut self, game: &Finished<'_>, side: Side) {
        let won = game.winner == side;
        self.played += 1;
        if game.skill[side].decisions > 0 {
            self.skill.push(game.skill[side]);
        }
        if side == Side::First
            && let Some(level) = game.level
        {
            count_result(&mut self.levels[level as usize], won);
        }
        self.won += u32::from(won);
        self.streak = if won { self.streak + 1 } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
        if let Some(lowest) = game.lowest {
            self.best_score = self.best_score.max(Some(game.points[side]));
            if won && lowest < COMEBACK {
                self.comeback = Some(self.comeback.map_or(lowest, |best| best.min(lowest)));
            }
        }
    }
}

/// Adds one game to a record, which holds the wins and then the losses.
fn count_result(record: &mut BySide<u32>, won: bool) {
    let BySide([wins, losses]) = record;
    if won {
        *wins += 1;
    } else {
        *losses += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_that_hardly_trailed_is_no_comeback() {
        let mut results = Figures::default();
        let game = Finished {
            kind: GameKind::Race,
            rules: Rules::Classic,
            names: BySide(["Ann", "Bo"]),
            points: BySide([10, 0]),
            winner: Side::First,
            lowest: Some(0.45),
            level: None,
            skill: BySide::default(),
        };
        results.add(&game, Side::First);
        assert_eq!((results.won, results.comeback), (1, None));
    }

    #[test]
    fn results_add_up_under_any_spelling() {
        let mut statistics = Statistics::default();
        for (names, points, winner, lowest) in [
            (["ann", COMPUTER], [10, 5], Side::First, Some(0.2)),
            (["Bo", "ANN"], [1, 11], Side::Second, Some(0.4)),
            (["Ann", COMPUTER], [5, 10], Side::Second, Some(0.1)),
            (["Ann", "Bo"], [19, 0], Side::First, None),
        ] {
            statistics.add(&Finished {
                kind: GameKind::Race,
                rules: Rules::Classic,
                names: BySide(names),
                points: BySide(points),
                winner,
                lowest,
                level: None,
                skill: BySide::default(),
            });
        }
        let careers = statistics.careers();
        let names: Vec<&str> = careers.iter().map(|c| c.name.as_str()).collect();
        assert_eq!(names, ["Ann", "Bo", COMPUTER]);
        let expected = Figures {
            played: 4,
            won: 3,
            streak: 1,
            best_streak: 2,
            best_score: Some(11),
            comeback: Some(0.2),
            ..Figures::default()
        };
        assert_eq!(careers[0].results[&0], expected);
        assert_eq!(careers[0].win_rates, [1.0, 1.0, 2.0 / 3.0, 0.75]);
        assert_eq!(careers[0].rivals["bo"].records[&0], BySide([2, 0]));
        assert_eq!(careers[0].rivals["computer"].records[&0], BySide([1, 1]));
    }
}
