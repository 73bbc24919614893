//! The lab: experiments with coins and dice, and the exact answers that they should come near.
//!
//! An [`Experiment`] says what a trial is. Its [`Apparatus`] throws the trials, and its [`Theory`]
//! is calculated without them. A [`Lab`] is one experiment in progress, alone or as a class, and
//! gives each person a [`LabView`] that has only what they may see.

mod apparatus;
mod experiment;
mod outcomes;
mod question;
mod spread;
mod state;
mod step;
pub(crate) mod tables;
mod theory;
pub(crate) mod typed;
mod view;
pub(crate) mod words;

pub(crate) use apparatus::{Apparatus, MOST_TRIALS, Trial};
pub(crate) use experiment::{Experiment, Kind, Parameter};
pub(crate) use outcomes::{Outcomes, Value};
pub(crate) use spread::usual_range;
pub(crate) use state::{Lab, LabNumber, NO_PLAYER, PupilId};
pub(crate) use step::{Action, Guess, LARGER_ALLOWANCE, Step};
pub(crate) use theory::Theory;
pub(crate) use view::{Frequency, LabView, Own, Pool, Results, Stage};

#[cfg(test)]
mod tests;
