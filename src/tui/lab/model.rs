//! The lab's state on one screen.

use std::time::Duration;

use super::{chooser::Chooser, motion::Motion};
use crate::{
    play::lab::{Experiment, LabView},
    tui::{Asking, widgets::Dialog},
};

#[derive(Debug, Default)]
pub(crate) struct LabModel {
    /// The list of experiments, which takes the whole screen while it is open.
    pub(super) chooser: Option<Chooser>,
    pub(super) run: Option<Run>,
}

/// The experiment in progress.
#[derive(Debug)]
pub(super) struct Run {
    /// The latest that is known. What is drawn follows it through `motion`.
    pub(super) view: LabView,
    pub(super) motion: Motion,
    /// The place of the outcome that the arrows have moved to.
    pub(super) cursor: Option<usize>,
    pub(super) question: Option<Question>,
    /// The trials that a long roll has yet to ask for.
    pub(super) left_to_roll: u64,
    /// How much longer a roll is taken for a stray tap.
    pub(super) guard: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// It comes before a mystery die is revealed.
    FairOrLoaded,
    Reset,
    End,
}

impl Run {
    pub(super) fn new(view: LabView) -> Self {
        let motion = Motion::at_rest(&view);
        Self { view, motion, cursor: None, question: None, left_to_roll: 0, guard: Duration::ZERO }
    }

    /// Whether a bar that is picked is a prediction, and not part of the event.
    pub(super) fn is_predicting(&self) -> bool {
        self.view.may_predict()
    }

    pub(super) fn has_predicted(&self) -> bool {
        self.view.own.as_ref().is_some_and(|own| own.prediction.is_some())
    }

    /// Whether a roll would be a stray tap that skips the prediction.
    pub(super) fn is_guarded(&self) -> bool {
        !self.guard.is_zero() && self.is_predicting() && !self.has_predicted()
    }

    /// A guest follows the event that the host has picked.
    pub(super) fn may_pick(&self) -> bool {
        self.is_predicting() || !self.view.is_guest()
    }
}

impl LabModel {
    pub(crate) fn choosing() -> Self {
        Self { chooser: Some(Chooser::new(Experiment::default())), run: None }
    }

    pub(crate) const fn is_choosing(&self) -> bool {
        self.chooser.is_some()
    }

    pub(crate) const fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// Whether the lab's own keys are the only ones, until something has been answered.
    pub(crate) fn is_asking(&self) -> bool {
        self.is_choosing() || self.run.as_ref().is_some_and(|run| run.question.is_some())
    }

    pub(crate) fn dialog(&self) -> Option<Dialog<'_>> {
        Some(match self.run.as_ref()?.question? {
            Question::FairOrLoaded => {
                Dialog::new("Your guess first", "Is the die fair, or loaded?")
            }
            Question::Reset => Dialog::new(
                "Begin again?",
                "Every screen starts from no trials. These are kept for the workbook.",
            ),
            Question::End => Dialog::new(
                "Back to the games?",
                "The experiment ends for everyone. Its tallies are kept for the workbook.",
            ),
        })
    }

    /// A tap that was meant for another experiment, or for a prediction, does nothing.
    pub(crate) fn asking(&self) -> Asking {
        let stage = self.run.as_ref().map(|run| (run.view.pool.number, run.is_predicting()));
        Asking::about((self.is_choosing(), stage))
    }
}
