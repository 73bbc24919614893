//! Asking for a name and its password.

use super::{Console, Failure};
use crate::{
    play::{PlayerName, narrate},
    service::{Admission, Entry, Error, Proof, Service},
};

const ATTEMPTS: usize = 3;

pub(super) fn ask_name(console: &mut Console<'_>) -> Result<Option<PlayerName>, Failure> {
    while let Some(answer) = console.ask("What is your name?")? {
        match answer.parse() {
            Ok(name) => return Ok(Some(name)),
            Err(error) => console.say(narrate::capitalised(error))?,
        }
    }
    Ok(None)
}

/// Asks for the password, if there is one.
pub(crate) fn sign_in(
    console: &mut Console<'_>,
    service: &Service,
    name: &PlayerName,
    entry: Entry,
) -> Result<Proof, Failure> {
    let (mut password, mut asked) = (None, 0);
    loop {
        let name = match service.sign_in(name, password.as_ref(), entry)? {
            Admission::Admitted(proof) => return Ok(proof),
            Admission::Unlisted(name) if entry == Entry::Manage => {
                return Err(Error::Unlisted(name.to_string()).into());
            }
            Admission::Unlisted(name) => return Err(unlisted(&name)),
            Admission::NeedsPassword(name) => name,
        };
        if asked == ATTEMPTS {
            let advice = "`namerace players reset-password NAME` clears a forgotten one";
            return Err(Failure::refused(format_args!("wrong password for {name}; {advice}")));
        } else if asked > 0 {
            console.tell("Wrong password.")?;
        }
        console.flush()?;
        password = (console.password)(&format!("Password for {name}: "))?;
        asked += 1;
    }
}

pub(crate) fn unlisted(name: &PlayerName) -> Failure {
    let unlisted = Error::Unlisted(name.to_string());
    Failure::refused(format_args!("{unlisted}; add them with `namerace players add NAME`"))
}
