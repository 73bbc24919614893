//! Throwing an experiment's coins and dice. Nothing here draws from the theory.

use serde::{Deserialize, Serialize};

use super::{Experiment, Kind, Outcomes, Value};
use crate::{
    play::{
        Chance,
        batches::{Batch, Batches},
        chance::Faces,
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

    /// Throws some trials, and returns the values of all but the last, and the whole of that.
    pub(crate) fn trials(self, chance: &mut Chance, trials: u64) -> (Vec<Value>, Trial) {
        let mut earlier = Vec::new();
        self.throw(chance, trials - 1, &mut earlier);
        let mut last = Trial::default();
        self.throw(chance, 1, &mut last);
        (earlier, last)
    }

    /// Each kind has a loop of its own, so that no trial has to ask what kind it is.
    fn throw(self, chance: &mut Chance, trials: u64, observer: &mut impl Observer) {
        let Self { experiment, loaded_face } = self;
        let count = experiment.count();
        let sides = experiment.sides();
        // A loaded die is a fair one with one more side, which repeats the loaded face.
        let faces = Faces::new(chance, sides + u8::from(loaded_face.is_some()));
        let mut die = ObservedDie { faces, observer };
        match experiment.kind() {
            Kind::Coins => {
                die.repeat(trials, |die| (0..count).map(|_| Value::from(die.roll() == 1)).sum());
            }
            Kind::Dice => {
                die.repeat(trials, |die| (0..count).map(|_| Value::from(die.roll())).sum())
            }
            Kind::Difference => die.repeat(trials, |die| die.roll().abs_diff(die.roll()).into()),
            Kind::Turn => die.repeat(trials, |die| experiment.worth(throw_turn(|| die.roll()))),
            Kind::Fill => die.repeat(trials, |die| fill_board(sides, || die.roll())),
            Kind::Mystery => die.repeat(trials, |die| {
                let side = die.faces.roll();
                let face = loaded_face.filter(|_| side > sides).unwrap_or(side);
                die.observer.see_face(face);
                face.into()
            }),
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
            let mut counter = Counter { least: outcomes.least(), tally: Histogram::default() };
            self.throw(&mut chance, length, &mut counter);
            counter.tally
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
            let mut describer = Describer {
                describe: &describe,
                number: start,
                trial: Trial::default(),
                text: Vec::new(),
            };
            self.throw(&mut chance, length, &mut describer);
            describer.text
        };
        Batches { seed, total: trials, size: BATCH }.describe(describe_batch, emit)
    }
}

/// What is told of each face as it lands, and then of the trial's value.
trait Observer {
    fn see_face(&mut self, _: u8) {}

    fn see_value(&mut self, value: Value);
}

/// A die, or a coin, that tells an observer of every face.
struct ObservedDie<'a, O> {
    faces: Faces<'a>,
    observer: &'a mut O,
}

impl<O: Observer> ObservedDie<'_, O> {
    #[inline(always)]
    fn roll(&mut self) -> u8 {
        let face = self.faces.roll();
        self.observer.see_face(face);
        face
    }

    #[inline(always)]
    fn repeat(&mut self, trials: u64, trial: impl Fn(&mut Self) -> Value) {
        for _ in 0..trials {
            let value = trial(self);
            self.observer.see_value(value);
        }
    }
}

impl Observer for Vec<Value> {
    fn see_value(&mut self, value: Value) {
        self.push(value);
    }
}

impl Observer for Trial {
    fn see_face(&mut self, face: u8) {
        self.faces.push(face);
    }

    fn see_value(&mut self, value: Value) {
        self.value = value;
    }
}

/// Makes a tally as [`Outcomes::count`] does. Calling that would look up the least value for every
/// trial, and one coin would take about a third longer.
struct Counter {
    least: Value,
    tally: Histogram,
}

impl Observer for Counter {
    #[inline(always)]
    fn see_value(&mut self, value: Value) {
        self.tally.add(value.abs_diff(self.least).into(), 1);
    }
}

struct Describer<F> {
    describe: F,
    /// That of the last trial to be described.
    number: u64,
    trial: Trial,
    text: Vec<u8>,
}

impl<F: Fn(u64, &Trial, &mut Vec<u8>)> Observer for Describer<F> {
    fn see_face(&mut self, face: u8) {
        self.trial.see_face(face);
    }

    fn see_value(&mut self, value: Value) {
        self.number += 1;
        self.trial.value = value;
        (self.describe)(self.number, &self.trial, &mut self.text);
        self.trial.faces.clear();
    }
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
