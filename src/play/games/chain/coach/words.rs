//! An explanation in sentences.

use super::{Explanation, Reason, Route};
use crate::{
    play::{Names, narrate::count},
    rules::{Side, hex::Spot},
};

impl Explanation {
    /// The sentence that says why. The mover is only ever its object, so can be called "you".
    pub(crate) fn sentence(&self, names: Names<'_>) -> String {
        let Self { best, other, mover, .. } = *self;
        let rival = mover.other();
        let you = names[mover];
        let them = names[rival];
        let good = best.spot.column + 1;
        let bad = other.spot.column + 1;
        match self.reason {
            Reason::Best => format!("Every spot in row {} is worth the same.", best.spot.row + 1),
            Reason::Wins => format!("Spot {good} finishes the chain, and spot {bad} does not."),
            Reason::Shorter => format!(
                "Spot {good} leaves {you} {} from a chain; spot {bad} leaves {you} {} away.",
                count(best.need[mover], "spot"),
                other.need[mover],
            ),
            Reason::Blocks => format!(
                "Spot {good} blocks {them}, who then needs {} instead of {}.",
                count(best.need[rival], "spot"),
                other.need[rival],
            ),
            Reason::MoreRoutes => format!(
                "Spot {good} gives {you} {} to finish in {}; spot {bad} gives only {}.",
                count(best.routes[mover], "way"),
                count(best.need[mover], "spot"),
                other.routes[mover],
            ),
            Reason::CutsRoutes => format!(
                "Spot {good} cuts {them} down to {} to finish in {}; spot {bad} leaves {}.",
                count(best.routes[rival], "way"),
                count(best.need[rival], "spot"),
                count(other.routes[rival], "way"),
            ),
            Reason::Dead => {
                format!("Spot {bad} can never matter to either chain, and spot {good} can.")
            }
            Reason::Other => format!(
                "No count of spots or routes shows why spot {good} beats spot {bad}; only the odds do."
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
        if self.reason == Reason::Best {
            return self.sentence(names);
        }
        format!("Spot {} is best. {}", self.best.spot.column + 1, self.why(names))
    }

    /// What the two spots are worth, as a sentence.
    pub(crate) fn figures(&self) -> String {
        let Self { best, other, .. } = self;
        let digits = if best.swing - other.swing < 0.001 { 4 } else { 1 };
        format!(
            "Spot {} adds {:.digits$}% to the chance of the round, and spot {} adds {:.digits$}%.",
            best.spot.column + 1,
            100.0 * best.swing,
            other.spot.column + 1,
            100.0 * other.swing,
        )
    }

    /// The route in words, for someone who cannot see it drawn.
    pub(crate) fn route_in_words(&self, names: Names<'_>) -> Option<String> {
        let Route { side, spots } = self.route.as_ref()?;
        let place = |spot: &Spot| format!("row {} spot {}", spot.row + 1, spot.column + 1);
        let places: Vec<String> = spots.iter().map(place).collect();
        let verb = if *side == self.mover { "makes" } else { "cuts" };
        let best = self.best.spot.column + 1;
        Some(format!("Spot {best} {verb} this route for {}: {}.", names[*side], places.join(", ")))
    }
}

/// The names for a sentence that speaks to the mover.
pub(crate) fn to_mover(mut names: Names<'_>, mover: Side) -> Names<'_> {
    names[mover] = "you";
    names
}
