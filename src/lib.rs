//! Two dice games for the terminal.
pub mod odds;
mod play;
pub mod rules;
mod store;
