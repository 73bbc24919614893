//! What someone is shown of an experiment. Until the reveal it has no theory and no secret, and it
//! never says who rolled what.

use std::sync::Arc;

use super::{
    Experiment, Guess, Kind, Lab, LabNumber, Outcomes, PupilId, Theory, Trial, Value, state::Rolls,
};
use crate::play::tally::Histogram;

#[derive(Clone, Debug)]
pub(crate) struct LabView {
    pub(crate) pool: Arc<Pool>,
    /// This is `None` for the host, who does not roll.
    pub(crate) own: Option<Own>,
}

/// The part of a view that is the same for everyone.
#[derive(Debug)]
pub(crate) struct Pool {
    pub(crate) number: LabNumber,
    pub(crate) experiment: Experiment,
    pub(crate) is_class: bool,
    pub(crate) outcomes: Outcomes,
    pub(crate) results: Results,
    /// The picked outcomes, in order.
    pub(crate) event: Vec<Value>,
    /// The event's frequency as the trials grew, ending with all of them.
    pub(crate) path: Vec<Frequency>,
    /// The event's frequency for each pupil of a class who has rolled, from lowest to highest.
    pub(crate) pupils: Vec<Frequency>,
    /// How many people have predicted each outcome.
    pub(crate) predictions: Vec<u64>,
    pub(crate) say_fair: usize,
    pub(crate) say_loaded: usize,
    /// The most trials that one person may have.
    pub(crate) allowance: u64,
    /// This is `None` until the reveal.
    pub(crate) theory: Option<Arc<Theory>>,
}

/// How far the host has taken an experiment. Everyone has to hear of a change in this at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stage {
    number: LabNumber,
    allowance: u64,
    is_revealed: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Own {
    pub(crate) results: Results,
    pub(crate) prediction: Option<Value>,
    pub(crate) guess: Option<Guess>,
}

#[derive(Clone, Debug)]
pub(crate) struct Results {
    /// How often each outcome came up.
    pub(crate) counts: Vec<u64>,
    pub(crate) trials: u64,
    pub(crate) mean: Option<f64>,
    pub(crate) last: Option<Trial>,
}

/// How often an event came up. There is at least one trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frequency {
    pub(crate) hits: u64,
    pub(crate) trials: u64,
}

impl Frequency {
    fn of(event: &[Value], outcomes: &Outcomes, counts: &[u64]) -> Option<Self> {
        let hits = outcomes.places(event).map(|place| counts[place]).sum();
        let trials = counts.iter().sum();
        (trials > 0).then_some(Self { hits, trials })
    }

    pub(crate) fn share(self) -> f64 {
        self.hits as f64 / self.trials as f64
    }
}

impl Results {
    pub(crate) fn of(tally: &Histogram, outcomes: &Outcomes) -> Self {
        let counts = outcomes.counts(tally);
        Self { counts, trials: tally.total(), mean: outcomes.mean(tally), last: None }
    }
}

impl Pool {
    pub(crate) const fn stage(&self) -> Stage {
        Stage { number: self.number, allowance: self.allowance, is_revealed: self.theory.is_some() }
    }

    /// The event's frequency in some results, if there is an event and any trial.
    pub(crate) fn frequency_in(&self, results: &Results) -> Option<Frequency> {
        Frequency::of(&self.event, &self.outcomes, &results.counts)
            .filter(|_| !self.event.is_empty())
    }

    /// The grid of two dice gives the theory away, so it waits for the reveal.
    pub(crate) fn grid(&self) -> Option<Vec<Vec<Value>>> {
        self.theory.as_ref().and_then(|_| self.experiment.grid())
    }

    pub(crate) fn is_mystery(&self) -> bool {
        self.experiment.kind() == Kind::Mystery
    }
}

impl LabView {
    /// The results that are this person's to roll, or for the host the class's.
    pub(crate) fn own_results(&self) -> &Results {
        self.own.as_ref().map_or(&self.pool.results, |own| &own.results)
    }

    pub(crate) fn is_guest(&self) -> bool {
        self.pool.is_class && self.own.is_some()
    }

    pub(crate) fn trials_left(&self) -> u64 {
        self.own.as_ref().map_or(0, |own| self.pool.allowance.saturating_sub(own.results.trials))
    }

    pub(crate) fn may_predict(&self) -> bool {
        let has_not_rolled = self.own.as_ref().is_some_and(|own| own.results.trials == 0);
        has_not_rolled && self.pool.theory.is_none() && !self.pool.is_mystery()
    }

    pub(crate) fn may_guess(&self) -> bool {
        self.own.is_some() && self.pool.theory.is_none() && self.pool.is_mystery()
    }

    pub(crate) fn owes_guess(&self) -> bool {
        self.may_guess() && self.own.as_ref().is_some_and(|own| own.guess.is_none())
    }

    /// Whether the reveal has borne out this person's prediction or guess.
    pub(crate) fn was_right(&self) -> Option<bool> {
        let theory = self.pool.theory.as_ref()?;
        let own = self.own.as_ref()?;
        match own.guess {
            Some(guess) => Some((guess == Guess::Loaded) == theory.loaded_face.is_some()),
            None => Some(theory.likeliest().contains(&own.prediction?)),
        }
    }
}

impl Lab {
    pub(crate) fn pool(&self) -> Pool {
        let outcomes = self.outcomes();
        let results = self.results(&self.pool);
        let frequency = |counts: &Vec<u64>| Frequency::of(&self.event, outcomes, counts);
        let mut path = Vec::new();
        let mut pupils = Vec::new();
        if !self.event.is_empty() {
            path.extend(self.checkpoints.iter().chain([&results.counts]).filter_map(frequency));
            path.dedup();
            let classmates = self.pupils.values().filter(|_| self.is_class);
            pupils
                .extend(classmates.filter_map(|one| frequency(&outcomes.counts(&one.rolls.tally))));
            pupils.sort_by(|a, b| a.share().total_cmp(&b.share()));
        }
        let mut predictions = vec![0; outcomes.values.len()];
        for place in self.pupils.values().filter_map(|one| outcomes.place_of(one.prediction?)) {
            predictions[place] += 1;
        }
        let say = |guess| self.pupils.values().filter(|one| one.guess == Some(guess)).count();
        Pool {
            number: self.number,
            experiment: self.apparatus.experiment,
            is_class: self.is_class,
            outcomes: outcomes.clone(),
            results,
            event: self.event.clone(),
            path,
            pupils,
            predictions,
            say_fair: say(Guess::Fair),
            say_loaded: say(Guess::Loaded),
            allowance: self.allowance,
            theory: self.is_revealed.then(|| Arc::clone(&self.theory)),
        }
    }

    pub(crate) fn own(&self, who: PupilId) -> Own {
        let newcomer = Default::default();
        let pupil = self.pupils.get(&who).unwrap_or(&newcomer);
        Own {
            results: self.results(&pupil.rolls),
            prediction: pupil.prediction,
            guess: pupil.guess,
        }
    }

    fn results(&self, rolls: &Rolls) -> Results {
        Results { last: rolls.last.clone(), ..Results::of(&rolls.tally, self.outcomes()) }
    }
}
