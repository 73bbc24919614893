//! Plain mode: the same games in scrolling lines, with no cursor movement.

mod console;
mod game;
mod report;

use console::Console;

use super::{Failure, output, players};
use crate::{
    play::{Draft, PlayerName, Seat, Seed, Session, Setup, narrate},
    store::{Setting, Settings, SettingsFile, Store, Stored},
};

pub(super) fn play(
    mut draft: Draft,
    settings: &Settings,
    file: &SettingsFile,
    store: Store,
) -> Result<(), Failure> {
    let (mut console, kind) = (Console::new(), draft.variant.kind);
    let asked =
        draft.people.is_empty() && (kind.facts().has_leaderboard || settings.player.is_none());
    if asked {
        draft.people.extend(ask_name(&mut console)?);
    } else if draft.people.is_empty() {
        draft.people.extend(settings.player.clone());
    }
    let mut people = Vec::new();
    for name in &draft.people {
        people.push(admit(&store, name, kind.facts().has_leaderboard)?);
    }
    let mut people = people.into_iter();
    let Some(first) = people.next() else { return Ok(()) };
    if asked && let Err(error) = file.save(&Setting::Player(first.clone())) {
        output::warn(format_args!("your name cannot be remembered: {error}"));
    }
    let setup = Setup::new(
        draft.variant,
        first,
        people.next().map_or(Seat::Computer(draft.level), Seat::Person),
    );
    let session = Session::new(setup, Seed::given_or_fresh(draft.seed)).map_err(Failure::usage)?;
    report::introduction(&mut console, session.setup())?;
    game::run(console, session, None, store, settings.odds)
}

pub(super) fn resume(stored: Stored, settings: &Settings, store: Store) -> Result<(), Failure> {
    let (Stored { place, session }, id) = (stored.clone(), stored.place.id);
    for name in session.setup().people() {
        admit(&store, name, false)?;
    }
    let mut console = Console::new();
    report::introduction(&mut console, session.setup())?;
    console.say(format_args!("Going on with game {id}."))?;
    report::standing(&mut console, session.game(), session.setup().names(), settings.odds)?;
    game::run(console, session, Some(place), store, settings.odds)
}

pub(super) fn replay(session: &Session, settings: &Settings) -> Result<(), Failure> {
    let mut console = Console::new();
    report::heading(&mut console, session.setup())?;
    for (step, game) in session.history().positions().skip(1).enumerate() {
        report::step(&mut console, session, step, &game, settings.odds)?;
    }
    report::ending(&mut console, session)?;
    Ok(console.flush()?)
}

fn ask_name(console: &mut Console) -> Result<Option<PlayerName>, Failure> {
    while let Some(answer) = console.ask("What is your name?")? {
        match answer.parse() {
            Ok(name) => return Ok(Some(name)),
            Err(error) => console.say(narrate::capitalised(error))?,
        }
    }
    Ok(None)
}

/// With no usable database there is no list to check, and nothing will be saved under the name.
fn admit(store: &Store, name: &PlayerName, must_be_listed: bool) -> Result<PlayerName, Failure> {
    match players::sign_in(store, name) {
        Ok(Some(listed)) => Ok(listed),
        Ok(None) if must_be_listed => Err(players::unlisted(name)),
        Err(Failure::Store(error)) if error.is_locked() => Err(error.into()),
        Ok(None) | Err(Failure::Store(_)) => Ok(name.clone()),
        Err(failure) => Err(failure),
    }
}
