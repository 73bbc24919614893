//! The chance that the first side has the chain if a coin fills each empty spot.
//!
//! The spots are swept in reading order. Of the spots already swept, only the lowest in each column
//! matters: whether the first side has it, and whether it is joined to the top edge or to others of
//! those spots. That information is the frontier.

use std::{collections::HashMap, ops::Range, sync::OnceLock};

use crate::rules::{
    Side,
    hex::{Board, Spot},
};

/// A label for each column. Columns with equal labels are joined.
type Frontier = [u8; Board::MOST_ROWS as usize];
const NOT_OURS: u8 = 0;
const TOP: u8 = 1;
/// The label for a new group. It is always free, since no frontier has this many groups.
const NEW_GROUP: u8 = 15;

/// The frontiers that there can be before a spot of one column, numbered as they are first met.
#[derive(Default)]
struct Column {
    frontiers: Vec<Frontier>,
    /// For each frontier, the next one if the first side has the spot, and if the second has.
    next: Vec<[u16; 2]>,
}

pub(super) struct Sweep {
    columns: Vec<Column>,
    /// How many frontiers have been met before each spot, and after the last.
    counts: Vec<usize>,
}

impl Sweep {
    pub(super) fn of(board: Board) -> &'static Self {
        static SWEEPS: [OnceLock<Sweep>; Board::MOST_ROWS as usize + 1] =
            [const { OnceLock::new() }; _];
        SWEEPS[usize::from(board.rows())].get_or_init(|| Self::new(board.rows().into()))
    }

    fn new(rows: usize) -> Self {
        let mut columns: Vec<Column> = (0..rows).map(|_| Column::default()).collect();
        let mut numbers = vec![HashMap::<Frontier, u16>::new(); rows];
        let start = std::array::from_fn(|column| if column < rows { TOP } else { NOT_OURS });
        columns[0].frontiers.push(start);
        numbers[0].insert(start, 0);
        let mut counts = vec![1];
        for spot in 0..rows * rows {
            let here = spot % rows;
            let after = (spot + 1) % rows;
            for number in columns[here].next.len()..columns[here].frontiers.len() {
                let next = Side::BOTH.map(|side| {
                    let frontier = advance(columns[here].frontiers[number], here, side);
                    let known = &mut columns[after].frontiers;
                    *numbers[after].entry(frontier).or_insert_with(|| {
                        known.push(frontier);
                        known.len() as u16 - 1
                    })
                });
                columns[here].next.push(next);
            }
            counts.push(columns[after].frontiers.len());
        }
        Self { columns, counts }
    }

    /// The first side's chance, and each spot's swing: what taking it adds to the taker's chance.
    /// Only the empty spots of `rows` get a swing, and fewer rows take less time.
    pub(super) fn run(&self, board: Board, rows: Range<u8>) -> (f64, Vec<Option<f64>>) {
        // Sweep down to the last row that is wanted, working out how likely each frontier is.
        let mut probabilities = vec![vec![1.0]];
        for spot in board.spots().take_while(|spot| spot.row < rows.end) {
            let after = self.forward(board, spot, &probabilities[probabilities.len() - 1]);
            probabilities.push(after);
        }
        // Sweep up to the first row that is wanted, working out each frontier's chance of winning.
        let mut wins: Vec<f64> =
            self.columns[0].frontiers.iter().map(|end| f64::from(end.contains(&TOP))).collect();
        let mut swings = vec![None; self.counts.len() - 1];
        for row in (rows.start..board.rows()).rev() {
            for column in (0..board.rows()).rev() {
                let spot = Spot { row, column };
                let index = board.index(spot);
                let next = self.next(board, spot);
                let owner = board.owner(spot);
                let win = |to: u16| wins[usize::from(to)];
                if owner.is_none() && row < rows.end {
                    let gains = next
                        .iter()
                        .zip(&probabilities[index])
                        .map(|(&[ours, theirs], p)| p * (win(ours) - win(theirs)));
                    swings[index] = Some((gains.sum::<f64>() / 2.0).max(0.0));
                }
                wins = match owner {
                    Some(side) => next.iter().map(|to| win(to[side as usize])).collect(),
                    None => {
                        next.iter().map(|&[ours, theirs]| (win(ours) + win(theirs)) / 2.0).collect()
                    }
                };
            }
        }
        let meeting = &probabilities[board.index(Spot { row: rows.start, column: 0 })];
        let chance = meeting.iter().zip(wins).map(|(p, win)| p * win).sum();
        (chance, swings)
    }

    fn forward(&self, board: Board, spot: Spot, before: &[f64]) -> Vec<f64> {
        let mut after = vec![0.0; self.counts[board.index(spot) + 1]];
        let steps = self.next(board, spot).iter().zip(before).filter(|&(_, &p)| p > 0.0);
        match board.owner(spot) {
            Some(side) => {
                for (to, p) in steps {
                    after[usize::from(to[side as usize])] += p;
                }
            }
            None => {
                for (&[ours, theirs], p) in steps {
                    after[usize::from(ours)] += p / 2.0;
                    after[usize::from(theirs)] += p / 2.0;
                }
            }
        }
        after
    }

    fn next(&self, board: Board, spot: Spot) -> &[[u16; 2]] {
        &self.columns[usize::from(spot.column)].next[..self.counts[board.index(spot)]]
    }
}

/// The frontier once `side` has the next spot of a column. That spot touches the one that it
/// replaces and those in the columns on both sides.
fn advance(mut frontier: Frontier, column: usize, side: Side) -> Frontier {
    if side == Side::First {
        let neighbours = column.saturating_sub(1)..frontier.len().min(column + 2);
        let touching = frontier[neighbours].to_vec();
        let label = if touching.contains(&TOP) { TOP } else { NEW_GROUP };
        for old in &mut frontier {
            if *old != NOT_OURS && touching.contains(old) {
                *old = label;
            }
        }
        frontier[column] = label;
    } else {
        frontier[column] = NOT_OURS;
    }
    if !frontier.contains(&TOP) {
        return [NOT_OURS; _];
    }
    // Groups are numbered from the left, so that equivalent frontiers compare equal.
    let mut seen = vec![NOT_OURS, TOP];
    for label in &mut frontier {
        let number = seen.iter().position(|old| old == label).unwrap_or(seen.len());
        if number == seen.len() {
            seen.push(*label);
        }
        *label = number as u8;
    }
    frontier
}
