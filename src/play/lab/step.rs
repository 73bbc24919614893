//! What someone can ask of an experiment in progress, and what then happens in it.

use serde::{Deserialize, Serialize};

use super::{Trial, Value};
use crate::play::keywords;

/// The trials that each pupil of a class has at first. Nobody can then swamp the pool, and their
/// own results can be compared.
pub(super) const FIRST_ALLOWANCE: u64 = 100;
/// The trials that each pupil has once the host allows more.
pub(crate) const LARGER_ALLOWANCE: u64 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Predict(Value),
    Guess(Guess),
    /// Rolls this many trials, or as many as are left.
    Roll(u64),
    // In a class, the rest are the host's.
    /// Sets the outcomes whose relative frequency is followed.
    Pick(Vec<Value>),
    Reveal,
    AllowMore,
}

impl Action {
    pub(crate) const fn is_hosts(&self) -> bool {
        matches!(self, Self::Pick(_) | Self::Reveal | Self::AllowMore)
    }
}

/// What someone takes a mystery die to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Guess {
    Fair,
    Loaded,
}

keywords!(Guess { Fair => "fair", Loaded => "loaded" });

/// An action that has been allowed, with any dice thrown. A class's experiment is stored as the
/// JSON of its steps, so these names can never change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Step {
    Predicted(Value),
    Guessed(Guess),
    /// Only the last trial's faces are shown, so only they are kept.
    Rolled {
        earlier: Vec<Value>,
        last: Trial,
    },
    Picked(Vec<Value>),
    Revealed,
    Allowed(u64),
}

impl Step {
    pub(crate) const fn trials(&self) -> u64 {
        match self {
            Self::Rolled { earlier, .. } => earlier.len() as u64 + 1,
            _ => 0,
        }
    }
}
