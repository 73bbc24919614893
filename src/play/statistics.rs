//! Each player's record, added up from finished games.

use std::{collections::BTreeMap, sync::Arc};

use super::{COMPUTER, GameKind, Keyword, Level, Names, PlayerName, skill::Skill};
use crate::rules::{BySide, Rules, Side};

/// A winner whose chance fell below this has made a comeback.
pub(super) const COMEBACK: f64 = 0.4;

/// What the statistics need to know of a finished game.
pub(crate) struct Finished<'a> {
    pub(crate) kind: GameKind,
    pub(crate) rules: Rules,
    pub(crate) names: Names<'a>,
    /// The names in the form in which names are compared.
    pub(crate) keys: Names<'a>,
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
    /// Wins and losses against each of the computer's levels.
    pub(crate) levels: [BySide<u32>; 3],
}

/// One player's record. Its copies share their parts, so a whole class can have it open.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Career {
    pub(crate) name: String,
    /// The name in the form in which names are compared.
    pub(crate) key: String,
    pub(crate) results: Arc<BTreeMap<Column, Figures>>,
    /// Their skill in each game in which they had a decision, oldest first.
    pub(crate) skills: Arc<Vec<Skill>>,
    /// The share of all their games that they had won, after each game.
    pub(crate) win_rates: Arc<Vec<f64>>,
    /// Wins and losses in each column, by the opponent's key.
    pub(crate) rivals: Arc<BTreeMap<String, Rivalry>>,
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

/// Careers by their keys.
#[derive(Debug, Default)]
pub(crate) struct Statistics(BTreeMap<String, Career>);

impl Statistics {
    /// Games must be added in the order they ended, for the streaks.
    pub(crate) fn add(&mut self, game: &Finished<'_>) {
        for side in Side::BOTH {
            self.0.entry(game.keys[side].to_owned()).or_default().add(game, side);
        }
    }

    /// Every career: people's in order of name, then the computer's.
    pub(crate) fn careers(&self) -> Vec<Career> {
        let mut careers: Vec<Career> = self.0.values().cloned().collect();
        careers.sort_by_key(|career| career.name == COMPUTER);
        careers
    }
}

impl Career {
    pub(crate) const HEADINGS: [&str; 6] =
        ["Name", "Played", "Won", "Win rate", "Accuracy", "Grade"];

    /// The record of someone who has finished no game.
    pub(crate) fn of(name: &PlayerName) -> Self {
        Self { name: name.to_string(), key: name.key().to_owned(), ..Self::default() }
    }

    fn add(&mut self, game: &Finished<'_>, side: Side) {
        let column = columns().position(|column| column == (game.kind, game.rules));
        let column = column.unwrap_or_default();
        game.names[side].clone_into(&mut self.name);
        game.keys[side].clone_into(&mut self.key);
        Arc::make_mut(&mut self.results).entry(column).or_default().add(game, side);
        if game.skill[side].decisions > 0 && self.name != COMPUTER {
            Arc::make_mut(&mut self.skills).push(game.skill[side]);
        }

        let won: u32 = self.results.values().map(|figures| figures.won).sum();
        let played = self.win_rates.len() + 1;
        Arc::make_mut(&mut self.win_rates).push(f64::from(won) / played as f64);

        let rivals = Arc::make_mut(&mut self.rivals);
        let rival = rivals.entry(game.keys[side.other()].to_owned()).or_default();
        game.names[side.other()].clone_into(&mut rival.name);
        count_result(rival.records.entry(column).or_default(), game.winner == side);
    }

    /// A row of the table of all players.
    pub(crate) fn summary(&self) -> [String; 6] {
        let (played, won) = self.tally(None);
        let rate = if played > 0 {
            format!("{:.0}%", 100.0 * f64::from(won) / f64::from(played))
        } else {
            String::new()
        };
        let skill = self.skill();
        let accuracy = skill.accuracy().map(|accuracy| accuracy.to_string()).unwrap_or_default();
        let grade = if skill.decisions > 0 { skill.grade_word() } else { "" };
        [self.name.clone(), played.to_string(), won.to_string(), rate, accuracy, grade.to_owned()]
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

    /// Wins and losses against one of the computer's levels, in all games.
    pub(crate) fn record_against(&self, level: Level) -> BySide<u32> {
        let records = || self.results.values().map(|figures| figures.levels[level as usize]);
        BySide::from_fn(|side| records().map(|record| record[side]).sum())
    }

    /// The player's skill over every game with decisions.
    pub(crate) fn skill(&self) -> Skill {
        self.skills.iter().copied().sum()
    }
}

impl Figures {
    fn add(&mut self, game: &Finished<'_>, side: Side) {
        let won = game.winner == side;
        self.played += 1;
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
            keys: BySide(["ann", "bo"]),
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
            let keys = names.map(str::to_lowercase);
            statistics.add(&Finished {
                keys: BySide([&keys[0], &keys[1]]),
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
        assert_eq!(*careers[0].win_rates, [1.0, 1.0, 2.0 / 3.0, 0.75]);
        assert_eq!(careers[0].rivals["bo"].records[&0], BySide([2, 0]));
        assert_eq!(careers[0].rivals["computer"].records[&0], BySide([1, 1]));
    }
}
