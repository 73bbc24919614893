//! A game in plain mode. One loop plays every game, whether its table is here or on a server.

mod local;
mod location;
mod outcome;
mod run;
mod served;

pub(super) use run::{play_local, play_served};
