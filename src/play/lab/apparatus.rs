//! Throwing an experiment's coins and dice. Nothing here draws from the theory.

use serde::{Deserialize, Serialize};

use super::{Experiment, Kind, Outcomes, Value};
use crate::{
    play::{
        Chance,
        batches::{Batch, Batches},
        tally::Histogram,
    },
    rules::{BoardSize, Input, Position, Rules, Side, Throw, race::Race},
};

/// The most trials of one experiment.
pub(crate) const MOST_TRIALS: u64 = 1_000_000_000_000;
const BATCH: u64 = 16_384;
/// The stream of a seed that decides a mystery die. No batch's number comes near it.
const SECRET_STREAM: u64 = u64::MAX;

/// An experiment's coins or dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Apparatus {
    pub(crate) experiment: Experiment,
    /// The face that a loaded mystery die shows twice as often as any other.
    pub(crate) loaded_face: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Trial {
    /// Every face in order. For a coin, 1 is heads and 2 is tails.
    pub(crate) faces: Vec<u8>,
    pub(crate) value: Value,
}

impl Apparatus {
    /// A coin decides whether a mystery die is loaded, and a die decides on which face.
    pub(crate) fn new(experiment: Experiment, seed: u64) -> Self {
        let mut chance = Chance::stream(seed, SECRET_STREAM);
        let is_loaded = experiment.kind() == Kind::Mystery && chance.flip() == Side::First;
        Self { experiment, loaded_face: is_loaded.then(|| chance.roll(experiment.sides())) }
    }

    pub(crate) fn trial(self, chance: &mut Chance) -> Trial {
        let mut faces = Vec::new();
        let value = self.throw(chance, |face| faces.push(face));
        Trial { faces, value }
    }

    /// Throws one trial, shows each face to `observe`, and returns the trial's value.
    #[inline(always)]
    pub(super) fn throw(self, chance: &mut Chance, mut observe: impl FnMut(u8)) -> Value {
        let Self { experiment, loaded_face } = self;
        let sides = experiment.sides();
        let mut roll = || {
            let face = match loaded_face {
                None => chance.roll(sides),
                Some(loaded_face) => roll_loaded(chance, sides, loaded_face),
            };
            observe(face);
            face
        };
        match experiment.kind() {
            Kind::Coins => (0..experiment.count()).map(|_| Value::from(roll() == 1)).sum(),
            Kind::Dice => (0..experiment.count()).map(|_| Value::from(roll())).sum(),
            Kind::Difference => roll().abs_diff(roll()).into(),
            Kind::Turn => experiment.worth(throw_turn(roll)),
            Kind::Fill => fill_board(sides, roll),
            Kind::Mystery => roll().into(),
        }
    }

    /// Throws many trials on every core, calling `progress` with the length of each batch.
    pub(crate) fn tally(
        self,
        outcomes: &Outcomes,
        seed: u64,
        trials: u64,
        progress: impl Fn(u64) + Sync,
    ) -> Histogram {
        let count_batch = |Batch { mut chance, length, .. }| {
            let mut tally = Histogram::default();
            for _ in 0..length {
                outcomes.count(self.throw(&mut chance, |_| {}), &mut tally);
            }
            tally
        };
        let merge = |mut tally: Histogram, other: Histogram| {
            tally.add_all(&other);
            tally
        };
        Batches { seed, total: trials, size: BATCH }.count(count_batch, merge, progress)
    }

    /// Describes each of the trials that [`tally`](Self::tally) counts, given its number from 1,
    /// and emits the text in order.
    pub(crate) fn each<E>(
        self,
        seed: u64,
        trials: u64,
        describe: impl Fn(u64, &Trial, &mut Vec<u8>) + Sync,
        emit: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let describe_batch = |Batch { mut chance, start, length }| {
            let mut text = Vec::new();
            let mut trial = Trial { faces: Vec::new(), value: 0 };
            for number in start + 1..=start + length {
                trial.faces.clear();
                trial.value = self.throw(&mut chance, |face| trial.faces.push(face));
                describe(number, &trial, &mut text);
            }
            text
        };
        Batches { seed, total: trials, size: BATCH }.describe(describe_batch, emit)
    }
}

/// A loaded die is a fair one with one more side, which repeats the loaded face.
fn roll_loaded(chance: &mut Chance, sides: u8, loaded_face: u8) -> u8 {
    let face = chance.roll(sides + 1);
    if face > sides { loaded_face } else { face }
}

#[inline(always)]
fn throw_turn(mut roll: impl FnMut() -> u8) -> Throw {
    let mut throw = Throw::NONE;
    while !throw.is_complete() {
        throw = throw.with(roll());
    }
    throw
}

/// Plays a round of The Name Race, and returns its rolls. The coin only says whose name is written,
/// so it is not flipped.
#[inline(always)]
fn fill_board(spots: u8, mut roll: impl FnMut() -> u8) -> Value {
    let race = BoardSize::new(spots).and_then(|size| Race::new(size, Rules::Classic));
    let Ok(mut race) = race else { return 0 };
    let mut rolls: Value = 0;
    while race.empty() > 0 {
        // A coin and then a die are what the round needs, so neither step can fail.
        let _ = race.step(Input::Coin(Side::First), |_| {});
        let _ = race.step(Input::Die(roll()), |_| {});
        rolls = rolls.saturating_add(1);
    }
    rolls
}
