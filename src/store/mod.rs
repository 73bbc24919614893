//! Everything that touches a file: settings, the database, and CSV.

mod account;
mod atomic;
mod backup;
mod columns;
mod connect;
mod daily;
mod database;
mod date;
mod enrol;
mod error;
mod export;
mod games;
mod guests;
pub(crate) mod import;
mod leaderboard_csv;
mod paged;
mod password;
mod paths;
mod players;
mod roster;
mod schema;
mod scores;
mod served;
mod settings;
mod settings_file;
mod statistics;
mod text;
mod watch;

pub(crate) use account::{Account, PlayerId};
pub(crate) use database::Store;
pub(crate) use error::Error;
pub(crate) use export::{Sheet, for_excel};
pub(crate) use games::{GameId, Place, SavedGame, Stored, Summary};
pub(crate) use paged::Paged;
pub(crate) use password::{Password, PasswordHash};
pub(crate) use paths::Paths;
pub(crate) use players::Player;
pub(crate) use scores::{Ranked, Score, ScoreId, Standing};
pub(crate) use served::Served;
pub(crate) use settings::{Setting, Settings, Speed, Symbols, ThemeName};
pub(crate) use settings_file::SettingsFile;

#[cfg(test)]
mod tests;
