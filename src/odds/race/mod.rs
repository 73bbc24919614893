//! The Name Race, which has a solver for each set of rules.

mod classic;
mod erasers;

use std::sync::OnceLock;

use super::solvable::Solvable;
use crate::rules::{
    BoardSize, Choice, Input, Position, Rules, Side,
    race::{Phase, Race},
};

/// A solution for each board size, made when it is first needed.
type BySize<T, const N: usize> = [OnceLock<Box<T>>; N];

static CLASSIC: BySize<classic::Solution, { BoardSize::MAX as usize }> =
    [const { OnceLock::new() }; _];
static ERASERS: BySize<erasers::Solution, { BoardSize::MAX_TACTICS as usize }> =
    [const { OnceLock::new() }; _];

impl Solvable for Race {
    fn win(&self) -> f64 {
        let size = self.size();
        let index = usize::from(size.get() - 1);
        match self.rules() {
            Rules::Classic => {
                CLASSIC[index].get_or_init(|| classic::Solution::solve(size).into()).win(self)
            }
            Rules::Tactics => {
                ERASERS[index].get_or_init(|| erasers::Solution::solve(size).into()).win(self)
            }
        }
    }

    fn luckiest(&self, lucky: Side) -> Input {
        let own = Some(lucky);
        let theirs = Some(lucky.other());
        let first_of = |owners: &[Option<Side>]| {
            let spot = owners.iter().find_map(|&owner| self.first_spot(owner));
            Input::Die(spot.unwrap_or(1))
        };
        match self.phase() {
            Phase::Roll(side) if side != lucky => first_of(&[own, theirs]),
            Phase::Roll(_) if self.erasers()[lucky] > 0 => first_of(&[theirs, None]),
            Phase::Roll(_) => first_of(&[None]),
            Phase::Decide { side, .. } if side == lucky => Input::Choice(Choice::Erase),
            Phase::Decide { .. } => Input::Choice(Choice::Pass),
            _ => Input::Coin(lucky),
        }
    }
}
