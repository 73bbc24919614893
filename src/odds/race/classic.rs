//! The Classic Name Race.
//!
//! Whoever first rolls an empty spot is picked by a fair coin, so the empty spots are shared out
//! binomially, however many turns that takes.

use crate::{
    odds::solvable::won_by,
    rules::{
        BoardSize, BySide, Position as _, Side,
        race::{self, Phase, Race, TARGET},
    },
};

const SCORES: usize = TARGET as usize;

pub(super) struct Solution {
    spots: usize,
    /// `at_least[m][k]`: the chance that one given player gets `k` or more of `m` empty spots.
    at_least: Vec<Vec<f64>>,
    /// The first player's chance on an empty board, by points.
    new_round: [[f64; SCORES]; SCORES],
}

impl Solution {
    pub(super) fn solve(size: BoardSize) -> Self {
        let spots = usize::from(size.get());
        let mut table =
            Self { spots, at_least: vec![vec![1.0]], new_round: [[0.0; SCORES]; SCORES] };
        for empty in 1..=spots {
            let tail = |k: usize| table.tail(empty - 1, k);
            let row = (0..=empty).map(|k| f64::midpoint(tail(k), tail(k.saturating_sub(1))));
            table.at_least.push(row.collect());
        }
        for first in (0..TARGET).rev() {
            for second in (0..TARGET).rev() {
                table.new_round[usize::from(first)][usize::from(second)] =
                    table.before_flip(BySide([first, second]), BySide::default());
            }
        }
        table
    }

    pub(super) fn win(&self, race: &Race) -> f64 {
        let points = race.points();
        let held = race.held();
        match race.phase() {
            Phase::RoundOver => self.between_rounds(points),
            Phase::Roll(side) => {
                let mut more = held;
                more[side] += 1;
                let hit = f64::from(race.empty()) / f64::from(race.size().get());
                hit * self.before_flip(points, more) + (1.0 - hit) * self.before_flip(points, held)
            }
            _ => self.before_flip(points, held),
        }
    }

    fn tail(&self, empty: usize, wanted: usize) -> f64 {
        self.at_least[empty].get(wanted).copied().unwrap_or(0.0)
    }

    fn before_flip(&self, points: BySide<u16>, held: BySide<u8>) -> f64 {
        let [first, second] = held.0.map(usize::from);
        let empty = self.spots - first - second;
        let reaches = |spots: usize| self.tail(empty, spots.saturating_sub(first));
        let wins = reaches(self.spots / 2 + 1);
        let avoids_losing = reaches(self.spots.div_ceil(2));
        let game_chance = |winner| self.between_rounds(race::scored(points, winner));
        wins * game_chance(Some(Side::First))
            + (avoids_losing - wins) * game_chance(None)
            + (1.0 - avoids_losing) * game_chance(Some(Side::Second))
    }

    fn between_rounds(&self, points: BySide<u16>) -> f64 {
        let [first, second] = points.0.map(usize::from);
        match race::champion(points) {
            Some(winner) => won_by(winner),
            // The players are level at 10 or more, so the position is symmetric.
            None if first >= SCORES => 0.5,
            None => self.new_round[first][second],
        }
    }
}
