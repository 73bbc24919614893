//! Joining a server in plain mode.

use super::{console::Console, failure::Failure, sign_in};
use crate::{
    data::{Error, Setting},
    play::{PlayerName, narrate},
    service::{Entry, Greeting, Service, Welcome},
};

/// Joins under the name that a guest connected with, for a guest who gave a command. A script is
/// only warned of a name that is nearly a listed one, since its lines are answers to the game.
pub(super) fn join_as_given(
    console: &mut Console<'_>,
    service: &Service,
    given: &str,
) -> Result<Option<Welcome>, Failure> {
    if let Greeting::Known(name) = service.greeting() {
        return join(console, service, name.as_str()).map(Some);
    }
    let near = near_names(service, given);
    if near.is_empty() {
        return join(console, service, given).map(Some);
    }
    if console.echoes {
        return confirm_name(console, service, given);
    }
    console.warn(format_args!("{given} is not on the list. {}", narrate::did_you_mean(&near)))?;
    join(console, service, given).map(Some)
}

/// Asks which name to join under. Returns `None` if the input ends first.
pub(super) fn confirm_name(
    console: &mut Console<'_>,
    service: &Service,
    given: &str,
) -> Result<Option<Welcome>, Failure> {
    let mut offered = given.to_owned();
    match service.greeting() {
        Greeting::Known(name) => offered = name.to_string(),
        Greeting::Perhaps(name) => {
            console.say(format_args!("To continue as {name}, type that name."))?
        }
        Greeting::Stranger => {}
    }
    loop {
        let near = near_names(service, &offered);
        let Some(answer) = ask_name(console, &offered, &near)? else { break };
        let name = match chosen(&answer, &near) {
            Some(listed) => listed.to_string(),
            None if answer.is_empty() => offered.clone(),
            None if !near.is_empty() && ["n", "no"].contains(&&*answer.to_lowercase()) => {
                offered.clone()
            }
            None if near_names(service, &answer).is_empty() => answer,
            None => {
                offered = answer;
                continue;
            }
        };
        match join(console, service, &name) {
            Ok(welcome) => {
                offer_password(console, service, &welcome)?;
                return Ok(Some(welcome));
            }
            Err(failure) => console.report_and_continue(failure)?,
        }
    }
    console.flush()?;
    Ok(None)
}

fn near_names(service: &Service, typed: &str) -> Vec<PlayerName> {
    typed.parse().map(|name| service.did_you_mean(&name)).unwrap_or_default()
}

fn ask_name(
    console: &mut Console<'_>,
    offered: &str,
    near: &[PlayerName],
) -> std::io::Result<Option<String>> {
    if Service::is_placeholder(offered) {
        return console.ask("Welcome to namerace. Type your name");
    }
    match near {
        [] => {}
        [_] => console.say(format_args!("{} If so, type y.", narrate::did_you_mean(near)))?,
        _ => {
            let numbered = near.iter().zip(1..).map(|(name, number)| format!("{name} ({number})"));
            console
                .say(format_args!("{} If so, type the number.", narrate::did_you_mean(numbered)))?;
        }
    }
    let offered = narrate::printable(offered);
    console.ask(&format!("Welcome to namerace. Enter joins as {offered}, or type another name"))
}

/// The suggestion that an answer picks, if it picks one.
fn chosen<'a>(answer: &str, near: &'a [PlayerName]) -> Option<&'a PlayerName> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" => near.first(),
        number => near.get(number.parse::<usize>().ok()?.checked_sub(1)?),
    }
}

fn join(console: &mut Console<'_>, service: &Service, name: &str) -> Result<Welcome, Failure> {
    let name: PlayerName = name.parse().map_err(Failure::usage)?;
    let proof = sign_in::sign_in(console, service, &name, Entry::Join)?;
    let mut outcome = service.join(&proof);
    while matches!(outcome, Err(Error::AwaitingApproval)) {
        console.say(narrate::AWAITING_HOST)?;
        while service.view().awaits_approval {
            if console.listen(|line| line.trim().eq_ignore_ascii_case("leave"))? {
                service.leave_room()?;
                return Err(Failure::Stopped(0));
            }
        }
        outcome = service.join_when_decided();
    }
    Ok(outcome?)
}

fn offer_password(
    console: &mut Console<'_>,
    service: &Service,
    welcome: &Welcome,
) -> Result<(), Failure> {
    if !welcome.is_newcomer {
        return Ok(());
    }
    service.set(&Setting::Player(welcome.name.clone()))?;
    console.say("Without a password, anyone can take your name after this lesson.")?;
    set_password(console, service)
}

pub(super) fn set_password(console: &mut Console<'_>, service: &Service) -> Result<(), Failure> {
    let new = match sign_in::new_password(console) {
        Ok(new) => new,
        Err(failure) => return console.report_and_continue(failure),
    };
    let had_one = service.view().has_password();
    service.set_password(&service.own_proof()?, new.as_ref())?;
    Ok(console.say(narrate::password_change(had_one, new.is_some()))?)
}
