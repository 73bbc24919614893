//! Starting a new game, a stored one or a replay, for the command line and the menu alike.

use super::{
    commentary::Commentary,
    console::Console,
    failure::Failure,
    game, report,
    sign_in::{seat, sign_in},
};
use crate::{
    data::{Settings, Stored, TableView},
    play::{Draft, Session, Story},
    service::{Entry, Service},
};

/// Plays a new game. Returns its table, unless the input ends before everyone has signed in.
pub(crate) fn play(
    console: &mut Console<'_>,
    service: &Service,
    settings: &Settings,
    draft: Draft,
) -> Result<Option<TableView>, Failure> {
    let Draft { variant, level, people, seed } = draft;
    let mut proofs = seat(console, service, settings, people, variant.kind)?.into_iter();
    let Some(first) = proofs.next() else { return Ok(None) };
    let table = service.begin(variant, level, first, proofs.next(), seed)?;
    report::introduction(console, table.session.setup())?;
    game::play(console, service, table, Commentary::new(settings.odds)).map(Some)
}

pub(crate) fn resume(
    console: &mut Console<'_>,
    service: &Service,
    settings: &Settings,
    stored: &Stored,
) -> Result<TableView, Failure> {
    let people = stored.session.setup().people();
    let proofs = people.map(|name| sign_in(console, service, name, Entry::Return));
    let proofs = proofs.collect::<Result<_, _>>()?;
    let table = service.resume(stored.id, proofs)?;
    let setup = table.session.setup();
    report::introduction(console, setup)?;
    console.say(format_args!("Going on with game {}.", stored.id))?;
    let mut commentary = Commentary::new(settings.odds);
    commentary.standing(console, table.session.game(), setup.names())?;
    game::play(console, service, table, commentary)
}

pub(crate) fn replay(
    console: &mut Console<'_>,
    settings: &Settings,
    session: &Session,
) -> Result<(), Failure> {
    report::heading(console, session.setup())?;
    let mut commentary = Commentary::new(settings.odds);
    for (step, game) in session.history().positions().skip(1).enumerate() {
        commentary.step(console, session, step, &game)?;
    }
    let story = Story::of(session);
    report::ending(console, session, &story, Some(session.seed().value))?;
    report::accuracy(console, session, &story, None)?;
    Ok(console.flush()?)
}
