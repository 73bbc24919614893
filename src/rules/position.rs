//! What every game's state machine provides.

use super::{BySide, Error, Event, Input, Need, Rules, Side};

/// How big a break in play a position is at. All code that paces a game goes by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Break {
    /// The next step belongs with the last, as a die does with its coin.
    None,
    /// The same player has more to do.
    Step,
    Turn,
    Round,
}

/// A position in one game. [`Game`](super::Game) forwards to it.
pub(crate) trait Position {
    fn need(&self) -> Need;

    /// Applies one input. An input that is not awaited is refused, and changes nothing.
    fn step(&mut self, input: Input, report: impl FnMut(Event)) -> Result<(), Error>;

    /// The inputs that may be chosen. This method is only called at a decision.
    fn choices(&self) -> Vec<Input>;

    fn points(&self) -> BySide<u16>;

    fn winner(&self) -> Option<Side>;

    fn rules(&self) -> Rules;

    fn mover(&self) -> Option<Side>;

    /// The round that the next input belongs to, from 1.
    fn coming_round(&self) -> u16;

    fn at_break(&self) -> Break;

    fn board(&self) -> &[Option<Side>] {
        &[]
    }
}
