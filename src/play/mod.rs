//! A game in progress, and what can be said about one. Both front ends use this layer.

mod activity;
mod batches;
mod chance;
mod computer;
pub(crate) mod fairness;
pub(crate) mod games;
mod history;
mod keyword;
pub(crate) mod lab;
mod level;
mod likeness;
mod name;
pub(crate) mod narrate;
mod reader;
mod session;
mod setup;
pub(crate) mod simulate;
pub(crate) mod skill;
pub(crate) mod statistics;
mod story;
pub(crate) mod tally;
pub(crate) mod tournament;

pub(crate) use activity::Activity;
pub(crate) use chance::{Chance, Seed};
pub(crate) use games::{GameKind, Measure, Playable, RuleSet};
pub(crate) use history::History;
pub(crate) use keyword::{Keyword, cycle, keywords};
pub(crate) use level::Level;
pub(crate) use name::{COMPUTER, NameError, Names, PlayerName, REMOVED, Renames};
pub(crate) use reader::Reader;
pub(crate) use session::{Finish, Record, Session};
pub(crate) use setup::{Draft, Seat, Setup, Variant};
pub(crate) use story::{Decision, Story};

#[cfg(test)]
pub(crate) mod testing;
