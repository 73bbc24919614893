//! The games as pure state machines.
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
pub(crate) mod chain;
pub(crate) mod diceicles;
mod error;
mod event;
mod game;
pub(crate) mod hex;
mod position;
pub(crate) mod race;
mod side;
mod throw;

pub use board_size::BoardSize;
pub use error::Error;
pub use event::{Choice, Event, Found, Input, Need};
pub use game::Game;
pub(crate) use game::{State, on_position};
pub(crate) use position::{Break, Position};
pub use side::{BySide, Side};
pub use throw::Throw;

/// Which rules a game is played under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Rules of pure luck. Name Chain is the exception: it has decisions, and no other rules.
    #[default]
    Classic,
    /// Rules that add one kind of decision: erasers in The Name Race, thin ice in DICEICLES.
    Tactics,
}
