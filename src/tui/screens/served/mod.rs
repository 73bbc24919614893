//! The screens of a server: a guest's, and the host's.

pub(crate) mod host;
pub(crate) mod join;
mod live_game;
pub(crate) mod lobby;
pub(crate) mod password;
mod standings;
mod title;
