//! The exact answers. They are counted or calculated, and never sampled.

use std::collections::BTreeMap;

use super::{Apparatus, Experiment, Kind, Outcomes, Value};
use crate::rules::Throw;

/// The last outcome of `fill` is the first number of rolls that is this unlikely to be needed.
const TAIL: f64 = 0.001;
/// A fraction with more ways than this is harder to read than a percentage.
const LONGEST_FRACTION: u64 = 9999;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Theory {
    pub(crate) outcomes: Outcomes,
    /// Each outcome's probability.
    pub(crate) chances: Vec<f64>,
    /// How many equally likely ways lead to each outcome, where the ways are finite.
    ways: Option<Vec<u64>>,
    /// The mean of a trial in the long run.
    pub(crate) expected: f64,
    pub(crate) loaded_face: Option<u8>,
}

/// How many ways lead to each value. The most in all is 2 to the power of 50.
type Ways = BTreeMap<Value, u64>;

impl Theory {
    pub(crate) fn of(apparatus: Apparatus) -> Self {
        let Apparatus { experiment, loaded_face } = apparatus;
        let faces: Vec<Value> = (1..=experiment.sides().into()).collect();
        let ways = match experiment.kind() {
            Kind::Coins => ways_to_add(&[0, 1], experiment.count()),
            Kind::Dice => ways_to_add(&faces, experiment.count()),
            Kind::Difference => one_way_each(experiment.grid().into_iter().flatten().flatten()),
            Kind::Turn => ways_of_turn(experiment),
            Kind::Fill => return Self::of_filling(experiment.sides()),
            Kind::Mystery => one_way_each(faces.into_iter().chain(loaded_face.map(Value::from))),
        };
        let total = ways.values().sum::<u64>() as f64;
        let sum: i64 = ways.iter().map(|(&value, &ways)| i64::from(value) * ways as i64).sum();
        Self {
            outcomes: Outcomes { values: ways.keys().copied().collect(), has_tail: false },
            chances: ways.values().map(|&ways| ways as f64 / total).collect(),
            ways: Some(ways.into_values().collect()),
            expected: sum as f64 / total,
            loaded_face,
        }
    }

    /// Follows the chance of each number of empty spots from one roll to the next.
    fn of_filling(spots: u8) -> Self {
        let chance_of_hit = |empty: usize| empty as f64 / f64::from(spots);
        let spots = usize::from(spots);
        // Only boards that are still unfilled are kept, so the chance at 0 stays 0.
        let mut by_empty = vec![0.0; spots + 1];
        by_empty[spots] = 1.0;
        let mut values = Vec::new();
        let mut chances = Vec::new();
        for rolls in 1.. {
            let unfilled: f64 = by_empty.iter().sum();
            let fills_now = by_empty[1] * chance_of_hit(1);
            let is_last = unfilled < TAIL || spots == 1;
            if rolls >= spots {
                values.push(rolls as Value);
                chances.push(if is_last { unfilled } else { fills_now });
            }
            if is_last {
                break;
            }
            for empty in 1..=spots {
                let one_more = by_empty.get(empty + 1).copied().unwrap_or(0.0);
                let misses = by_empty[empty] * (1.0 - chance_of_hit(empty));
                by_empty[empty] = misses + one_more * chance_of_hit(empty + 1);
            }
        }
        Self {
            outcomes: Outcomes { values, has_tail: true },
            chances,
            ways: None,
            expected: (1..=spots).map(|empty| chance_of_hit(empty).recip()).sum(),
            loaded_face: None,
        }
    }

    /// The chance that a trial has one of these outcomes.
    pub(crate) fn chance(&self, event: &[Value]) -> f64 {
        if event.len() == self.chances.len() {
            return 1.0;
        }
        self.outcomes.places(event).fold(0.0, |sum, place| sum + self.chances[place])
    }

    /// The same as ways out of all the ways, such as 6 and 36, if those are short enough to read.
    pub(crate) fn fraction(&self, event: &[Value]) -> Option<(u64, u64)> {
        let ways = self.ways.as_ref()?;
        let total = ways.iter().sum();
        let of_event = self.outcomes.places(event).map(|place| ways[place]).sum();
        (total <= LONGEST_FRACTION).then_some((of_event, total))
    }

    /// The outcomes that are more likely than all the others.
    pub(crate) fn likeliest(&self) -> Vec<Value> {
        let best = self.chances.iter().copied().fold(0.0, f64::max);
        let outcomes = self.outcomes.values.iter().zip(&self.chances);
        outcomes.filter(|(_, chance)| best - *chance < 1e-15).map(|(&value, _)| value).collect()
    }
}

impl Experiment {
    /// For a trial of exactly two dice, its value for each first face and each second.
    pub(super) fn grid(self) -> Option<Vec<Vec<Value>>> {
        let value: fn(Value, Value) -> Value = match self.kind() {
            Kind::Dice if self.count() == 2 => |first, second| first + second,
            Kind::Difference => |first, second| (first - second).abs(),
            _ => return None,
        };
        let faces = || 1..=Value::from(self.sides());
        Some(faces().map(|first| faces().map(|second| value(first, second)).collect()).collect())
    }
}

fn one_way_each(values: impl Iterator<Item = Value>) -> Ways {
    let mut ways = Ways::new();
    for value in values {
        *ways.entry(value).or_default() += 1;
    }
    ways
}

/// The ways to each sum of `count` throws, which each give one of `faces`.
fn ways_to_add(faces: &[Value], count: u8) -> Ways {
    let mut ways = Ways::from([(0, 1)]);
    for _ in 0..count {
        for (sum, so_far) in std::mem::take(&mut ways) {
            for face in faces {
                *ways.entry(sum + face).or_default() += so_far;
            }
        }
    }
    ways
}

/// The ways are those of three dice, so a throw that needs no third die stands for six.
fn ways_of_turn(experiment: Experiment) -> Ways {
    let mut ways = Ways::new();
    for (throw, _) in Throw::all() {
        let unthrown = 3 - throw.dice().len() as u32;
        let alike = u64::from(experiment.sides()).pow(unthrown);
        *ways.entry(experiment.worth(throw)).or_default() += alike;
    }
    ways
}
