//! A position in any game.

use super::{
    BoardSize, Break, BySide, Error, Event, Input, Need, Position, Rules, Side,
    chain::{Chain, Rounds},
    diceicles::Diceicles,
    hex::Board,
    race::Race,
};

/// A position in any of the games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game(pub(crate) State);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Race(Race),
    Diceicles(Diceicles),
    Chain(Chain),
}

/// Evaluates an expression on the position inside a [`State`], whichever game that is. Each layer
/// has a trait for what it needs of a game, and calls it through this macro, so that the games are
/// listed only here.
macro_rules! on_position {
    ($state:expr, $position:ident => $body:expr) => {
        match $state {
            $crate::rules::State::Race($position) => $body,
            $crate::rules::State::Diceicles($position) => $body,
            $crate::rules::State::Chain($position) => $body,
        }
    };
}
pub(crate) use on_position;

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

    /// A new game of Name Chain, on `side` rows of `side` spots.
    ///
    /// # Errors
    /// [`Error::ChainSide`] outside 4 to 8.
    pub fn chain(side: u8) -> Result<Self, Error> {
        Ok(Chain::at(Board::new(side)?, BySide::default(), Rounds::Three).into())
    }

    /// What the game is waiting for.
    #[inline]
    pub fn need(&self) -> Need {
        on_position!(&self.0, position => position.need())
    }

    /// Hands the game one input, and calls `report` with each thing that follows from it.
    ///
    /// # Errors
    /// [`Error::Unexpected`] if the game is not waiting for that input. It is then unchanged.
    #[inline]
    pub fn step(&mut self, input: Input, report: impl FnMut(Event)) -> Result<(), Error> {
        on_position!(&mut self.0, position => position.step(input, report))
    }

    /// Every input that meets the present [need](Self::need): the coin's sides, the die's faces or
    /// the choices. Giving up, which is allowed until the game is over, is not among them.
    pub fn legal_inputs(&self) -> Vec<Input> {
        match self.need() {
            Need::Coin => Side::BOTH.map(Input::Coin).to_vec(),
            Need::Die(sides) => (1..=sides).map(Input::Die).collect(),
            Need::Decision(_) => on_position!(&self.0, position => position.choices()),
            Need::Nothing => Vec::new(),
        }
    }

    /// Who rolls or decides next. Nobody does while a coin is awaited, or once the game is over.
    pub fn mover(&self) -> Option<Side> {
        on_position!(&self.0, position => position.mover())
    }

    /// Whose name is in each spot, in reading order. DICEICLES has no spots.
    ///
    /// A round's last board stays until the next coin.
    pub fn board(&self) -> &[Option<Side>] {
        on_position!(&self.0, position => position.board())
    }

    /// Each side's points. A game won in Sudden Death includes the deciding die.
    pub fn points(&self) -> BySide<u16> {
        on_position!(&self.0, position => position.points())
    }

    /// Who won, once the game is over.
    pub fn winner(&self) -> Option<Side> {
        on_position!(&self.0, position => position.winner())
    }

    /// The position in its own game's terms.
    pub(crate) const fn state(&self) -> &State {
        &self.0
    }

    pub(crate) const fn as_chain(&self) -> Option<&Chain> {
        match &self.0 {
            State::Chain(chain) => Some(chain),
            State::Race(_) | State::Diceicles(_) => None,
        }
    }

    pub(crate) fn rules(&self) -> Rules {
        on_position!(&self.0, position => position.rules())
    }

    /// The round that the next input belongs to, from 1.
    pub(crate) fn round(&self) -> u16 {
        on_position!(&self.0, position => position.coming_round())
    }

    pub(crate) fn at_break(&self) -> Break {
        on_position!(&self.0, position => position.at_break())
    }

    /// Whether a decision is awaited, or follows the next die whatever it shows, as after a double
    /// on thin ice. The odds assume the best choice, so showing them now would give it away.
    pub(crate) fn is_bound_for_decision(&self) -> bool {
        // In Name Chain a die usually brings a decision, and so counts as bound for one.
        if self.as_chain().is_some() && matches!(self.need(), Need::Die(_)) {
            return true;
        }
        let decides = |game: &Self| matches!(game.need(), Need::Decision(_));
        match self.need() {
            Need::Die(sides) => (1..=sides).all(|face| decides(&self.after(Input::Die(face)))),
            _ => decides(self),
        }
    }

    /// The position that an input leads to, or this one if the input does not apply.
    pub(crate) fn after(&self, input: Input) -> Self {
        let mut next = self.clone();
        // A refused input leaves the position unchanged.
        let _ = next.step(input, |_| {});
        next
    }
}

impl From<Race> for Game {
    fn from(race: Race) -> Self {
        Self(State::Race(race))
    }
}

impl From<Chain> for Game {
    fn from(chain: Chain) -> Self {
        Self(State::Chain(chain))
    }
}

impl From<Diceicles> for Game {
    fn from(dice: Diceicles) -> Self {
        Self(State::Diceicles(dice))
    }
}
