//! Everything that touches a file: settings, classes, the database, CSV and workbooks.

mod account;
mod atomic;
mod attendance;
mod backup;
mod backup_file;
mod batch;
mod careers;
mod catch_up;
mod claim;
mod classes;
mod columns;
mod connect;
mod daily;
mod database;
mod draws;
mod enrol;
mod error;
mod experiments;
mod export;
#[cfg(target_os = "linux")]
mod folder_socket;
mod folders;
mod games;
mod guests;
pub(crate) mod import;
mod leaderboard_csv;
mod ledger;
mod lesson;
mod lesson_report;
mod lessons_done;
mod password;
mod paths;
mod players;
mod puzzles;
mod restore;
mod schema;
mod scores;
mod seats;
mod settings_file;
mod skill;
mod snapshot;
mod text;
mod tournaments;
mod watch;
mod workbook;
mod workbook_cells;
mod workbook_lab;
mod workbook_sheets;

pub(crate) use account::{Account, PlayerId};
pub(crate) use batch::{Batch, ServedGame};
pub(crate) use claim::Claim;
pub(crate) use database::{Store, lock};
pub(crate) use export::{Sheet, for_excel};
pub(crate) use folders::{Folders, dropped_file, typed_path};
pub(crate) use games::{Place, Receipt};
pub(crate) use lesson::{LONGEST_SILENCE, Lesson, LessonChanges};
pub(crate) use password::PasswordHash;
pub(crate) use paths::Paths;
pub(crate) use seats::{Device, Part, SeatId, SeatRecord, SeatState};
pub(crate) use settings_file::SettingsFile;
pub(crate) use snapshot::{Opening, Served, ServedRecord, Snapshot};
pub(crate) use watch::Revision;

#[cfg(test)]
mod tests;
