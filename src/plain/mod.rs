//! Plain mode: the same games in scrolling lines, over any reader and writer.

mod answers;
mod console;
mod daily;
mod failure;
mod game;
mod lobby;
mod report;
mod sign_in;
mod table;

pub(crate) use console::Console;
pub(crate) use daily::daily;
pub(crate) use failure::Failure;
pub(crate) use lobby::visit;
pub(crate) use sign_in::{sign_in, unlisted};

use crate::{
    play::{Draft, Session},
    service::{Entry, Service},
    store::{Settings, Stored},
};

pub(crate) fn play(
    console: &mut Console<'_>,
    service: &Service,
    settings: &Settings,
    draft: Draft,
) -> Result<(), Failure> {
    let Draft { variant, level, people, seed } = draft;
    let mut proofs = sign_in::seat(console, service, settings, people, variant.kind)?.into_iter();
    let Some(first) = proofs.next() else { return Ok(()) };
    let sitting = service.begin(variant, level, first, proofs.next(), seed)?;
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
