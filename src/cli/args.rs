//! The command line. Help, completions and the man page all come from here.

use std::{path::PathBuf, str::FromStr};

use clap::{
    Args, Parser, Subcommand,
    builder::{ArgPredicate, PossibleValuesParser, TypedValueParser},
};

use super::output::{self, CsvFlags};
use crate::{
    data::GameId,
    plain::Failure,
    play::{GameKind, Keyword, Level, Measure, PlayerName, games::chain::daily, narrate},
    rules::{BoardSize, BySide, Rules, chain::Rounds, hex::Board},
    service::Calendar,
};

const FOOTER: &str = "\
With no command, the full-screen app opens at its menu. Press ? on any screen for its keys.

Files are kept in the platform's config and data folders, or all in $NAMERACE_HOME.
Exit status: 0 done, 1 failed, 2 wrong usage or no terminal, 128 + n after signal n.";

/// Three dice games for the terminal: The Name Race, DICEICLES and Name Chain
#[derive(Debug, Parser)]
#[command(name = "namerace", version, after_help = FOOTER, max_term_width = 100)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    /// Use scrolling lines and a numbered menu, as for a screen reader
    #[arg(long)]
    pub(super) plain: bool,
    /// Use this class's players, games and scores
    #[arg(long, value_name = "NAME", global = true, allow_hyphen_values = true)]
    pub(super) class: Option<String>,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Start a game without the menu
    Play(Play),
    /// Go on with an unfinished game
    Resume {
        /// The game's id, from `games` [default: the one played last]
        id: Option<GameId>,
        #[command(flatten)]
        mode: Mode,
    },
    /// Five Name Chain puzzles, the same for everyone each day
    Daily {
        /// Who plays [default: whoever played last]
        #[arg(long, value_name = "NAME")]
        player: Option<String>,
        /// An earlier day's puzzles, which do not count towards a streak
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = past_day)]
        date: Option<jiff::civil::Date>,
        #[command(flatten)]
        mode: Mode,
    },
    /// A run of Name Chain puzzles that get harder, until the first miss
    Puzzles {
        /// Who plays [default: whoever played last]
        #[arg(long, value_name = "NAME")]
        player: Option<String>,
        #[command(flatten)]
        mode: Mode,
    },
    /// Learn Name Chain in six short lessons
    Lessons(Mode),
    /// Roll coins and dice by the thousand, and set them beside the exact answer
    Lab(super::lab::Lab),
    /// Say why the best spot of a row in Name Chain beats another
    Explain(super::explain::Explain),
    /// List the stored games, newest first
    Games(Format),
    /// Show each player's record
    Stats {
        /// Only this player's
        name: Option<String>,
        #[command(flatten)]
        format: Format,
    },
    /// Show a finished game again
    Replay {
        /// The game's id, from `games`
        id: GameId,
        #[command(flatten)]
        mode: Mode,
    },
    /// Let others play over SSH or in a browser, with a lobby and tournaments
    Serve(super::serve_flags::Serve),
    /// Give a command to the server that is running on this machine
    #[cfg(target_os = "linux")]
    Host {
        /// Such as: help, register, lock, remove NAME, finish, or tournament chain 10 --rounds 1 --hard-stop
        #[arg(required = true, value_name = "WORDS", trailing_var_arg = true)]
        command: Vec<String>,
    },
    /// List a server's tournaments, or show one's standings
    Tournaments {
        /// The tournament's id
        id: Option<i64>,
        #[command(flatten)]
        format: Format,
    },
    /// List a server's lessons, or save one's workbook again
    Workbooks {
        #[command(flatten)]
        format: Json,
        #[command(subcommand)]
        save: Option<super::workbooks::WorkbooksCommand>,
    },
    /// List or change the classes, each of which has its own players, games and scores
    Classes {
        #[command(flatten)]
        format: Json,
        #[command(subcommand)]
        change: Option<super::classes::ClassesCommand>,
    },
    /// List or change the players
    Players {
        #[command(flatten)]
        format: Json,
        #[command(subcommand)]
        change: Option<super::players::PlayersCommand>,
    },
    /// Show, export or import the DICEICLES leaderboard
    Scores {
        /// Show only the best N
        #[arg(long, value_name = "N")]
        top: Option<usize>,
        /// Which rules [default: classic]
        #[arg(long, value_parser = keyword::<Rules>(), ignore_case = true)]
        rules: Option<Rules>,
        #[command(flatten)]
        format: Json,
        #[command(subcommand)]
        transfer: Option<super::scores::ScoresCommand>,
    },
    /// Copy the players, games and scores of every class to a file, even while others play
    Backup {
        /// Where to. An earlier backup there is replaced
        file: PathBuf,
    },
    /// Go back to a backup. What it replaces is kept beside the database
    Restore {
        /// A file that `backup` wrote, or a copy of namerace.db
        file: PathBuf,
    },
    /// Solve a position exactly
    #[command(subcommand)]
    Odds(Odds),
    /// Play the computer against itself, many times
    Simulate(Simulate),
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page, or write a page for every command into a folder
    Man {
        /// Where to write the pages
        folder: Option<PathBuf>,
    },
}

#[derive(Debug, Args)]
pub(super) struct Mode {
    /// Scrolling lines instead of the full screen, for screen readers and scripts
    #[arg(long)]
    pub(super) plain: bool,
}

#[derive(Debug, Args)]
pub(super) struct Json {
    /// Print JSON
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(Debug, Args)]
pub(super) struct Format {
    /// Print JSON
    #[arg(long, conflicts_with_all = ["csv", "excel", "output"])]
    pub(super) json: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long, default_value_if("excel", "true", "true"))]
    #[arg(default_value_if("output", ArgPredicate::IsPresent, "true"))]
    pub(super) csv: bool,
    #[command(flatten)]
    pub(super) csv_flags: CsvFlags,
}

#[derive(Debug, Args)]
pub(super) struct RulesFlag {
    /// Which rules
    #[arg(long, value_parser = keyword::<Rules>(), ignore_case = true, default_value = "classic")]
    pub(super) rules: Rules,
}

#[derive(Debug, Args)]
pub(super) struct SpotsFlag {
    /// The Name Race's board: 1 to 200 spots, or 2 to 20 under Tactics
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub(super) spots: Option<BoardSize>,
}

#[derive(Debug, Args)]
pub(super) struct SideFlag {
    /// Name Chain's board: 4 to 8 rows
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = Measure::parse_side)]
    pub(super) side: Option<BoardSize>,
}

#[derive(Debug, Args)]
pub(super) struct RoundsFlag {
    /// The most rounds in a game of Name Chain
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = keyword::<Rounds>())]
    pub(super) rounds: Option<Rounds>,
}

impl RoundsFlag {
    /// Returns the flag's value, and warns if this game does not use it.
    pub(super) fn for_game(&self, game: GameKind) -> Option<Rounds> {
        let is_ignored = self.rounds.is_some() && !game.has_one_round();
        output::ignored(is_ignored, "--rounds", "in Name Chain");
        self.rounds
    }
}

#[derive(Debug, Args)]
pub(super) struct SizeFlags {
    #[command(flatten)]
    spots: SpotsFlag,
    #[command(flatten)]
    side: SideFlag,
}

impl SizeFlags {
    const fn given(&self) -> [(Measure, Option<BoardSize>); 2] {
        [(Measure::Spots, self.spots.spots), (Measure::Side, self.side.side)]
    }

    /// Returns the size from the flag that this game uses, if that flag was given.
    pub(super) fn of(&self, game: GameKind) -> Option<BoardSize> {
        let wanted = game.facts().measure?;
        let (_, size) = self.given().into_iter().find(|&(measure, _)| measure == wanted)?;
        size
    }

    /// Like [`of`](Self::of), but also warns of a size flag that this game does not use.
    pub(super) fn for_game(&self, game: GameKind) -> Option<BoardSize> {
        for (measure, size) in self.given() {
            let uses_flag = |game: GameKind| game.facts().measure == Some(measure);
            let users = GameKind::ALL.iter().filter(|&&game| uses_flag(game));
            let users = narrate::either(users.map(|game| game.word()));
            let is_ignored = size.is_some() && !uses_flag(game);
            output::ignored(is_ignored, measure.flag(), &format!("in {users}"));
        }
        self.of(game)
    }
}

#[derive(Debug, Args)]
pub(super) struct GameFlags {
    /// Which game
    #[arg(value_parser = keyword::<GameKind>(), ignore_case = true)]
    pub(super) game: GameKind,
    #[command(flatten)]
    pub(super) board: SizeFlags,
    #[command(flatten)]
    pub(super) length: RoundsFlag,
    /// Which rules [default: from the settings]
    #[arg(long, value_parser = keyword::<Rules>(), ignore_case = true)]
    pub(super) rules: Option<Rules>,
    /// How well the computer plays, under Tactics or in Name Chain [default: from the settings]
    #[arg(long, value_parser = keyword::<Level>(), ignore_case = true)]
    pub(super) level: Option<Level>,
}

#[derive(Debug, Args)]
pub(super) struct Play {
    #[command(flatten)]
    pub(super) flags: GameFlags,
    /// Who plays: once to face the computer, twice to face each other
    #[arg(long = "player", value_name = "NAME")]
    pub(super) players: Vec<String>,
    /// Fix the coins and dice. Such a game stays off the leaderboard
    #[arg(long, value_name = "U64", allow_negative_numbers = true)]
    pub(super) seed: Option<u64>,
    #[command(flatten)]
    pub(super) mode: Mode,
}

#[derive(Debug, Subcommand)]
pub(super) enum Odds {
    /// The first player's chance of winning The Name Race, before a coin flip
    Race {
        #[command(flatten)]
        board: SpotsFlag,
        /// Spots held in this round
        #[arg(long, value_name = "A-B", value_parser = pair::<u8>, default_value = "0-0")]
        held: BySide<u8>,
        /// Erasers left under Tactics [default: 2-2]
        #[arg(long, value_name = "A-B", value_parser = pair::<u8>)]
        erasers: Option<BySide<u8>>,
        #[command(flatten)]
        position: Position,
    },
    /// The chance of winning DICEICLES for whoever throws first
    Diceicles {
        /// How many of the 10 turns have been taken
        #[arg(long, value_name = "T", default_value_t = 0, allow_negative_numbers = true)]
        #[arg(value_parser = clap::value_parser!(u8).range(0..=10))]
        turns: u8,
        #[command(flatten)]
        position: Position,
    },
    /// The first player's chances in Name Chain before a coin flip, and each spot's swing
    Chain {
        #[command(flatten)]
        empty: SideFlag,
        /// Rows like x.../.o../..../.... with x the first player and o the second
        #[arg(long, value_name = "ROWS", conflicts_with = "side")]
        board: Option<Board>,
        #[command(flatten)]
        length: RoundsFlag,
        /// The score so far
        #[arg(long, value_name = "A-B", value_parser = pair::<u16>, default_value = "0-0")]
        points: BySide<u16>,
        #[command(flatten)]
        format: Json,
    },
}

#[derive(Debug, Args)]
pub(super) struct Position {
    /// The score so far
    #[arg(long, value_name = "A-B", value_parser = pair::<u16>, default_value = "0-0")]
    pub(super) points: BySide<u16>,
    #[command(flatten)]
    pub(super) rules: RulesFlag,
    #[command(flatten)]
    pub(super) format: Json,
}

#[derive(Debug, Args)]
pub(super) struct Simulate {
    /// Which game
    #[arg(value_parser = keyword::<GameKind>(), ignore_case = true)]
    pub(super) game: GameKind,
    /// How many games to play
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    pub(super) games: u64,
    /// Fix the coins and dice, to get the same result again
    #[arg(long, value_name = "U64", allow_negative_numbers = true)]
    pub(super) seed: Option<u64>,
    #[command(flatten)]
    pub(super) board: SizeFlags,
    #[command(flatten)]
    pub(super) length: RoundsFlag,
    #[command(flatten)]
    pub(super) rules: RulesFlag,
    /// Each side's level, under Tactics or in Name Chain: easy, normal or perfect [default: normal,normal]
    #[arg(long, value_name = "LEVEL,LEVEL", value_parser = levels)]
    pub(super) levels: Option<BySide<Level>>,
    #[command(flatten)]
    pub(super) format: Json,
    /// Print a line of JSON for each game, with every coin and die
    #[arg(long, conflicts_with = "json")]
    pub(super) each: bool,
}

/// Names are checked here rather than by clap, which would echo control characters in its error.
pub(super) fn name(text: &str) -> Result<PlayerName, Failure> {
    text.parse().map_err(Failure::usage)
}

pub(super) fn keyword<K: Keyword>() -> impl TypedValueParser<Value = K> {
    PossibleValuesParser::new(K::ALL.iter().map(|value| value.word())).try_map(|w| K::parse(&w))
}

fn pair<T: FromStr>(text: &str) -> Result<BySide<T>, &'static str> {
    let numbers = text.split_once('-').map(|(a, b)| (a.trim().parse(), b.trim().parse()));
    match numbers {
        Some((Ok(first), Ok(second))) => Ok(BySide([first, second])),
        _ => Err("expected two whole numbers that a game can reach, such as 2-1"),
    }
}

fn past_day(text: &str) -> Result<jiff::civil::Date, &'static str> {
    let day = daily::parse_day(text)?;
    if day > Calendar::system().today().date {
        Err("that day's puzzles are not out yet")
    } else {
        Ok(day)
    }
}

fn levels(text: &str) -> Result<BySide<Level>, String> {
    let (first, second) =
        text.split_once(',').ok_or("expected two levels, such as easy,perfect")?;
    let level = |word| Level::parse(word).map_err(|reason| format!("a level {reason}"));
    Ok(BySide([level(first)?, level(second)?]))
}
