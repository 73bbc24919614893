//! DICEICLES, solved backwards a turn at a time. Classic is thin ice with one throw a turn.

use std::sync::OnceLock;

use super::solvable::{Solvable, seen_by, won_by};
use crate::rules::{
    Choice, Input, Position, Rules, Side, Throw,
    diceicles::{self, Diceicles, Phase, SIDES, THIN_ICE_THROWS, TURNS},
};

impl Solvable for Diceicles {
    fn win(&self) -> f64 {
        static SOLVED: [OnceLock<Solution>; 2] = [const { OnceLock::new() }; 2];
        let rules = self.rules();
        let solution = SOLVED[rules as usize].get_or_init(|| Solution::solve(rules));
        solution.win(self)
    }

    fn luckiest(&self, lucky: Side) -> Input {
        let is_lucky = self.thrower() == lucky;
        let may_crack_later = self.rules() == Rules::Tactics && self.potted() == 0;
        match self.phase() {
            Phase::Flip => Input::Coin(lucky),
            // The lucky side adds to its pot, and the other one loses it.
            Phase::Decide => Input::Choice(Choice::Throw),
            _ if is_lucky => Input::Die(match *self.throw().dice() {
                [first] => first,
                _ => SIDES,
            }),
            _ => Input::Die(match *self.throw().dice() {
                // Any odd throw would score, whereas an even one can still be lost.
                [first @ (5 | 6)] if may_crack_later => first - 2,
                [first] => 1 + first % 2,
                _ => 1,
            }),
        }
    }
}

const BEST: usize = Throw::BEST as usize;
/// The least that an even throw is worth: two ones and a one.
const LEAST_EVEN: usize = 13;
/// One more than the largest pot.
const POTS: usize = BEST * THIN_ICE_THROWS as usize + 1;

struct Solution {
    throws: usize,
    /// The chance of an even throw worth `LEAST_EVEN + index`.
    even: [f64; BEST - LEAST_EVEN + 1],
    /// Each worth of an odd throw, with its chance.
    odd: Vec<(i16, f64)>,
    /// One layer for each number of turns left.
    layers: Vec<Layer>,
}

/// The thrower's chance at the start of a turn, by the lower total and the gap.
///
/// The lower total matters only while the floor at 0 is within reach, and the gap only while it
/// can be closed. Capping both keeps the table small, and lets it answer for any totals.
struct Layer {
    floor_reach: i32,
    gap_reach: i32,
    values: Vec<f64>,
}

impl Layer {
    fn value(&self, thrower: i32, opponent: i32) -> f64 {
        let low = thrower.min(opponent).min(self.floor_reach);
        let gap = (thrower - opponent).clamp(-self.gap_reach, self.gap_reach);
        let row_length = 2 * self.gap_reach + 1;
        let column = gap + self.gap_reach;
        self.values[(low * row_length + column) as usize]
    }
}

/// A turn that is about to be taken.
#[derive(Clone, Copy)]
struct Turn {
    left: usize,
    thrower: i32,
    opponent: i32,
}

impl Solution {
    fn solve(rules: Rules) -> Self {
        let mut table = Self {
            throws: usize::from(diceicles::throws_a_turn(rules)),
            even: [0.0; _],
            odd: Vec::new(),
            // With no turns left, the thrower is behind, level (Sudden Death is fair), or ahead.
            layers: vec![Layer { floor_reach: 0, gap_reach: 1, values: vec![0.0, 0.5, 1.0] }],
        };
        for (throw, chance) in Throw::all() {
            let worth = throw.worth();
            if throw.is_even() {
                table.even[worth as usize - LEAST_EVEN] += chance;
            } else if let Some(known) = table.odd.iter_mut().find(|odd| odd.0 == worth) {
                known.1 += chance;
            } else {
                table.odd.push((worth, chance));
            }
        }
        for left in 1..=usize::from(TURNS) {
            let layer = table.solve_layer(left);
            table.layers.push(layer);
        }
        table
    }

    fn win(&self, game: &Diceicles) -> f64 {
        let side = game.thrower();
        let turn = Turn {
            left: usize::from(TURNS - game.turns()),
            thrower: game.totals()[side].into(),
            opponent: game.totals()[side.other()].into(),
        };
        let chance = match game.phase() {
            Phase::Over { winner, .. } => return won_by(winner),
            Phase::Flip | Phase::Duel(None) => 0.5,
            Phase::Decide => {
                let by_pot = self.chances_by_pot(turn, usize::from(game.potted()));
                by_pot[usize::from(game.pot())]
            }
            _ if game.at_turn_start() => self.layers[turn.left].value(turn.thrower, turn.opponent),
            Phase::Roll if game.throw() == Throw::NONE => {
                let later = self.chances_by_pot(turn, usize::from(game.potted()) + 1);
                self.odd_throws_with_pot(turn) + self.even_throws(&later, game.pot().into())
            }
            Phase::Roll | Phase::Duel(Some(_)) => {
                let after = |face| {
                    let mut next = game.clone();
                    // Both of these phases await a die, so the step cannot fail.
                    let _ = next.step(Input::Die(face), |_| {});
                    self.win(&next)
                };
                return (1..=SIDES).map(after).sum::<f64>() / f64::from(SIDES);
            }
        };
        seen_by(side, chance)
    }

    fn solve_layer(&self, left: usize) -> Layer {
        let turns_each = left.div_ceil(2) as i32;
        let floor_reach = turns_each * -i32::from(Throw::WORST);
        let gap_reach = turns_each * (BEST * self.throws) as i32 + floor_reach + 1;
        let mut values = Vec::new();
        for low in 0..=floor_reach {
            for gap in -gap_reach..=gap_reach {
                let thrower = low + gap.max(0);
                let opponent = low + (-gap).max(0);
                values.push(self.before_first_throw(Turn { left, thrower, opponent }));
            }
        }
        Layer { floor_reach, gap_reach, values }
    }

    /// The thrower's chance before the first throw.
    fn before_first_throw(&self, turn: Turn) -> f64 {
        let weighted = |&(worth, chance): &(i16, f64)| chance * self.after_turn(turn, worth.into());
        let odd_throws: f64 = self.odd.iter().map(weighted).sum();
        let even_throws = self.even_throws(&self.chances_by_pot(turn, 1), 0);
        odd_throws + even_throws
    }

    /// The thrower's chance by pot, with `potted` throws in it and the choice still to make.
    fn chances_by_pot(&self, turn: Turn, potted: usize) -> [f64; POTS] {
        let mut banked = [0.0; POTS];
        let possible_pots = (0..).zip(&mut banked[..=self.throws * BEST]).skip(potted * LEAST_EVEN);
        for (pot, value) in possible_pots {
            *value = self.after_turn(turn, pot);
        }
        let crack = self.odd_throws_with_pot(turn);
        let mut best = banked;
        for throws in (potted..self.throws).rev() {
            let later = best;
            for pot in throws * LEAST_EVEN..=throws * BEST {
                best[pot] = banked[pot].max(crack + self.even_throws(&later, pot));
            }
        }
        best
    }

    /// What the odd throws, half of all, contribute once there is a pot to lose.
    fn odd_throws_with_pot(&self, turn: Turn) -> f64 {
        0.5 * self.after_turn(turn, 0)
    }

    /// What the even throws contribute, given the values of the pots that they lead to.
    fn even_throws(&self, by_pot: &[f64; POTS], pot: usize) -> f64 {
        let reached = &by_pot[pot + LEAST_EVEN..=pot + BEST];
        self.even.iter().zip(reached).map(|(chance, value)| chance * value).sum()
    }

    /// The thrower's chance if the turn ends up worth this much.
    fn after_turn(&self, turn: Turn, worth: i32) -> f64 {
        let total = (turn.thrower + worth).max(0);
        // The players swap roles for the next turn.
        1.0 - self.layers[turn.left - 1].value(turn.opponent, total)
    }
}
