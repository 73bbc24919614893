//! Whether the coins and dice that were really drawn look fair.

use std::collections::HashMap;

use statrs::distribution::{Binomial, ChiSquared, ContinuousCDF, Discrete};

/// The chi-squared approximation needs about this many expected rolls of each face.
const LEAST_EXPECTED: u64 = 5;
/// While the faces times the rolls are at most this, the approximation can be a tenth out or more,
/// and the exact chance is quick to work out.
const SMALL_SAMPLE: u64 = 300;
/// A chance below this is only ever called "less than one time in 1,000", so it need not be exact.
const NEGLIGIBLE: f64 = 1e-5;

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

/// The chance that a fair instrument is at least as uneven as some counts.
#[derive(Clone, Copy, Debug)]
struct Rarity {
    chance: f64,
    is_exact: bool,
}

/// Returns `None` if there are too few rolls to say.
fn rarity(counts: &[u64]) -> Option<Rarity> {
    let total = counts.iter().sum::<u64>();
    let faces = counts.len() as u64;
    if total < LEAST_EXPECTED * faces {
        return None;
    }
    let estimate = chi_squared_chance(counts)?;
    let is_exact = estimate > NEGLIGIBLE && (faces == 2 || faces * total <= SMALL_SAMPLE);
    if !is_exact {
        return Some(Rarity { chance: estimate, is_exact });
    }
    let squares = counts.iter().map(|&count| u128::from(count).pow(2)).sum();
    let chance = 1.0 - chance_of_more_even(faces, total, squares, &mut HashMap::new());
    Some(Rarity { chance, is_exact })
}

fn chi_squared_chance(counts: &[u64]) -> Option<f64> {
    let faces = counts.len() as f64;
    let expected = counts.iter().sum::<u64>() as f64 / faces;
    let deviation = |&count: &u64| (count as f64 - expected).powi(2) / expected;
    Some(ChiSquared::new(faces - 1.0).ok()?.sf(counts.iter().map(deviation).sum()))
}

/// The chance that the squares of a fair die's counts add up to less than `squares`. That sum
/// ranks counts just as chi-squared does. The faces are dealt with one at a time.
fn chance_of_more_even(
    faces: u64,
    rolls: u64,
    squares: u128,
    known: &mut HashMap<(u64, u64, u128), f64>,
) -> f64 {
    // The sum is least when the rolls are shared equally.
    if u128::from(rolls).pow(2) >= squares * u128::from(faces) {
        return 0.0;
    }
    if faces == 1 {
        return 1.0;
    }
    if let Some(&chance) = known.get(&(faces, rolls, squares)) {
        return chance;
    }
    let Ok(first_face) = Binomial::new(1.0 / faces as f64, rolls) else { return 0.0 };
    let mut chance = 0.0;
    for count in 0..=rolls {
        let Some(left) = squares.checked_sub(u128::from(count).pow(2)) else { break };
        let others = chance_of_more_even(faces - 1, rolls - count, left, known);
        if others > 0.0 {
            chance += first_face.pmf(count) * others;
        }
    }
    known.insert((faces, rolls, squares), chance);
    chance
}

pub(crate) fn verdict(instrument: Instrument, counts: &[u64]) -> String {
    let (things, draws) = match instrument {
        Instrument::Coin => ("coins", "flips"),
        Instrument::Die(_) => ("dice", "rolls"),
    };
    let Some(Rarity { chance, is_exact }) = rarity(counts) else {
        let wanted = LEAST_EXPECTED * counts.len() as u64;
        return format!("Too few {draws} to say: it takes {wanted}.");
    };
    let about = if is_exact { "" } else { "about " };
    let how_often = || format!("{about}{}", one_time_in(chance));
    let (judgement, often) = match chance {
        0.6.. => ("Nothing odd", "most of the time".to_owned()),
        0.05.. => ("Nothing odd", how_often()),
        0.001.. => ("Unusual, but it happens", how_often()),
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

    /// From SciPy's binomial test, and from a sum over all the counts that a die could give.
    const EXACT: [(&[u64], f64); 4] = [
        (&[35, 49], 0.155_656_464),
        (&[500_500, 499_500], 0.317_794_691),
        (&[9, 3, 3], 0.124_773_336),
        (&[9, 2, 6, 4, 5, 4], 0.368_179_570),
    ];

    #[test]
    fn the_p_value_matches_the_closed_form_for_three_faces() {
        // Chi-squared is 5 on two degrees of freedom, whose tail is exp(-x / 2).
        assert!((chi_squared_chance(&[50, 40, 30]).unwrap() - (-2.5_f64).exp()).abs() < 1e-12);
    }

    #[test]
    fn a_coin_and_a_small_sample_get_their_exact_chance() {
        assert_eq!(
            verdict(Instrument::Coin, &[35, 49]),
            "Nothing odd: fair coins are this uneven one time in six."
        );
        for (counts, exact) in EXACT {
            assert!((rarity(counts).unwrap().chance - exact).abs() < 1e-8, "{counts:?}");
        }
    }

    #[test]
    fn verdicts_are_in_plain_words() {
        let says = |counts: [u64; 6]| verdict(Instrument::Die(6), &counts);
        assert_eq!(says([29, 0, 0, 0, 0, 0]), "Too few rolls to say: it takes 30.");
        assert_eq!(says([10; 6]), "Nothing odd: fair dice are this uneven most of the time.");
        assert_eq!(
            says([16, 4, 12, 8, 10, 10]),
            "Nothing odd: fair dice are this uneven about one time in six."
        );
        assert!(says([60, 0, 0, 0, 0, 0]).starts_with("Suspicious"));
    }
}
