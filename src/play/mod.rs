//! A game in progress, and what can be said about one. Both front ends stand on this layer.

mod chance;
mod computer;
pub(crate) mod fairness;
mod keyword;
mod name;
pub(crate) mod narrate;
mod outlook;
mod scorecard;
mod session;
mod setup;
pub(crate) mod simulate;
pub(crate) mod statistics;
mod story;

pub(crate) use chance::{Chance, Seed};
pub(crate) use computer::Level;
pub(crate) use keyword::{Keyword, cycle, keywords};
pub(crate) use name::{COMPUTER, PlayerName};
pub(crate) use outlook::outlook;
pub(crate) use scorecard::Scorecard;
pub(crate) use session::{Record, Session};
pub(crate) use setup::{GameKind, Names, Setup, Variant};
pub(crate) use story::{Decision, Story};

#[cfg(test)]
pub(crate) mod testing;
