//! The impure shell around `update` and `view`: one driver for any terminal, and the local one.

mod backend;
mod crowd;
mod display;
mod driver;
mod input;
mod keys;
mod local;
pub(crate) mod pacing;
mod signals;
#[cfg(unix)]
mod stop_signals;
mod terminal;
mod wake;
pub(crate) mod window;
mod worker;

pub(crate) use backend::BASIC as BASIC_COLOURS;
pub(crate) use crowd::Crowd;
pub(crate) use display::{Display, Output, TerminalDisplay};
pub(crate) use driver::{Driver, Link, Stop, Switcher};
pub(crate) use keys::KeyReader;
pub(crate) use local::{Ending, PATIENCE, run};
#[cfg(unix)]
pub(crate) use stop_signals::StopSignals;
pub(crate) use wake::{HUNG_UP, Wake};
pub(crate) use worker::GUEST_THREAD;

#[cfg(test)]
mod tests;
