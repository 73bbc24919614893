//! Plain data that the store keeps and the front ends show. Nothing here does any I/O.

mod classes;
mod date;
mod error;
mod folder;
mod games;
mod ids;
mod lessons;
mod list_table;
mod moves;
mod paged;
mod players;
mod roster;
mod scores;
mod settings;
mod table;

pub(crate) use classes::{Class, ClassFacts, ClassName};
pub(crate) use date::Date;
pub(crate) use error::{Error, Fault};
pub(crate) use folder::{Folder, FolderEntry};
pub(crate) use games::{Stored, Summary};
pub(crate) use ids::{GameId, ScoreId, TableId};
pub(crate) use lessons::{EndedLesson, LessonNumber, LessonSummary, check_workbook_name};
pub(crate) use list_table::{ListRow, ListSource, ListTable, OpenList, Reading, Splitting};
pub(crate) use moves::Move;
pub(crate) use paged::Paged;
pub(crate) use players::{Newcomer, Password, Player};
pub(crate) use roster::Roster;
pub(crate) use scores::{Ranked, Score, Standing};
pub(crate) use settings::{Setting, Settings, Speed, Symbols, ThemeName};
pub(crate) use table::TableView;
