//! Plain mode: the same games in scrolling lines, over any reader and writer.

mod console;
mod failure;
mod game;
mod report;
mod sign_in;

pub(crate) use console::Console;
pub(crate) use failure::Failure;
pub(crate) use sign_in::{sign_in, unlisted};

use crate::{
    play::{Draft, Session},
    service::{Entry, Service},
    store::{Setting, Settings, Stored},
};

pub(crate) fn play(
    console: &mut Console<'_>,
    service: &Service,
    settings: &Settings,
    draft: Draft,
) -> Result<(), Failure> {
    let Draft { variant, level, mut people, seed } = draft;
    let asks =
        people.is_empty() && (variant.kind.facts().has_leaderboard || settings.player.is_none());
    if asks {
        people.extend(sign_in::ask_name(console)?);
    } else if people.is_empty() {
        people.extend(settings.player.clone());
    }
    let mut proofs =
        people.iter().map(|name| sign_in(console, service, name, Entry::Play(variant.kind)));
    let Some(first) = proofs.next().transpose()? else { return Ok(()) };
    let second = proofs.next().transpose()?;
    if asks && let Err(error) = service.set(&Setting::Player(first.name().clone())) {
        console.warn(format_args!("your name cannot be remembered: {error}"))?;
    }
    let sitting = service.begin(variant, level, first, second, seed)?;
    report::introduction(console, sitting.session.setup())?;
    game::run(console, service, sitting, settings.odds)
}

pub(crate) fn resume(
    console: &mut Console<'_>,
    service: &Service,
    settings: &Settings,
    stored: &Stored,
) -> Result<(), Failure> {
    let people = stored.session.setup().people();
    let proofs = people.map(|name| sign_in(console, service, name, Entry::Return));
    let sitting = service.resume(stored.place.id, proofs.collect::<Result<_, _>>()?)?;
    let (setup, game) = (sitting.session.setup(), sitting.session.game());
    report::introduction(console, setup)?;
    console.say(format_args!("Going on with game {}.", stored.place.id))?;
    report::standing(console, game, setup.names(), settings.odds)?;
    game::run(console, service, sitting, settings.odds)
}

pub(crate) fn replay(
    console: &mut Console<'_>,
    settings: &Settings,
    session: &Session,
) -> Result<(), Failure> {
    report::heading(console, session.setup())?;
    for (step, game) in session.history().positions().skip(1).enumerate() {
        report::step(console, session, step, &game, settings.odds)?;
    }
    report::ending(console, session, Some(session.seed().value))?;
    Ok(console.flush()?)
}

#[cfg(test)]
mod tests;
