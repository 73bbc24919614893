//! Each experiment's question, which is data in `assets/lab.toml`.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use super::{Kind, Outcomes, Value};
use crate::play::Keyword;

#[derive(Debug, Deserialize)]
struct Question {
    ask: String,
    event: FirstEvent,
}

/// The outcomes that are picked when an experiment begins, whatever its parameters.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum FirstEvent {
    UpperHalf,
    Highest,
    UpTo(Value),
    UpToTwiceTheLeast,
}

/// A test checks that the file has every question.
static QUESTIONS: LazyLock<BTreeMap<String, Question>> = LazyLock::new(|| {
    toml_edit::de::from_str(include_str!("../../../assets/lab.toml")).unwrap_or_default()
});

impl Kind {
    pub(crate) fn question(self) -> &'static str {
        QUESTIONS.get(self.word()).map_or("", |question| &question.ask)
    }

    /// The outcomes that the question is about. If the parameters leave none, it is the upper half.
    pub(super) fn first_event(self, outcomes: &Outcomes) -> Vec<Value> {
        let values = &outcomes.values;
        let up_to = |most: Value| values.iter().copied().filter(|&value| value <= most).collect();
        let middle = values.len().div_ceil(2).min(values.len() - 1);
        let upper_half = || values[middle..].to_vec();
        let event: Vec<Value> = match QUESTIONS.get(self.word()).map(|question| question.event) {
            Some(FirstEvent::Highest) => Vec::from_iter(values.last().copied()),
            Some(FirstEvent::UpTo(most)) => up_to(most),
            Some(FirstEvent::UpToTwiceTheLeast) => up_to(2 * outcomes.least()),
            Some(FirstEvent::UpperHalf) | None => upper_half(),
        };
        if event.is_empty() { upper_half() } else { event }
    }
}
