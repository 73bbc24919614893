//! The values that a trial can have, and counting trials by them.

use crate::play::{narrate, tally::Histogram};

/// What a trial comes to, such as the sum of its dice.
pub(crate) type Value = i16;

/// An experiment's possible values, in order. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outcomes {
    pub(crate) values: Vec<Value>,
    /// Whether the last outcome also stands for every larger value.
    pub(crate) has_tail: bool,
}

impl Outcomes {
    pub(super) fn least(&self) -> Value {
        self.values.first().copied().unwrap_or_default()
    }

    /// The place of the outcome that a value counts towards, if a trial can have that value.
    pub(crate) fn place_of(&self, value: Value) -> Option<usize> {
        match self.values.binary_search(&value) {
            Ok(place) => Some(place),
            Err(place) if self.has_tail && place == self.values.len() => Some(place - 1),
            Err(_) => None,
        }
    }

    /// The places of some values, leaving out any that a trial cannot have.
    pub(super) fn places(&self, values: &[Value]) -> impl Iterator<Item = usize> {
        values.iter().filter_map(|&value| self.place_of(value))
    }

    pub(crate) fn is_tail(&self, value: Value) -> bool {
        self.has_tail && self.values.last() == Some(&value)
    }

    /// Adds a trial to a tally. A tally is kept by each value's distance from the least, and keeps
    /// the tail's values apart, so that its mean is true.
    pub(super) fn count(&self, value: Value, tally: &mut Histogram) {
        tally.add(value.abs_diff(self.least()).into(), 1);
    }

    /// How many of a tally's trials each outcome has.
    pub(crate) fn counts(&self, tally: &Histogram) -> Vec<u64> {
        let mut counts = vec![0; self.values.len()];
        for (value, &count) in (self.least()..=Value::MAX).zip(&tally.0) {
            if let Some(place) = self.place_of(value) {
                counts[place] += count;
            }
        }
        counts
    }

    pub(crate) fn mean(&self, tally: &Histogram) -> Option<f64> {
        let values = (i128::from(self.least())..).zip(&tally.0);
        let sum: i128 = values.map(|(value, &count)| value * i128::from(count)).sum();
        (tally.total() > 0).then(|| sum as f64 / tally.total() as f64)
    }

    /// An outcome as an axis or a table has it, such as "7" or "48+".
    pub(crate) fn label(&self, value: Value) -> String {
        if self.is_tail(value) { format!("{value}+") } else { value.to_string() }
    }

    /// Some outcomes in words, such as "0, 1 or 2" or "6 to 12". They must be in order.
    pub(crate) fn in_words(&self, chosen: &[Value]) -> String {
        self.runs_in_words(chosen, |&a, &b| self.place_of(a).map(|a| a + 1) == self.place_of(b))
    }

    /// Every outcome, with no range that takes in a value that cannot come up.
    pub(crate) fn all_in_words(&self) -> String {
        self.runs_in_words(&self.values, |a, b| a + 1 == *b)
    }

    fn runs_in_words(&self, chosen: &[Value], follows: impl Fn(&Value, &Value) -> bool) -> String {
        let mut parts = Vec::new();
        for run in chosen.chunk_by(follows) {
            match *run {
                [first, ..] if run.iter().any(|&value| self.is_tail(value)) => {
                    parts.push(format!("{first} or more"));
                }
                [first, _, _, .., last] => parts.push(format!("{first} to {last}")),
                _ => parts.extend(run.iter().map(Value::to_string)),
            }
        }
        narrate::either(parts)
    }
}
