//! Carrying out the host's typed commands, for a server that has no screen.

use std::path::Path;

use super::order_words::{NoOrder, Order, Switch, TournamentOrder};
use crate::{
    data::GameId,
    plain::Failure,
    play::{
        Keyword, Measure, PlayerName,
        lab::{Action, LabView, tables, typed, words},
        tournament::{Plan, Tournament},
    },
    rules::{Rules, chain::Rounds},
    service::{Attendance, HostRequest, RoomView, Service},
};

/// Returns the lines of the answer, which most commands do not have.
pub(super) fn obey(service: &Service, line: &str) -> Result<Vec<String>, Failure> {
    if line.is_empty() {
        return Ok(Vec::new());
    }
    let order = match Order::read(line) {
        Ok(order) => order,
        Err(NoOrder::Help(help)) => return Ok(help.lines().map(str::to_owned).collect()),
        Err(NoOrder::Mistake(reason)) => return Err(Failure::Usage(reason)),
    };
    let known = |name: String| known_name(service, &name);
    match order {
        Order::Tournament(order) => {
            service.order(HostRequest::StartTournament(plan(service, &order)?))?
        }
        Order::Pause => service.order(HostRequest::Pause(true))?,
        Order::Resume => service.order(HostRequest::Pause(false))?,
        Order::Lab { experiment: Some(experiment) } => service.start_lab(experiment, None)?,
        Order::Lab { experiment: None } => return Ok(tables::of_everything(&lab(service)?)),
        Order::Event { outcomes } => {
            let event = typed::event(&outcomes, &lab(service)?.pool.outcomes);
            service.act_in_lab(Action::Pick(event.map_err(Failure::usage)?))?;
        }
        Order::More => service.act_in_lab(Action::AllowMore)?,
        Order::Reveal => {
            service.act_in_lab(Action::Reveal)?;
            return Ok(words::findings(&lab(service)?));
        }
        Order::Reset { name: None } => service.start_lab(lab(service)?.pool.experiment, None)?,
        Order::End if service.look()?.lab.is_some() => service.order(HostRequest::EndLab)?,
        Order::End => service.order(HostRequest::EndTournament)?,
        Order::Standings => return Ok(service.look()?.standings_in_words()),
        Order::Games => return Ok(games(&*service.look()?)),
        Order::Watch { number } => return watch(service, number),
        Order::Who => return Ok(who(&*service.look()?)),
        Order::Register => return Ok(register(&*service.register()?)),
        Order::Lock => service.order(HostRequest::Lock(true))?,
        Order::Unlock => service.order(HostRequest::Lock(false))?,
        Order::Approval { state } => {
            service.order(HostRequest::RequireApproval(state == Switch::On))?
        }
        Order::Approve { name } => service.order(HostRequest::Decide(known(name)?, true))?,
        Order::Refuse { name } => service.order(HostRequest::Decide(known(name)?, false))?,
        Order::Rename { names } => return rename(service, &names),
        Order::Release { name } => service.release_name(&known(name)?)?,
        Order::Remove { name } => service.order(HostRequest::Remove(known(name)?))?,
        Order::Allow { name } => service.order(HostRequest::LetBack(known(name)?))?,
        Order::Reset { name: Some(name) } => service.reset_password(&known(name)?)?,
        Order::Finish { file } => return finish(service, file.as_deref()),
    }
    Ok(Vec::new())
}

fn lab(service: &Service) -> Result<LabView, Failure> {
    let none = || Failure::usage("there is no experiment. `help lab` says how to start one");
    service.look()?.lab.clone().ok_or_else(none)
}

fn finish(service: &Service, file: Option<&Path>) -> Result<Vec<String>, Failure> {
    let ended = service.finish_lesson(file)?;
    Ok(vec![ended.report(service.class().as_ref())?])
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

/// What is not given comes from the host's settings.
fn plan(service: &Service, order: &TournamentOrder) -> Result<Plan, Failure> {
    let (settings, _) = service.settings();
    let (rules, minutes) = match &order.rules_and_minutes[..] {
        [minutes] => (None, minutes),
        [rules, minutes] => {
            let wrong = |reason| Failure::usage(format!("the rules {reason}"));
            (Some(Rules::parse(rules).map_err(wrong)?), minutes)
        }
        _ => return Err(Failure::usage("only the rules and the minutes follow the game")),
    };
    let length = Tournament::parse_length(minutes).map_err(Failure::usage)?;
    let variant = settings.variant(order.game, rules).playable();
    let facts = variant.kind.facts();
    for (measure, size) in [(Measure::Side, order.side), (Measure::Spots, order.spots)] {
        if size.is_some() && facts.measure != Some(measure) {
            return Err(Failure::usage(format!("{} is not for {}", measure.flag(), facts.title)));
        }
    }
    if order.rounds == Some(Rounds::One) && !variant.kind.has_one_round() {
        return Err(Failure::usage(format!("{} cannot be played as one round", facts.title)));
    }
    let variant = variant.with(order.side.or(order.spots), order.rounds);
    Ok(Plan { variant, length, has_hard_stop: order.hard_stop })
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
fn watch(service: &Service, game: GameId) -> Result<Vec<String>, Failure> {
    service.feature_game(game)?;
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
