//! The day's puzzles. They are made from the date alone, and must be the same in every version.

use jiff::civil::Date;

use super::computer;
use crate::{
    odds::chain::round_and_swings,
    play::Chance,
    rules::{
        BySide, Game, Input, Side,
        chain::{Chain, Rounds},
        hex::{Board, Spot},
    },
};

pub(crate) const GAME: crate::play::GameKind = crate::play::GameKind::Chain;
pub(crate) const PUZZLES: usize = 5;
/// What the second side is called.
pub(crate) const RIVAL: &str = "Rival";
/// On six rows every chance is a fraction that a float holds exactly, so all machines agree.
const ROWS: u8 = 6;
/// The puzzles' random stream, which no game or simulation uses.
const STREAM: u64 = u64::MAX;
/// The best spot's swing must be at least this far ahead of the second best.
const LEAST_LEAD: f64 = 0.04;

/// The first side has rolled a row, and one spot in it is clearly best.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub(crate) game: Game,
    pub(crate) board: Board,
    pub(crate) best: Spot,
    pub(crate) swings: Vec<Option<f64>>,
}

/// A day's puzzles. The first is a warm-up that the normal level solves; it fails the others.
pub(crate) fn puzzles(day: Date) -> Vec<Puzzle> {
    let seed = i64::from(day.year()) * 10_000 + i64::from(day.month()) * 100 + i64::from(day.day());
    let mut chance = Chance::stream(seed.cast_unsigned(), STREAM);
    let mut puzzles = Vec::new();
    while puzzles.len() < PUZZLES {
        let names_each = 4 + puzzles.len();
        let Some(puzzle) = candidate(&mut chance, names_each) else { continue };
        let normal_choice = computer::normal(puzzle.board, puzzle.best.row, Side::First);
        let normal_solves_it = normal_choice == Some(puzzle.best);
        let is_warm_up = puzzles.is_empty();
        if normal_solves_it == is_warm_up {
            puzzles.push(puzzle);
        }
    }
    puzzles
}

fn candidate(chance: &mut Chance, names_each: usize) -> Option<Puzzle> {
    let mut board = Board::new(ROWS).ok()?;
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
    let mut ranked: Vec<(f64, Spot)> =
        board.row(row).filter_map(|spot| Some((swings[board.index(spot)]?, spot))).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let [(first, best), (second, _), _, ..] = ranked[..] else { return None };
    let game = Game::from(Chain::at(board, BySide::default(), Rounds::Three))
        .after(Input::Coin(Side::First))
        .after(Input::Die(row + 1));
    let is_balanced = (0.25..=0.75).contains(&round);
    let has_clear_best = first - second >= LEAST_LEAD;
    (is_balanced && has_clear_best).then_some(Puzzle { game, board, best, swings })
}

impl Puzzle {
    pub(crate) const fn is_solved_by(&self, column: u8) -> bool {
        column == self.best.column + 1
    }

    pub(crate) fn verdict(&self, column: u8) -> String {
        let adds = |column: u8| {
            let column = column.saturating_sub(1).min(ROWS - 1);
            let index = self.board.index(Spot { row: self.best.row, column });
            100.0 * self.swings[index].unwrap_or(0.0)
        };
        let best = self.best.column + 1;
        if self.is_solved_by(column) {
            format!("Right: spot {best} adds {:.1}% to your chance of the round.", adds(best))
        } else {
            format!(
                "Spot {best} was best: it adds {:.1}%, and your spot {column} adds {:.1}%.",
                adds(best),
                adds(column)
            )
        }
    }
}

/// How far a player has got with a day's puzzles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    pub(crate) day: Date,
    /// The column given for each puzzle so far, from 1.
    pub(crate) answers: Vec<u8>,
    /// Days in a row, up to today or yesterday, whose puzzles were begun on the day and finished.
    pub(crate) streak: u32,
}

impl Attempt {
    pub(crate) const fn is_done(&self) -> bool {
        self.answers.len() >= PUZZLES
    }

    pub(crate) fn marks<'a>(&'a self, puzzles: &'a [Puzzle]) -> impl Iterator<Item = bool> {
        puzzles.iter().zip(&self.answers).map(|(puzzle, &column)| puzzle.is_solved_by(column))
    }

    pub(crate) fn score(&self, puzzles: &[Puzzle]) -> usize {
        self.marks(puzzles).filter(|&right| right).count()
    }

    /// A line that says which answers were right, but gives no spot away.
    pub(crate) fn line_to_share(&self, puzzles: &[Puzzle]) -> String {
        let marks: String =
            self.marks(puzzles).map(|right| if right { '+' } else { '-' }).collect();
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
            let marks = puzzle
                .game
                .board()
                .iter()
                .map(|owner| owner.map_or('.', |side| ['x', 'o'][side as usize]));
            format!(
                "{} row {} spot {}",
                marks.collect::<String>(),
                puzzle.best.row + 1,
                puzzle.best.column + 1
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
                let choices = odds::choices(&puzzle.game, Side::First);
                let (best, win) = odds::best(&choices).unwrap();
                assert_eq!(best, puzzle.best.into());
                // A first round is worth half the game.
                assert_eq!(
                    choices.iter().filter(|other| other.1 > win - LEAST_LEAD / 2.0).count(),
                    1
                );
                if crate::play::Level::Normal.choose(&puzzle.game, Side::First) != Some(best) {
                    defeats += 1;
                }
            }
            assert_eq!(defeats, PUZZLES - 1);
        }
    }
}
