//! The host's commands, and their help.

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum, error::ErrorKind};

use crate::{
    data::{GameId, check_workbook_name},
    play::{
        GameKind, Keyword, Measure,
        lab::{Experiment, words},
        narrate,
    },
    rules::{BoardSize, chain::Rounds},
    service::typed_path,
};

/// The host's commands
#[derive(Debug, Parser)]
#[command(name = "host", no_binary_name = true, disable_help_flag = true, term_width = 80)]
#[command(help_template = "{subcommands}")]
pub(super) enum Order {
    /// Start a tournament. `help tournament` says more
    Tournament(TournamentOrder),
    /// Start an experiment, or with no more words show how it stands. `help lab` lists them
    #[command(after_help = experiments())]
    Lab {
        #[arg(value_name = "EXPERIMENT [PARAMETERS]")]
        experiment: Option<Experiment>,
    },
    /// Pick the outcomes that the lab's graph follows, such as 0 1 2, or 6 to 12
    Event { outcomes: String },
    /// Let each pupil have 1,000 trials in place of 100
    More,
    /// Show everyone the experiment's exact answer
    Reveal,
    /// Stop every guest and every clock
    Pause,
    /// Let them go on
    Resume,
    /// End the experiment, or end the tournament early
    End,
    /// Show how the tournament stands
    Standings,
    /// List the games that are being played
    Games,
    /// Put a game on the host's screen, and read out its position
    Watch { number: GameId },
    /// List who is here
    Who,
    /// List every player, here or not
    Register,
    /// Let in only those who have had a seat in this lesson
    Lock,
    /// Undo a lock
    Unlock,
    /// Say whether a name that is not on the list waits for the host: on or off
    Approval { state: Switch },
    /// Let a waiting device have a name
    Approve { name: String },
    /// Refuse a waiting device its name
    Refuse { name: String },
    /// Rename a player: rename OLD to NEW
    Rename {
        #[arg(value_name = "OLD to NEW")]
        names: String,
    },
    /// Give a name back to its owner, without its password
    Release { name: String },
    /// Keep a guest out for the rest of the lesson
    Remove { name: String },
    /// Let a removed guest back
    Allow { name: String },
    /// Begin the experiment again. With a name, clear that player's password
    Reset { name: Option<String> },
    /// End the lesson and save its workbook, perhaps as FILE.xlsx. The server goes on
    Finish {
        #[arg(value_parser = workbook_file)]
        file: Option<PathBuf>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Switch {
    On,
    Off,
}

#[derive(Debug, Args)]
pub(super) struct TournamentOrder {
    /// race, diceicles or chain
    #[arg(value_parser = GameKind::parse)]
    pub(super) game: GameKind,
    /// Perhaps classic or tactics, and then how long new games are paired for
    #[arg(required = true, value_name = "[RULES] MINUTES")]
    pub(super) rules_and_minutes: Vec<String>,
    /// The rows of Name Chain's board
    #[arg(long, value_name = "N", value_parser = Measure::parse_side, conflicts_with = "spots")]
    pub(super) side: Option<BoardSize>,
    /// The spots of The Name Race's board
    #[arg(long, value_name = "N")]
    pub(super) spots: Option<BoardSize>,
    /// The rounds of Name Chain: 1 or 3
    #[arg(long, value_name = "N", value_parser = Rounds::parse)]
    pub(super) rounds: Option<Rounds>,
    /// Play out any games that are unfinished soon after the time is up
    #[arg(long)]
    pub(super) hard_stop: bool,
}

fn experiments() -> String {
    words::list_of_experiments().join("\n")
}

fn workbook_file(text: &str) -> Result<PathBuf, &'static str> {
    let file = typed_path(text);
    check_workbook_name(&file).map(|()| file)
}

/// What a line comes to if it is not an order.
pub(super) enum NoOrder {
    Help(String),
    /// What is wrong, in one line.
    Mistake(String),
}

impl Order {
    pub(super) fn read(line: &str) -> Result<Self, NoOrder> {
        let words = match narrate::first_word(line) {
            ("tournament" | "help", _) | (_, "") => line.split_whitespace().collect(),
            // A name is the whole rest of the line, whatever spaces or dashes it has.
            (command, rest) => vec![command, "--", rest],
        };
        Self::try_parse_from(words).map_err(|error| {
            let text = error.to_string();
            if error.kind() == ErrorKind::DisplayHelp {
                return NoOrder::Help(text);
            }
            let first_paragraph = text.lines().take_while(|line| !line.is_empty());
            let reason = first_paragraph.map(str::trim).collect::<Vec<_>>().join(" ");
            let reason = reason.trim_start_matches("error: ");
            NoOrder::Mistake(format!("{reason}. Nothing was done, and help lists the commands"))
        })
    }
}
