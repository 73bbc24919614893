//! How far a relative frequency usually strays from its probability.

use statrs::distribution::{Binomial, Discrete};

use crate::play::simulate::Z_95;

/// The share of experiments that may fall on each side of the usual range.
const EACH_SIDE: f64 = 0.025;
/// Beyond this variance, the normal curve is within a twentieth of a standard deviation.
const NEARLY_NORMAL: f64 = 400.0;

/// The relative frequencies between which at least 95% of experiments of this many trials fall.
pub(crate) fn usual_range(chance: f64, trials: u64) -> (f64, f64) {
    let count = trials as f64;
    let variance = count * chance * (1.0 - chance);
    if variance > NEARLY_NORMAL {
        let margin = Z_95 * variance.sqrt() / count;
        return (chance - margin, chance + margin);
    }
    let low = fewest_usual_hits(chance, trials) as f64 / count;
    let high = 1.0 - fewest_usual_hits(1.0 - chance, trials) as f64 / count;
    (low, high)
}

fn fewest_usual_hits(chance: f64, trials: u64) -> u64 {
    let Ok(binomial) = Binomial::new(chance, trials) else { return 0 };
    let mean = trials as f64 * chance;
    let deviation = (mean * (1.0 - chance)).sqrt();
    // Fewer hits than this are too unlikely to add anything.
    let mut hits = (mean - 5.0 * deviation - 5.0).max(0.0) as u64;
    let mut chance_of_so_few = binomial.pmf(hits);
    while chance_of_so_few <= EACH_SIDE && hits < trials {
        hits += 1;
        chance_of_so_few += binomial.pmf(hits);
    }
    hits
}
