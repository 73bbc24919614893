//! The Name Race with erasers, both sides playing perfectly.

use crate::{
    odds::solvable::won_by,
    rules::{
        BoardSize, BySide, Position as _, Side,
        race::{self, ERASERS, Phase, Race, TARGET},
    },
};

/// All level scores of 10 or more play alike, and share the last place in the table.
const DECIDER: usize = (TARGET * TARGET) as usize;
const ERASER_COUNTS: usize = ERASERS as usize + 1;

/// The first player's chance before a coin flip, by points, erasers and spots held.
pub(super) struct Solution {
    spots: u8,
    /// The number of ways that two players can hold spots.
    boards: usize,
    values: Vec<f64>,
}

/// A position before a coin flip. Only the number of spots held matters, not which.
#[derive(Clone, Copy)]
struct Position {
    points: BySide<u16>,
    erasers: BySide<u8>,
    held: BySide<u8>,
}

impl Position {
    fn fresh(points: BySide<u16>, erasers: BySide<u8>) -> Self {
        let held = BySide::default();
        Self { points, erasers, held }
    }

    fn written(mut self, side: Side) -> Self {
        self.held[side] += 1;
        self
    }

    fn erased(mut self, side: Side) -> Option<Self> {
        self.erasers[side] = self.erasers[side].checked_sub(1)?;
        self.held[side.other()] = self.held[side.other()].checked_sub(1)?;
        Some(self.written(side))
    }
}

impl Solution {
    pub(super) fn solve(size: BoardSize) -> Self {
        let spots = size.get();
        let boards = board_index(0, usize::from(spots) + 1);
        let positions = (DECIDER + 1) * ERASER_COUNTS * ERASER_COUNTS * boards;
        let mut table = Self { spots, boards, values: vec![0.0; positions] };
        // Points only rise and erasers only fall, so high scores and few erasers are solved first.
        let eraser_pairs =
            || (0..=ERASERS).flat_map(|a| (0..=ERASERS).map(move |b| BySide([a, b])));
        for erasers in eraser_pairs() {
            table.solve_decider(erasers);
        }
        for first in (0..TARGET).rev() {
            for second in (0..TARGET).rev() {
                for erasers in eraser_pairs() {
                    table.solve_round(Position::fresh(BySide([first, second]), erasers));
                }
            }
        }
        table
    }

    pub(super) fn win(&self, race: &Race) -> f64 {
        let here = Position { points: race.points(), erasers: race.erasers(), held: race.held() };
        match race.phase() {
            Phase::RoundOver => self.between_rounds(here.points, here.erasers),
            Phase::Decide { side, .. } => self.after_best_choice(here, side),
            Phase::Roll(side) => {
                let total = f64::from(race.empty()) * self.value(here.written(side))
                    + f64::from(here.held[side]) * self.value(here)
                    + f64::from(here.held[side.other()]) * self.after_best_choice(here, side);
                total / f64::from(self.spots)
            }
            _ => self.value(here),
        }
    }

    /// A tied deciding round leads back to its own start. Such a tie has a chance of at most a
    /// half, so each pass at least halves the error.
    fn solve_decider(&mut self, erasers: BySide<u8>) {
        let start = Position::fresh(BySide([TARGET; 2]), erasers);
        for _ in 0..f64::MANTISSA_DIGITS {
            let before = self.value(start);
            self.solve_round(start);
            if (self.value(start) - before).abs() <= f64::EPSILON {
                break;
            }
        }
    }

    fn solve_round(&mut self, start: Position) {
        let spots = usize::from(self.spots);
        let here = self.index(start);
        // For each side, `spent` is where this round's boards start once it has used an eraser.
        let spent = Side::BOTH.map(|side| {
            let mut fewer = start;
            fewer.erasers[side] = start.erasers[side].checked_sub(1)?;
            Some(self.index(fewer))
        });
        for first in 0..=spots {
            let winner = BySide([first, spots - first]).leader();
            let ending = self.between_rounds(race::scored(start.points, winner), start.erasers);
            self.values[here + board_index(first, spots - first)] = ending;
        }
        for filled in (0..spots).rev() {
            for first in 0..=filled {
                let second = filled - first;
                let at =
                    |round: usize, first, second| self.values[round + board_index(first, second)];
                let empty = (spots - filled) as f64;
                let first_writes = Mean::of(at(here, first + 1, second), empty);
                let second_writes = Mean::of(at(here, first, second + 1), empty);
                let writes = first_writes.with(second_writes);
                let first_erases = spent[0]
                    .filter(|_| second > 0)
                    .map(|round| Mean::of(at(round, first + 1, second - 1), second as f64));
                let second_erases = spent[1]
                    .filter(|_| first > 0)
                    .map(|round| Mean::of(at(round, first - 1, second + 1), first as f64));
                self.values[here + board_index(first, second)] =
                    position_value(writes, first_erases, second_erases);
            }
        }
    }

    /// The value once `side` has rolled one of the opponent's spots.
    fn after_best_choice(&self, here: Position, side: Side) -> f64 {
        let pass = self.value(here);
        let erase = here.erased(side).map_or(pass, |next| self.value(next));
        match side {
            Side::First => pass.max(erase),
            Side::Second => pass.min(erase),
        }
    }

    fn between_rounds(&self, points: BySide<u16>, erasers: BySide<u8>) -> f64 {
        match race::champion(points) {
            Some(winner) => won_by(winner),
            None => self.value(Position::fresh(points, erasers)),
        }
    }

    fn value(&self, position: Position) -> f64 {
        self.values[self.index(position)]
    }

    fn index(&self, position: Position) -> usize {
        let [first, second] = position.points.0.map(usize::from);
        let score = (first * usize::from(TARGET) + second).min(DECIDER);
        let [first, second] = position.erasers.0.map(usize::from);
        let round = (score * ERASER_COUNTS + first) * ERASER_COUNTS + second;
        let [first, second] = position.held.0.map(usize::from);
        round * self.boards + board_index(first, second)
    }
}

/// Numbers the boards by how full they are, then by the first player's share.
const fn board_index(first: usize, second: usize) -> usize {
    let filled = first + second;
    filled * (filled + 1) / 2 + first
}

/// A weighted mean that is still being added up.
#[derive(Clone, Copy)]
struct Mean {
    sum: f64,
    weight: f64,
}

impl Mean {
    fn of(value: f64, weight: f64) -> Self {
        Self { sum: value * weight, weight }
    }

    fn with(self, other: Self) -> Self {
        Self { sum: self.sum + other.sum, weight: self.weight + other.weight }
    }

    fn value(self) -> f64 {
        self.sum / self.weight
    }
}

/// Turns that change nothing lead back to the same position, so its value is the weighted mean of
/// the turns that do change something. Each side picks whether its erasing is one of those.
fn position_value(writes: Mean, first_erases: Option<Mean>, second_erases: Option<Mean>) -> f64 {
    let best_reply = |turns: Mean| match second_erases {
        Some(erases) => turns.value().min(turns.with(erases).value()),
        None => turns.value(),
    };
    match first_erases {
        Some(erases) => best_reply(writes).max(best_reply(writes.with(erases))),
        None => best_reply(writes),
    }
}
