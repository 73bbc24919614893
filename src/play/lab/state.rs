//! One experiment in progress. An action is first made into a [`Step`], and the step is then
//! applied. A server saves it in between, and builds the experiment again from its saved steps.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Action, Apparatus, Guess, Kind, LARGER_ALLOWANCE, MOST_TRIALS, Outcomes, Step, Theory, Trial,
    Value, step::FIRST_ALLOWANCE,
};
use crate::play::{Chance, narrate, tally::Histogram};

/// Tells one run of an experiment from the next.
pub(crate) type LabNumber = i64;
/// Whoever takes a step. In a class it is their player's id.
pub(crate) type PupilId = i64;
/// Stands for someone who has no player's id: a person who is alone, or a class's host.
pub(crate) const NO_PLAYER: PupilId = 0;

/// The pool's counts are kept each time that it has grown by one part in this many, so a billion
/// trials leave only a few hundred checkpoints.
const CHECKPOINT_GROWTH: u64 = 16;

#[derive(Debug)]
pub(crate) struct Lab {
    pub(crate) number: LabNumber,
    pub(crate) apparatus: Apparatus,
    pub(super) is_class: bool,
    pub(super) theory: Arc<Theory>,
    pub(super) is_revealed: bool,
    /// The picked outcomes, in order.
    pub(super) event: Vec<Value>,
    /// The most trials that one person may have.
    pub(super) allowance: u64,
    pub(super) pool: Rolls,
    /// The count of each outcome in the pool, at ever wider intervals. The relative frequency of
    /// any event can be read back from these.
    pub(super) checkpoints: Vec<Vec<u64>>,
    /// The number of trials at which the next checkpoint is due.
    next_checkpoint: u64,
    pub(super) pupils: BTreeMap<PupilId, Pupil>,
}

/// One person's trials, or everyone's.
#[derive(Debug, Default)]
pub(super) struct Rolls {
    pub(super) tally: Histogram,
    pub(super) trials: u64,
    pub(super) last: Option<Trial>,
}

#[derive(Debug, Default)]
pub(super) struct Pupil {
    pub(super) rolls: Rolls,
    pub(super) prediction: Option<Value>,
    pub(super) guess: Option<Guess>,
}

impl Lab {
    pub(crate) fn for_class(number: LabNumber, apparatus: Apparatus) -> Self {
        let theory = Theory::of(apparatus);
        Self {
            number,
            apparatus,
            is_class: true,
            event: apparatus.experiment.kind().first_event(&theory.outcomes),
            theory: Arc::new(theory),
            is_revealed: false,
            allowance: FIRST_ALLOWANCE,
            pool: Rolls::default(),
            checkpoints: Vec::new(),
            next_checkpoint: 1,
            pupils: BTreeMap::new(),
        }
    }

    pub(crate) fn alone(number: LabNumber, apparatus: Apparatus) -> Self {
        Self { is_class: false, allowance: MOST_TRIALS, ..Self::for_class(number, apparatus) }
    }

    pub(super) fn outcomes(&self) -> &Outcomes {
        &self.theory.outcomes
    }

    pub(crate) const fn trials(&self) -> u64 {
        self.pool.trials
    }

    fn trials_of(&self, who: PupilId) -> u64 {
        self.pupils.get(&who).map_or(0, |pupil| pupil.rolls.trials)
    }

    /// Throws any dice that an action needs, or says why it is refused. `unsaved` is the trials
    /// that this person has in steps that have yet to be applied.
    pub(crate) fn step_for(
        &self,
        who: PupilId,
        action: Action,
        unsaved: u64,
        chance: &mut Chance,
    ) -> Result<Step, String> {
        let is_mystery = self.apparatus.experiment.kind() == Kind::Mystery;
        let rolled = self.trials_of(who) + unsaved;
        let refuse = |reason: &str| Err(reason.to_owned());
        match action {
            Action::Predict(_) | Action::Guess(_) if self.is_revealed => {
                refuse("the answer has been revealed")
            }
            Action::Predict(_) if is_mystery => refuse("for this die, guess fair or loaded"),
            Action::Predict(_) if rolled > 0 => refuse("a prediction comes before your first roll"),
            Action::Predict(value) => Ok(Step::Predicted(self.outcome(value)?)),
            Action::Guess(_) if !is_mystery => refuse("only the mystery die can be loaded"),
            Action::Guess(guess) => Ok(Step::Guessed(guess)),
            Action::Roll(wanted) => {
                let (earlier, last) = self.apparatus.trials(chance, self.allow(wanted, rolled)?);
                Ok(Step::Rolled { earlier, last })
            }
            Action::Pick(values) => {
                let outcomes = values.into_iter().map(|value| self.outcome(value));
                Ok(Step::Picked(outcomes.collect::<Result<_, _>>()?))
            }
            Action::Reveal => Ok(Step::Revealed),
            Action::AllowMore => Ok(Step::Allowed(self.allowance.max(LARGER_ALLOWANCE))),
        }
    }

    /// How many of the wanted trials someone may have, if any.
    fn allow(&self, wanted: u64, rolled: u64) -> Result<u64, String> {
        match wanted.min(self.allowance.saturating_sub(rolled)) {
            0 => Err(format!("you have had all {} of your trials", narrate::grouped(rolled))),
            trials => Ok(trials),
        }
    }

    fn outcome(&self, value: Value) -> Result<Value, String> {
        let outcomes = self.outcomes();
        let place = outcomes.place_of(value);
        place.map(|place| outcomes.values[place]).ok_or_else(|| {
            format!("that cannot come up. The outcomes are {}", outcomes.all_in_words())
        })
    }

    /// A stored step may have been damaged, so any value that cannot come up is left out.
    pub(crate) fn apply(&mut self, who: PupilId, step: Step) {
        match step {
            Step::Predicted(value) => self.pupil(who).prediction = self.outcome(value).ok(),
            Step::Guessed(guess) => self.pupil(who).guess = Some(guess),
            Step::Rolled { earlier, last } => {
                for value in earlier.into_iter().chain([last.value]) {
                    self.count(who, value);
                }
                let faces = 1..=self.apparatus.experiment.sides();
                let last = Some(last).filter(|last| last.faces.iter().all(|f| faces.contains(f)));
                self.pool.last.clone_from(&last);
                self.pupil(who).rolls.last = last;
            }
            Step::Picked(values) => {
                let outcomes = self.outcomes().values.iter().copied();
                self.event = outcomes.filter(|outcome| values.contains(outcome)).collect();
            }
            Step::Revealed => self.is_revealed = true,
            Step::Allowed(trials) => self.allowance = trials,
        }
    }

    fn pupil(&mut self, who: PupilId) -> &mut Pupil {
        self.pupils.entry(who).or_default()
    }

    fn count(&mut self, who: PupilId, value: Value) {
        let outcomes = &self.theory.outcomes;
        if outcomes.place_of(value).is_none() {
            return;
        }
        for rolls in [&mut self.pool, &mut self.pupils.entry(who).or_default().rolls] {
            outcomes.count(value, &mut rolls.tally);
            rolls.trials += 1;
        }
        self.add_checkpoint_if_due();
    }

    fn add_checkpoint_if_due(&mut self) {
        if self.pool.trials >= self.next_checkpoint {
            self.checkpoints.push(self.outcomes().counts(&self.pool.tally));
            self.next_checkpoint = self.pool.trials + (self.pool.trials / CHECKPOINT_GROWTH).max(1);
        }
    }

    /// Carries out an action for someone who is alone, and so has nothing to save. A long roll is
    /// counted on every core, and only its last trial is a step.
    pub(crate) fn act_alone(&mut self, action: Action, chance: &mut Chance) -> Result<(), String> {
        let action = match action {
            Action::Roll(wanted) => {
                let trials = self.allow(wanted, self.pool.trials)?;
                self.roll_in_bulk(trials - 1, chance);
                Action::Roll(1)
            }
            other => other,
        };
        let step = self.step_for(NO_PLAYER, action, 0, chance)?;
        self.apply(NO_PLAYER, step);
        Ok(())
    }

    fn roll_in_bulk(&mut self, trials: u64, chance: &mut Chance) {
        let goal = self.pool.trials + trials;
        while self.pool.trials < goal {
            let trials = goal.min(self.next_checkpoint) - self.pool.trials;
            let seed = chance.fresh_seed().value;
            let tally = self.apparatus.tally(self.outcomes(), seed, trials, |_| {});
            for rolls in [&mut self.pool, &mut self.pupils.entry(NO_PLAYER).or_default().rolls] {
                rolls.tally.add_all(&tally);
                rolls.trials += trials;
            }
            self.add_checkpoint_if_due();
        }
    }
}
