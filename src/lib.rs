//! Three dice games for the terminal: The Name Race, DICEICLES and Name Chain.
//!
//! The library offers the games as pure state machines ([`rules`]), their exact odds ([`odds`]),
//! and the `namerace` command itself ([`run`]).
//!
//! ```
//! use namerace::{odds, rules::{BoardSize, Game, Input, Rules, Side}};
//!
//! let mut game = Game::race(BoardSize::default(), Rules::Classic)?;
//! game.step(Input::Coin(Side::First), |_| {})?;
//! game.step(Input::Die(4), |_| {})?;
//! assert!(odds::win(&game) > 0.5);
//! # Ok::<(), namerace::rules::Error>(())
//! ```

mod cli;
mod data;
pub mod odds;
mod plain;
mod play;
pub mod rules;
mod runtime;
mod serve;
mod service;
mod store;
mod tui;

pub use cli::run;
