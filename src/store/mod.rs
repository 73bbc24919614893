//! Everything that touches a file: settings, the database, and CSV.

mod atomic;
mod database;
mod date;
mod error;
mod export;
mod games;
pub(crate) mod import;
mod leaderboard_csv;
mod password;
mod paths;
mod players;
mod scores;
mod settings;
mod settings_file;
mod statistics;
mod text;

pub(crate) use database::{Database, Store};
pub(crate) use date::Date;
pub(crate) use error::Error;
pub(crate) use games::{GameId, Stored, Summary};
pub(crate) use password::Password;
pub(crate) use paths::Paths;
pub(crate) use players::{Admission, Player};
pub(crate) use scores::{Ranked, Score, ScoreId, Standing};
pub(crate) use settings::{Setting, Settings, Speed, Symbols, ThemeName};
pub(crate) use settings_file::SettingsFile;

/// Part of a long list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slice<T> {
    /// The place of the first row in the whole list.
    pub(crate) offset: usize,
    pub(crate) rows: Vec<T>,
    pub(crate) total: usize,
}

#[cfg(test)]
mod tests;
