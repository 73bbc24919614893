//! Plain mode: the same games in scrolling lines, over any reader and writer.

mod answers;
mod coach;
mod commentary;
mod console;
mod csv_copy;
mod failure;
mod game;
mod joining;
mod lab;
mod lobby;
mod menu;
mod records;
mod report;
mod sign_in;
mod start;
mod terms;

pub(crate) use coach::{daily, lessons, puzzles};
pub(crate) use console::Console;
pub(crate) use failure::Failure;
pub(crate) use lab::alone as lab;
pub(crate) use lobby::{lobby, visit};
pub(crate) use menu::menu;
pub(crate) use sign_in::{sign_in, unlisted};
pub(crate) use start::{play, replay, resume};

#[cfg(test)]
mod tests;
