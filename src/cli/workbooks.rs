//! `workbooks`.

use std::path::PathBuf;

use clap::Subcommand;
use jiff::Timestamp;
use serde_json::json;

use super::{args::Json, output};
use crate::{
    data::{LessonNumber, LessonSummary},
    plain::Failure,
    store::Store,
};

#[derive(Debug, Subcommand)]
pub(super) enum WorkbooksCommand {
    /// Save a lesson's .xlsx workbook again
    Save {
        /// The lesson's number, from `workbooks` [default: the last that anyone came to]
        lesson: Option<LessonNumber>,
        /// Where to [default: the folder `workbooks` beside the database]
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

pub(super) fn list(store: &Store, format: &Json) -> Result<(), Failure> {
    let lessons = store.lessons(Timestamp::now())?;
    if format.json {
        let entry = |lesson: &LessonSummary| {
            json!({
                "lesson": lesson.number,
                "date": lesson.began.date().to_string(),
                "present": lesson.present,
                "listed": lesson.listed,
                "games": lesson.games,
                "finished": lesson.is_over,
            })
        };
        return output::json(&lessons.iter().map(entry).collect::<Vec<_>>());
    }
    let rows = lessons.iter().map(LessonSummary::cells);
    output::table(
        LessonSummary::HEADINGS,
        rows,
        "No lessons yet. A class has its own, which --class NAME lists.",
    )
}

pub(super) fn save(store: &Store, command: WorkbooksCommand) -> Result<(), Failure> {
    let WorkbooksCommand::Save { lesson, output } = command;
    let file = store.save_workbook(lesson, output.as_deref(), Timestamp::now())?;
    output::line(format_args!("Saved {}", file.display()))
}
