//! The impure shell around `update` and `view`: one driver for any terminal, and the local one.

mod backend;
mod display;
mod driver;
mod input;
mod local;
pub(crate) mod pacing;
mod signals;
mod terminal;
mod wake;
mod worker;

pub(crate) use local::run;

#[cfg(test)]
mod tests;
