//! Whether the coins and dice that were really drawn look fair.

use statrs::distribution::{ChiSquared, ContinuousCDF};

/// The chi-squared approximation needs about this many expected rolls of each face.
const LEAST_EXPECTED: u64 = 5;

/// A coin or a die of one size. Different sizes are never pooled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Instrument {
    Coin,
    Die(u8),
}

impl Instrument {
    pub(crate) const fn faces(self) -> u8 {
        match self {
            Self::Coin => 2,
            Self::Die(sides) => sides,
        }
    }
}

/// How often each face of one instrument came up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) instrument: Instrument,
    /// The counts for dice that people rolled, or for coins in games between two people.
    pub(crate) people: Vec<u64>,
    /// The counts for dice that the computer rolled, or for coins in games against it.
    pub(crate) computer: Vec<u64>,
}

/// The chance that a fair instrument is at least this uneven, given enough rolls to say.
fn p_value(counts: &[u64]) -> Option<f64> {
    let total = counts.iter().sum::<u64>();
    let faces = counts.len() as u64;
    if total < LEAST_EXPECTED * faces {
        return None;
    }
    let expected = total as f64 / faces as f64;
    let deviation = |&count: &u64| (count as f64 - expected).powi(2) / expected;
    let distribution = ChiSquared::new(faces as f64 - 1.0).ok()?;
    Some(distribution.sf(counts.iter().map(deviation).sum()))
}

pub(crate) fn verdict(instrument: Instrument, counts: &[u64]) -> String {
    let (things, draws) = match instrument {
        Instrument::Coin => ("coins", "flips"),
        Instrument::Die(_) => ("dice", "rolls"),
    };
    let Some(chance) = p_value(counts) else {
        let wanted = LEAST_EXPECTED * counts.len() as u64;
        return format!("Too few {draws} to say: it takes {wanted}.");
    };
    let (judgement, often) = match chance {
        0.6.. => ("Nothing odd", "most of the time".to_owned()),
        0.05.. => ("Nothing odd", one_time_in(chance)),
        0.001.. => ("Unusual, but it happens", one_time_in(chance)),
        _ => ("Suspicious", "less than one time in 1,000".to_owned()),
    };
    format!("{judgement}: fair {things} are this uneven {often}.")
}

fn one_time_in(chance: f64) -> String {
    const WORDS: [&str; 9] =
        ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let times = chance.recip().round() as usize;
    match WORDS.get(times.saturating_sub(2)) {
        Some(word) => format!("one time in {word}"),
        None => format!("one time in {times}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_p_value_matches_the_closed_form_for_three_faces() {
        // Chi-squared is 5 on two degrees of freedom, whose tail is exp(-x / 2).
        assert!((p_value(&[50, 40, 30]).unwrap() - (-2.5_f64).exp()).abs() < 1e-12);
    }

    #[test]
    fn verdicts_are_in_plain_words() {
        let says = |counts: [u64; 6]| verdict(Instrument::Die(6), &counts);
        assert_eq!(says([29, 0, 0, 0, 0, 0]), "Too few rolls to say: it takes 30.");
        assert_eq!(says([10; 6]), "Nothing odd: fair dice are this uneven most of the time.");
        assert_eq!(
            says([16, 4, 12, 8, 10, 10]),
            "Nothing odd: fair dice are this uneven one time in six."
        );
        assert!(says([60, 0, 0, 0, 0, 0]).starts_with("Suspicious"));
    }
}
