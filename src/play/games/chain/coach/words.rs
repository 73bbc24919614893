//! An explanation in sentences.

use super::{
    Explanation, Route,
    claim::{Claim, Ways},
};
use crate::{
    play::{
        GameKind, Names,
        narrate::{self, count},
    },
    rules::{Side, hex::Spot},
};

/// A longer list of spots could not be followed by ear.
const MOST_READ_OUT: usize = 8;

impl Explanation {
    /// The sentence that says why. The mover is only ever its object, so can be called "you".
    pub(crate) fn sentence(&self, names: Names<'_>) -> String {
        let Self { best, other, mover, .. } = *self;
        let rival = mover.other();
        let you = names[mover];
        let them = names[rival];
        let good = best.spot.column + 1;
        let bad = other.spot.column + 1;
        match self.claim {
            Claim::Equal => format!("Every spot in row {} is worth the same.", best.spot.row + 1),
            Claim::Wins => format!("Spot {good} finishes the chain, and spot {bad} does not."),
            Claim::Shorter => format!(
                "Spot {good} leaves {you} {} from a chain; spot {bad} leaves {you} {} away.",
                count(best.need[mover], "spot"),
                other.need[mover],
            ),
            Claim::Blocks => format!(
                "Spot {good} blocks {them}, who then needs {} instead of {}.",
                count(best.need[rival], "spot"),
                other.need[rival],
            ),
            Claim::Ways(ways) if ways.side == mover => format!(
                "Spot {good} gives {you} {}; spot {bad} gives only {}.",
                ways.in_words(),
                ways.after_other,
            ),
            Claim::Ways(ways) => format!(
                "Spot {good} cuts {them} down to {}; spot {bad} leaves {}.",
                ways.in_words(),
                ways.after_other,
            ),
            Claim::Dead => {
                format!("Spot {bad} can never matter to either chain, and spot {good} can.")
            }
            Claim::NearlyEqual => format!("Spots {good} and {bad} are nearly equal."),
            // A spot's swing is half the chance that it decides a board that a coin has filled.
            Claim::DecidesMore => format!(
                "Spot {good} decides {:.0}% of boards filled by a coin; spot {bad} only {:.0}%.",
                200.0 * best.swing,
                200.0 * other.swing,
            ),
        }
    }

    /// The [`sentence`](Self::sentence), to follow one that has just named the best spot.
    pub(crate) fn why(&self, names: Names<'_>) -> String {
        let sentence = self.sentence(names);
        match sentence.strip_prefix(&format!("Spot {} ", self.best.spot.column + 1)) {
            Some(rest) => format!("It {rest}"),
            None => sentence,
        }
    }

    /// Which spot is best, and then why.
    pub(crate) fn advice(&self, names: Names<'_>) -> String {
        if self.claim == Claim::Equal {
            return self.sentence(names);
        }
        format!("Spot {} is best. {}", self.best.spot.column + 1, self.why(names))
    }

    /// What the other spot gives away, as a sentence.
    pub(crate) fn figures(&self) -> String {
        let other = self.other.spot.column + 1;
        let cost = narrate::given_away(self.best.swing - self.other.swing, GameKind::Chain);
        format!("Spot {other} {cost}.")
    }

    /// The side whose empty spots the board marks, and what they are.
    pub(crate) fn marks(&self) -> Option<(Side, &'static str)> {
        let route = self.route.as_ref().filter(|_| self.claim != Claim::Wins)?;
        let words = match (route.side == self.mover, route.alternatives.is_empty()) {
            (true, true) => "the way",
            (true, false) => "the ways",
            (false, true) => "the way it cuts",
            (false, false) => "the ways before it",
        };
        Some((route.side, words))
    }

    /// The route in words, for someone who cannot see it drawn.
    pub(crate) fn route_in_words(&self, names: Names<'_>) -> Option<String> {
        let Route { side, spots, alternatives } = self.route.as_ref()?;
        let verb = if *side == self.mover { "makes" } else { "cuts" };
        let best = self.best.spot.column + 1;
        let route =
            format!("Spot {best} {verb} this route for {}: {}.", names[*side], places(spots));
        Some(match alternatives.len() {
            1..=MOST_READ_OUT => format!("{route} The other ways take {}.", places(alternatives)),
            _ => route,
        })
    }
}

impl Ways {
    /// The ways after the best spot, such as "4 ways to finish in 2 spots".
    fn in_words(self) -> String {
        let limit = if self.has_shorter { "up to " } else { "" };
        format!(
            "{} to finish in {limit}{}",
            count(self.after_best, "way"),
            count(self.length, "spot")
        )
    }
}

fn places(spots: &[Spot]) -> String {
    let place = |spot: &Spot| format!("row {} spot {}", spot.row + 1, spot.column + 1);
    spots.iter().map(place).collect::<Vec<_>>().join(", ")
}

/// The names for a sentence that speaks to the mover.
pub(crate) fn to_mover(mut names: Names<'_>, mover: Side) -> Names<'_> {
    names[mover] = "you";
    names
}
