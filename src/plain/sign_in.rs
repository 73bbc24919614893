//! Asking for a name and its password.

use super::{console::Console, failure::Failure};
use crate::{
    data::{Error, Password, Setting, Settings},
    play::{GameKind, PlayerName, narrate},
    service::{Admission, Entry, Proof, Service},
};

const ATTEMPTS: usize = 3;

/// Signs in the people who were named, or else whoever played last or gives a name now. Returns no
/// proofs if the input ends first.
pub(super) fn seat(
    console: &mut Console<'_>,
    service: &Service,
    settings: &Settings,
    mut people: Vec<PlayerName>,
    game: GameKind,
) -> Result<Vec<Proof>, Failure> {
    let asks = people.is_empty() && (game.has_leaderboard() || settings.player.is_none());
    if asks {
        people.extend(ask_name(console)?);
    } else if people.is_empty() {
        people.extend(settings.player.clone());
    }
    let mut proofs = Vec::new();
    for name in &people {
        let proof = if asks {
            enrol(console, service, name, game)?
        } else {
            sign_in(console, service, name, Entry::Play(game))?
        };
        proofs.push(proof);
    }
    if asks && let Some(proof) = proofs.first() {
        remember(console, service, proof)?;
    }
    Ok(proofs)
}

pub(super) fn remember(
    console: &mut Console<'_>,
    service: &Service,
    proof: &Proof,
) -> std::io::Result<()> {
    if let Err(error) = service.set(&Setting::Player(proof.name().clone())) {
        console.warn(format_args!("your name cannot be remembered: {error}"))?;
    }
    Ok(())
}

/// Signs in a name that was typed here. If the game needs a listed name and this is none, a prompt
/// offers to add it.
pub(super) fn enrol(
    console: &mut Console<'_>,
    service: &Service,
    name: &PlayerName,
    game: GameKind,
) -> Result<Proof, Failure> {
    if let Admission::Unlisted(name) = service.sign_in(name, None, Entry::Play(game))?
        && console.confirm(&format!(
            "{name} is not on the list of players yet{}. Add them?",
            nearest(service, &name)
        ))?
    {
        service.add_player(&name)?;
    }
    sign_in(console, service, name, Entry::Play(game))
}

/// Asks for a new password twice. Returns `None` if the user wants no password.
pub(super) fn new_password(console: &mut Console<'_>) -> Result<Option<Password>, Failure> {
    console.flush()?;
    let new = (console.password)("New password, or nothing for none: ")?;
    if new.is_some() && (console.password)("The same again: ")? != new {
        return Err(Failure::refused("the two differ, so nothing has changed"));
    }
    Ok(new)
}

fn ask_name(console: &mut Console<'_>) -> Result<Option<PlayerName>, Failure> {
    while let Some(answer) = console.ask("What is your name?")? {
        match answer.parse() {
            Ok(name) => return Ok(Some(name)),
            Err(error) => console.say(narrate::capitalised(error))?,
        }
    }
    Ok(None)
}

/// Signs a name in, and asks for its password if it has one.
pub(crate) fn sign_in(
    console: &mut Console<'_>,
    service: &Service,
    name: &PlayerName,
    entry: Entry,
) -> Result<Proof, Failure> {
    let mut password = None;
    let mut asked = 0;
    loop {
        let name = match service.sign_in(name, password.as_ref(), entry)? {
            Admission::Admitted(proof) => return Ok(proof),
            Admission::Unlisted(name) if !matches!(entry, Entry::Play(_)) => {
                return Err(Error::Unlisted(name.to_string()).into());
            }
            Admission::Unlisted(name) => return Err(unlisted(service, &name)),
            Admission::NeedsPassword(name) => name,
        };
        if asked == ATTEMPTS {
            let advice = match entry {
                Entry::Join => "the host can clear a forgotten one",
                _ => "`namerace players reset-password NAME` clears a forgotten one",
            };
            return Err(Failure::refused(format_args!("wrong password for {name}; {advice}")));
        } else if asked > 0 {
            console.tell("Wrong password.")?;
        }
        console.flush()?;
        password = (console.password)(&format!("Password for {name}: "))?;
        asked += 1;
    }
}

pub(crate) fn unlisted(service: &Service, name: &PlayerName) -> Failure {
    let unlisted = Error::Unlisted(name.to_string());
    let nearest = nearest(service, name);
    Failure::refused(format_args!("{unlisted}{nearest}; add them with `namerace players add NAME`"))
}

/// An aside that names the listed player who was most likely meant, or else nothing.
fn nearest(service: &Service, name: &PlayerName) -> String {
    let nearest = service.nearest_player(name);
    nearest.map(|near| format!(" (the nearest is {near})")).unwrap_or_default()
}
