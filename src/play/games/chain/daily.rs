//! The day's puzzles. They are made from the date alone, and must be the same in every version.

use jiff::civil::Date;

use super::{computer, puzzle::Puzzle};
use crate::{
    odds::chain::round_and_swings,
    play::Chance,
    rules::{
        Side,
        hex::{Board, Spot},
    },
};

pub(crate) const GAME: crate::play::GameKind = crate::play::GameKind::Chain;
pub(crate) const PUZZLES: usize = 5;
/// On six rows every chance is a fraction that a float holds exactly, so all machines agree.
const ROWS: u8 = 6;
/// The puzzles' random stream, which no game or simulation uses.
const STREAM: u64 = u64::MAX;
/// The best spot's swing must be at least this far ahead of the second best.
const LEAST_LEAD: f64 = 0.04;

/// A day's puzzles. The first is a warm-up that the normal level solves; it fails the others.
pub(crate) fn puzzles(day: Date) -> Vec<Puzzle> {
    let seed = i64::from(day.year()) * 10_000 + i64::from(day.month()) * 100 + i64::from(day.day());
    let mut chance = Chance::stream(seed.cast_unsigned(), STREAM);
    let mut puzzles = Vec::new();
    while puzzles.len() < PUZZLES {
        let names_each = 4 + puzzles.len();
        let Some(puzzle) = candidate(&mut chance, names_each) else { continue };
        let normal_choice = computer::normal(puzzle.board, puzzle.row, Side::First);
        let normal_solves_it = normal_choice == Some(puzzle.best());
        let is_warm_up = puzzles.is_empty();
        if normal_solves_it == is_warm_up {
            puzzles.push(puzzle);
        }
    }
    puzzles
}

fn candidate(chance: &mut Chance, names_each: usize) -> Option<Puzzle> {
    let mut board = Board::of_rows::<ROWS>();
    for side in Side::BOTH.repeat(names_each) {
        let mut spots = std::iter::repeat_with(|| Spot {
            row: chance.roll(ROWS) - 1,
            column: chance.roll(ROWS) - 1,
        });
        let empty_spot = spots.find(|&spot| board.owner(spot).is_none())?;
        board = board.with(empty_spot, side);
    }
    let row = chance.roll(ROWS) - 1;
    let (round, swings) = round_and_swings(board);
    let puzzle = Puzzle::with_swings(board, Side::First, row, &swings)?;
    let is_balanced = (0.25..=0.75).contains(&round);
    let has_clear_best = puzzle.spots.len() >= 3 && puzzle.lead() >= LEAST_LEAD;
    (is_balanced && has_clear_best).then_some(puzzle)
}

/// Whether each answer so far is right.
pub(crate) fn marks(puzzles: &[Puzzle], answers: &[u8]) -> Vec<bool> {
    puzzles.iter().zip(answers).map(|(puzzle, &column)| puzzle.is_solved_by(column)).collect()
}

/// Reads a day as the user types it.
pub(crate) fn parse_day(text: &str) -> Result<Date, &'static str> {
    Date::strptime("%Y-%m-%d", text).map_err(|_| "expected a date such as 2026-03-14")
}

/// How far a player has got with a day's puzzles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    pub(crate) day: Date,
    /// Whether the puzzles were opened on their own day, which lets them count towards a streak.
    pub(crate) is_on_the_day: bool,
    /// The column given for each puzzle so far, from 1.
    pub(crate) answers: Vec<u8>,
    /// Days in a row, up to today or yesterday, whose puzzles were begun on the day and finished.
    pub(crate) streak: u32,
}

impl Attempt {
    pub(crate) const fn is_done(&self) -> bool {
        self.answers.len() >= PUZZLES
    }

    pub(crate) fn score(&self, puzzles: &[Puzzle]) -> usize {
        marks(puzzles, &self.answers).into_iter().filter(|&is_right| is_right).count()
    }

    /// A line that says which answers were right, but gives no spot away. `symbols` stand for a
    /// right answer and a wrong one.
    pub(crate) fn line_to_share(&self, puzzles: &[Puzzle], symbols: [char; 2]) -> String {
        let [right, wrong] = symbols;
        let symbol = |is_right| if is_right { right } else { wrong };
        let marks: String = marks(puzzles, &self.answers).into_iter().map(symbol).collect();
        format!(
            "Name Chain daily {}: {}/{PUZZLES} {marks} streak {}",
            self.day,
            self.score(puzzles),
            self.streak
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds;

    fn days() -> impl Iterator<Item = Date> {
        Date::constant(2026, 12, 25).series(jiff::Span::new().days(53)).take(12)
    }

    /// This snapshot is a promise: it is never refreshed.
    #[test]
    fn a_day_always_has_the_same_puzzles() {
        let describe = |puzzle: &Puzzle| {
            let game = puzzle.game();
            let marks = game
                .board()
                .iter()
                .map(|owner| owner.map_or('.', |side| ['x', 'o'][side as usize]));
            format!(
                "{} row {} spot {}",
                marks.collect::<String>(),
                puzzle.row + 1,
                puzzle.best().column + 1
            )
        };
        let lines = days().flat_map(|day| {
            puzzles(day).into_iter().map(move |puzzle| format!("{day} {}", describe(&puzzle)))
        });
        insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
    }

    #[test]
    fn each_has_one_clear_best_and_most_defeat_the_normal_level() {
        for day in days().chain([Date::MIN, Date::MAX]) {
            let mut defeats = 0;
            for puzzle in puzzles(day) {
                let choices = odds::choices(&puzzle.game(), Side::First);
                let (best, win) = odds::best(&choices).unwrap();
                assert_eq!(best, puzzle.best().into());
                assert_eq!(choices.iter().filter(|other| other.1 > win - LEAST_LEAD).count(), 1);
                if crate::play::Level::Normal.choose(&puzzle.game(), Side::First) != Some(best) {
                    defeats += 1;
                }
            }
            assert_eq!(defeats, PUZZLES - 1);
        }
    }
}
