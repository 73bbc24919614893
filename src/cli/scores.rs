//! `scores`.

use std::path::PathBuf;

use clap::Subcommand;
use serde::Serialize;

use super::{
    args::Json,
    import::{Import, Unstored, nothing_imported},
    output::{self, CsvFlags},
};
use crate::{
    data::{Ranked, Score},
    plain::Failure,
    play::{Keyword, narrate},
    rules::Rules,
    store::{Store, import},
};

#[derive(Debug, Subcommand)]
pub(super) enum ScoresCommand {
    /// Write both boards as CSV
    Export {
        /// Where to [default: standard output]
        #[arg(conflicts_with = "output")]
        file: Option<PathBuf>,
        #[command(flatten)]
        csv_flags: CsvFlags,
    },
    /// Add the scores in a file, except those already stored
    Import(Import),
}

pub(super) fn list(
    store: &Store,
    rules: Rules,
    top: Option<usize>,
    format: &Json,
) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct Entry<'a> {
        name: &'a str,
        score: u32,
        sudden_death: u8,
        rules: &'a str,
        level: Option<&'a str>,
        date: Option<String>,
    }

    let board = store.scores(rules, "", 0, top.unwrap_or(usize::MAX))?.rows;
    for warning in store.refresh_csv() {
        output::warn(warning);
    }
    if format.json {
        let entries = board.iter().map(|Ranked { score, .. }| Entry {
            name: score.name.as_str(),
            score: score.points(),
            sudden_death: score.sudden_death,
            rules: score.rules.word(),
            level: score.level.map(Keyword::word),
            date: score.date.map(|date| date.to_string()),
        });
        return output::json(&entries.collect::<Vec<_>>());
    }
    let row = |Ranked { rank, score, day, .. }: &Ranked| {
        [
            rank.to_string(),
            score.name.to_string(),
            narrate::score(score.total, score.sudden_death),
            day.map(|day| day.to_string()).unwrap_or_default(),
            score.level.map_or("", Keyword::word).to_owned(),
        ]
    };
    let level = if rules == Rules::Tactics { "Level" } else { "" };
    let empty = if top == Some(0) { "--top 0 shows no scores." } else { "No scores yet." };
    output::table(["Rank", "Name", "Score", "Date", level], board.iter().map(row), empty)
}

pub(super) fn transfer(store: &Store, command: ScoresCommand) -> Result<(), Failure> {
    match command {
        ScoresCommand::Export { file, mut csv_flags } => {
            csv_flags.output = csv_flags.output.or(file);
            output::csv(store, store.export()?, &csv_flags)
        }
        ScoresCommand::Import(request) => {
            let file =
                import::scores(&request.file, &request.options()).map_err(nothing_imported)?;
            Unstored { request: &request, file: &file, noun: "score", describe }.store(|dry_run| {
                let added =
                    store.import_scores(&file.records, dry_run).map_err(|error| vec![error])?;
                if !dry_run {
                    store.refresh_csv().into_iter().for_each(output::warn);
                }
                Ok(added)
            })
        }
    }
}

fn describe(score: &Score) -> String {
    let date = score.date.map(|date| format!(", {date}")).unwrap_or_default();
    format!("{}: {}{date}", score.name, score.points())
}
