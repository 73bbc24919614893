//! `serve`, and the commands that a guest may give over SSH.

use std::net::{Ipv4Addr, SocketAddr};

use clap::{Parser, Subcommand};

use super::{
    args::{self, GameFlags, Mode},
    games,
    serve_flags::Serve,
};
use crate::{
    plain::Failure,
    play::{Chance, Seed},
    serve::{self, Options, Request},
    service::{GuestCommand, clock::system_clock, room::RoomRules},
    store::Paths,
};

pub(super) fn run(flags: Serve, paths: Option<Paths>) -> Result<(), Failure> {
    let shows_screen = !flags.headless && games::require_terminal().is_ok();
    games::ended(serve::host(options(flags), paths, shows_screen)?)
}

/// The options of a server that is started from the menu.
pub(crate) fn menu_options(is_for_class: bool) -> Options {
    Options { may_move_ports: true, ..options(Serve::from_menu(is_for_class)) }
}

fn options(flags: Serve) -> Options {
    let default_ip = if flags.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let ip = flags.listen.unwrap_or(default_ip.into());
    let needs_code = !ip.is_loopback() && !flags.open;
    Options {
        address: SocketAddr::new(ip, flags.port),
        web_port: flags.web,
        may_move_ports: false,
        is_code_made_up: needs_code && flags.code.is_none(),
        code: flags.code.or_else(|| needs_code.then(random_code)),
        rules: RoomRules {
            listed_only: flags.listed_only,
            needs_approval: flags.approve,
            ..RoomRules::default()
        },
        shown_address: flags.show_address,
        limits: Default::default(),
        clock: system_clock(),
        seed: Seed::given_or_fresh(None).value,
        parse,
    }
}

/// Makes up a code of two groups of four digits.
fn random_code() -> String {
    let mut chance = Chance::new(Seed::given_or_fresh(None).value);
    let mut group = || (0..4).map(|_| (chance.roll(10) - 1).to_string()).collect::<String>();
    format!("{} {}", group(), group())
}

/// Runs `namerace host`, which sends a command to the running server and prints its answer.
#[cfg(target_os = "linux")]
pub(super) fn command(store: &crate::store::Store, words: &[String]) -> Result<(), Failure> {
    let mut command = words.join(" ");
    // The server has a working folder of its own.
    if let ("finish", file) = crate::play::narrate::first_word(&command)
        && !file.is_empty()
    {
        let file = std::path::absolute(crate::store::typed_path(file))?;
        command = format!("finish {}", file.display());
    }
    let answer = serve::control::send(store, &command)?;
    for line in answer.lines() {
        super::output::line(line)?;
    }
    Ok(())
}

/// Takes `--class NAME` out of the words of `namerace host`, which clap passes on whole.
#[cfg(target_os = "linux")]
pub(super) fn take_class(words: &mut Vec<String>) -> Result<Option<String>, Failure> {
    let is_flag = |word: &String| word == "--class" || word.starts_with("--class=");
    let Some(place) = words.iter().position(is_flag) else { return Ok(None) };
    match words.remove(place).split_once('=') {
        Some((_, name)) => Ok(Some(name.to_owned())),
        None if place < words.len() => Ok(Some(words.remove(place))),
        None => Err(Failure::usage("--class needs a class's name")),
    }
}

/// With no command, the lobby opens. Without a terminal (ssh -T) it is in plain mode
#[derive(Debug, Parser)]
#[command(name = "namerace", bin_name = "ssh NAME@HOST", no_binary_name = true, term_width = 80)]
struct Guest {
    #[command(subcommand)]
    command: Option<GuestSubcommand>,
}

#[derive(Debug, Subcommand)]
enum GuestSubcommand {
    /// Open the lobby, as no command does
    Lobby(Mode),
    /// Start a game, against the computer unless someone is named
    Play {
        #[command(flatten)]
        game: GameFlags,
        /// Wait for this person, who must name you too or accept in the lobby
        #[arg(long, value_name = "NAME")]
        against: Option<String>,
        /// The shell that runs ssh takes the quotes off a name, so its other words arrive here
        #[arg(hide = true, requires = "against")]
        rest_of_name: Vec<String>,
        #[command(flatten)]
        mode: Mode,
    },
    /// Go on with your latest unfinished game
    Resume(Mode),
}

/// Parses a guest's command. Its words are split as a shell would split them, but never reach a
/// shell. An error holds the exit status and the text to show.
pub(crate) fn parse(command: &str) -> Result<Request, (u8, String)> {
    let words = shlex::split(command).ok_or((2, "error: a quote is not closed".to_owned()))?;
    let guest = Guest::try_parse_from(words)
        .map_err(|error| (if error.use_stderr() { 2 } else { 0 }, error.to_string()))?;
    let (command, mode) = match guest.command {
        None => return Ok(Request::default()),
        Some(GuestSubcommand::Lobby(mode)) => {
            return Ok(Request { command: None, is_plain: mode.plain });
        }
        Some(GuestSubcommand::Resume(mode)) => (GuestCommand::Resume, mode),
        Some(GuestSubcommand::Play {
            game: GameFlags { game, board, length, rules, level },
            against,
            rest_of_name,
            mode,
        }) => {
            let against = against
                .map(|first| [vec![first], rest_of_name].concat().join(" "))
                .as_deref()
                .map(args::name)
                .transpose()
                .map_err(|failure| (2, format!("error: {failure}")))?;
            let size = board.of(game);
            (GuestCommand::Play { game, rules, size, rounds: length.rounds, level, against }, mode)
        }
    };
    Ok(Request { command: Some(command), is_plain: mode.plain })
}
