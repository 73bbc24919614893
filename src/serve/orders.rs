//! The host's commands as lines of text, for a server that has no screen.

use clap::Parser;

use crate::{
    plain::Failure,
    play::{
        Keyword, Measure, PlayerName, narrate,
        tournament::{Plan, Tournament},
    },
    rules::{BoardSize, chain::Rounds},
    service::{
        Service,
        room::{Attendance, RoomView},
    },
};

const TOURNAMENT: &str =
    "tournament GAME [tactics] MINUTES [--side N | --spots N] [--rounds N] [--hard-stop]";
const OTHER_COMMANDS: &str = "pause, resume, end, standings, games, watch NUMBER, who, register, \
    lock, unlock, approval on|off, approve NAME, refuse NAME, rename OLD to NEW, release NAME, \
    remove NAME, allow NAME, reset NAME, finish";

/// The commands that are one word. More after one is a mistake, such as `unlock Ann`.
const SINGLE_WORDS: [&str; 11] = [
    "pause",
    "resume",
    "end",
    "standings",
    "games",
    "who",
    "register",
    "lock",
    "unlock",
    "finish",
    "help",
];

/// Returns the lines of the answer, which most commands do not have.
pub(super) fn obey(service: &Service, line: &str) -> Result<Vec<String>, Failure> {
    let (command, rest) = narrate::first_word(line);
    let name = || known_name(service, rest);
    match (command, rest) {
        ("", _) => {}
        _ if SINGLE_WORDS.contains(&command) && !rest.is_empty() => {
            return Err(Failure::usage(format!(
                "{command} takes nothing after it, so nothing was done"
            )));
        }
        ("tournament", _) => service.start_tournament(plan(service, rest)?)?,
        ("pause", _) => service.pause_tournament(true)?,
        ("resume", _) => service.pause_tournament(false)?,
        ("end", _) => service.end_tournament()?,
        ("standings", _) => return Ok(service.look()?.standings_in_words()),
        ("games", _) => return Ok(games(&*service.look()?)),
        ("watch", _) => return watch(service, rest),
        ("who", _) => return Ok(who(&*service.look()?)),
        ("register", _) => return Ok(register(&*service.register()?)),
        ("lock", _) => service.lock_room(true)?,
        ("unlock", _) => service.lock_room(false)?,
        ("approval", "on") => service.require_approval(true)?,
        ("approval", "off") => service.require_approval(false)?,
        ("approve", _) => service.decide(&name()?, true)?,
        ("refuse", _) => service.decide(&name()?, false)?,
        ("rename", _) => return rename(service, rest),
        ("release", _) => service.release_name(&name()?)?,
        ("remove", _) => service.remove_guest(&name()?)?,
        ("allow", _) => service.let_back(&name()?)?,
        ("reset", _) => service.reset_password(&name()?)?,
        ("finish", _) => service.finish_lesson()?,
        ("help", _) => return Ok(vec![commands()]),
        _ => return Err(Failure::usage(commands())),
    }
    Ok(Vec::new())
}

fn commands() -> String {
    format!("the commands are: {TOURNAMENT}, {OTHER_COMMANDS}")
}

/// A name needs no quotes. Any that are put round it are dropped, unless they are part of it.
fn known_name(service: &Service, text: &str) -> Result<PlayerName, Failure> {
    let name: PlayerName = text.parse().map_err(Failure::usage)?;
    if service.view().register().any(|(known, _)| *known == name) {
        return Ok(name);
    }
    let unquoted = text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.map_or(Ok(name), |text| text.parse().map_err(Failure::usage))
}

/// A name may itself have "to" in it, so the old name is whichever listed one comes before a "to".
fn rename(service: &Service, text: &str) -> Result<Vec<String>, Failure> {
    const TO: &str = " to ";
    let room = service.register()?;
    let reading = |at: usize| {
        let old = known_name(service, &text[..at]).ok()?;
        room.host.listed.contains(&old).then(|| (old, &text[at + TO.len()..]))
    };
    let is_to =
        |&at: &usize| text.get(at..at + TO.len()).is_some_and(|word| word.eq_ignore_ascii_case(TO));
    let spaces = text.match_indices(' ').map(|(at, _)| at);
    let readings: Vec<_> = spaces.filter(is_to).filter_map(reading).collect();
    match &readings[..] {
        [] => {
            Err(Failure::usage("rename takes a name on the list and a new one: rename OLD to NEW"))
        }
        [(old, new)] => Ok(Vec::from_iter(service.rename_guest(old, &known_name(service, new)?)?)),
        [(first, _), (second, _), ..] => Err(Failure::usage(format!(
            "that could rename {first} or {second}: put quotes round the old name"
        ))),
    }
}

/// What follows a tournament's game.
#[derive(Debug, Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct TournamentFlags {
    #[arg(value_parser = Tournament::parse_length)]
    minutes: std::time::Duration,
    #[arg(long, value_name = "N", value_parser = Measure::parse_side, conflicts_with = "spots")]
    side: Option<BoardSize>,
    #[arg(long, value_name = "N")]
    spots: Option<BoardSize>,
    #[arg(long, value_name = "N", value_parser = Rounds::parse)]
    rounds: Option<Rounds>,
    #[arg(long)]
    hard_stop: bool,
}

/// What is not given comes from the host's settings.
fn plan(service: &Service, text: &str) -> Result<Plan, Failure> {
    let (settings, _) = service.settings();
    let (variant, rest) = settings.named_variant(text).map_err(Failure::usage)?;
    let flags = TournamentFlags::try_parse_from(rest.split_whitespace()).map_err(|error| {
        let error = error.to_string();
        let reason = error.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        let reason: Vec<&str> = reason.split_whitespace().collect();
        Failure::usage(format!("{}. The command is: {TOURNAMENT}", reason.join(" ")))
    })?;

    let facts = variant.kind.facts();
    for (measure, size) in [(Measure::Side, flags.side), (Measure::Spots, flags.spots)] {
        if size.is_some() && facts.measure != Some(measure) {
            return Err(Failure::usage(format!("{} is not for {}", measure.flag(), facts.title)));
        }
    }
    if flags.rounds == Some(Rounds::One) && !variant.kind.has_one_round() {
        return Err(Failure::usage(format!("{} cannot be played as one round", facts.title)));
    }
    let variant = variant.with(flags.side.or(flags.spots), flags.rounds);
    Ok(Plan { variant, length: flags.minutes, has_hard_stop: flags.hard_stop })
}

fn who(room: &RoomView) -> Vec<String> {
    let here = room.people.iter().map(|person| (&person.name, Attendance::Here(person)));
    let others = room.register().filter(|(_, attendance)| {
        matches!(
            attendance,
            Attendance::AwaitingApproval | Attendance::AwaitingHandover | Attendance::Removed
        )
    });
    or_else(here.chain(others).map(register_line), "nobody is here")
}

fn register(room: &RoomView) -> Vec<String> {
    room.register().map(register_line).chain([room.attendance()]).collect()
}

fn register_line((name, attendance): (&PlayerName, Attendance<'_>)) -> String {
    format!("{name} ({})", attendance.words())
}

fn games(room: &RoomView) -> Vec<String> {
    or_else(room.games().map(|game| game.in_words()), "no game is being played")
}

/// Puts a game on the host's screen, and reads out its position.
fn watch(service: &Service, number: &str) -> Result<Vec<String>, Failure> {
    let usage = |_| Failure::usage("watch takes a game's number, which games lists");
    service.feature_game(number.parse().map_err(usage)?)?;
    let room = service.view();
    let Some(table) = &room.featured else { return Ok(Vec::new()) };
    let names = table.session.setup().names();
    let position = table.session.game();
    let mut lines = vec![names.0.join(" v ")];
    lines.extend(position.standing(names));
    lines.extend(position.scoring(names));
    Ok(lines)
}

fn or_else(lines: impl Iterator<Item = String>, when_empty: &str) -> Vec<String> {
    let lines: Vec<String> = lines.collect();
    if lines.is_empty() { vec![when_empty.to_owned()] } else { lines }
}
