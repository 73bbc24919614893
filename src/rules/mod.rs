//! Both games as pure state machines.
//!
//! A game holds no generator. It says what it [needs](Game::need), is handed that as an
//! [`Input`], and answers with [`Event`]s.
//!
//! ```
//! use namerace::rules::{BoardSize, Game, Input, Need, Rules, Side};
//!
//! let mut game = Game::race(BoardSize::new(1)?, Rules::Classic)?;
//! for _round in 0..2 {
//!     assert_eq!(game.need(), Need::Coin);
//!     game.step(Input::Coin(Side::First), |_| {})?;
//!     assert_eq!(game.need(), Need::Die(1));
//!     game.step(Input::Die(1), |event| println!("{event:?}"))?;
//! }
//! assert_eq!(game.points()[Side::First], 10);
//! assert_eq!(game.winner(), Some(Side::First));
//! # Ok::<(), namerace::rules::Error>(())
//! ```

mod board_size;
pub(crate) mod diceicles;
mod error;
mod event;
pub(crate) mod race;
mod side;
mod throw;

pub use board_size::BoardSize;
use diceicles::Diceicles;
pub use error::Error;
pub use event::{Choice, Event, Found, Input, Need};
use race::Race;
pub use side::{BySide, Side};
pub use throw::Throw;

/// Which rules a game is played under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Pure luck.
    #[default]
    Classic,
    /// One kind of decision: erasers in The Name Race, thin ice in DICEICLES.
    Tactics,
}

/// A position in either game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game(pub(crate) State);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Race(Race),
    Diceicles(Diceicles),
}

impl Game {
    /// A new game of The Name Race.
    ///
    /// # Errors
    /// [`Error::TacticsSize`] for Tactics on fewer than 2 or more than 20 spots.
    pub fn race(size: BoardSize, rules: Rules) -> Result<Self, Error> {
        Race::new(size, rules).map(Self::from)
    }

    /// A new game of DICEICLES.
    pub fn diceicles(rules: Rules) -> Self {
        Diceicles::new(rules).into()
    }

    /// What the game is waiting for.
    #[inline]
    pub fn need(&self) -> Need {
        match &self.0 {
            State::Race(race) => race.need(),
            State::Diceicles(dice) => dice.need(),
        }
    }

    /// Hands the game one input, and calls `report` with each thing that follows from it.
    ///
    /// # Errors
    /// [`Error::Unexpected`] if the game is not waiting for that input. It is then unchanged.
    #[inline]
    pub fn step(&mut self, input: Input, report: impl FnMut(Event)) -> Result<(), Error> {
        match &mut self.0 {
            State::Race(race) => race.step(input, report),
            State::Diceicles(dice) => dice.step(input, report),
        }
    }

    /// Each side's points. A game won in Sudden Death includes the deciding die.
    pub fn points(&self) -> BySide<u16> {
        match &self.0 {
            State::Race(race) => race.points(),
            State::Diceicles(dice) => dice.final_scores(),
        }
    }

    /// Who won, once the game is over.
    pub fn winner(&self) -> Option<Side> {
        match &self.0 {
            State::Race(race) => race.winner(),
            State::Diceicles(dice) => dice.winner(),
        }
    }

    pub(crate) fn rules(&self) -> Rules {
        match &self.0 {
            State::Race(race) => race.rules(),
            State::Diceicles(dice) => dice.rules(),
        }
    }

    /// Who rolls or decides next. Nobody does while a coin is awaited.
    pub(crate) fn mover(&self) -> Option<Side> {
        match &self.0 {
            State::Race(race) => race.mover(),
            State::Diceicles(dice) => dice.mover(),
        }
    }

    /// The round that the next input belongs to, from 1. Sudden Death counts as the sixth.
    pub(crate) fn round(&self) -> u16 {
        match &self.0 {
            State::Race(race) => race.round() + u16::from(race.between_rounds()),
            State::Diceicles(dice) => u16::from(dice.round()),
        }
    }

    /// The two choices at any decision of this game: the bold one, then the safe one.
    pub(crate) fn choices(&self) -> [Choice; 2] {
        match self.0 {
            State::Race(_) => [Choice::Erase, Choice::Pass],
            State::Diceicles(_) => [Choice::Throw, Choice::Bank],
        }
    }

    /// Whether a decision is awaited, or follows the next die whatever it shows, as after a double
    /// on thin ice. The odds assume the better choice, so from here on they would give it away.
    pub(crate) fn is_bound_for_decision(&self) -> bool {
        let decides = |game: &Self| matches!(game.need(), Need::Decision(_));
        match self.need() {
            Need::Die(sides) => (1..=sides).all(|face| decides(&self.after(Input::Die(face)))),
            _ => decides(self),
        }
    }

    /// The position that an input leads to, or this one if the input does not apply.
    pub(crate) fn after(&self, input: Input) -> Self {
        let mut next = self.clone();
        let _unchanged = next.step(input, |_| {});
        next
    }
}

impl From<Race> for Game {
    fn from(race: Race) -> Self {
        Self(State::Race(race))
    }
}

impl From<Diceicles> for Game {
    fn from(dice: Diceicles) -> Self {
        Self(State::Diceicles(dice))
    }
}
