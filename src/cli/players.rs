//! `players`, and signing in on the command line.

use std::{
    io::{self, IsTerminal},
    sync::atomic::{AtomicBool, Ordering},
};

use super::{
    Failure,
    args::{self, Json, PlayersCommand},
    output, scores,
};
use crate::{
    play::PlayerName,
    store::{Admission, Error, Password, Player, Store, import},
};

const ATTEMPTS: usize = 3;

static ASKING: AtomicBool = AtomicBool::new(false);

pub(super) fn list(database: &Store, format: &Json) -> Result<(), Failure> {
    let players = database.players()?;
    if format.json {
        let entry = |player: &Player| serde_json::json!({ "name": player.name.as_str() });
        return output::json(&players.iter().map(entry).collect::<Vec<_>>());
    }
    let row = |player: &Player| {
        [player.name.to_string(), if player.has_password { "yes" } else { "no" }.to_owned()]
    };
    let empty = "No players yet. Add one with `namerace players add NAME`.";
    output::table(["Name", "Password"], players.iter().map(row), empty)
}

pub(super) fn change(store: &Store, command: PlayersCommand) -> Result<(), Failure> {
    let report = match command {
        PlayersCommand::Add { name, password } => {
            let (name, database) = (args::name(&name)?, &store);
            if !matches!(database.sign_in(&name, None)?, Admission::Unlisted(_)) {
                return Err(Error::AlreadyListed(name.to_string()).into());
            }
            database.add_player(&name, password.then(new_password).transpose()?.as_ref())?;
            format!("Added {name}.")
        }
        PlayersCommand::Remove { name } => {
            let name = owner(store, &args::name(&name)?)?;
            store.remove_player(&name)?;
            format!("Removed {name}. Their scores and games stay.")
        }
        PlayersCommand::Rename { name, new_name } => {
            let new_name = args::name(&new_name)?;
            let name = owner(store, &args::name(&name)?)?;
            let database = &store;
            database.rename_player(&name, &new_name)?;
            database.refresh_csv().into_iter().for_each(output::warn);
            format!("{name} is now {new_name}.")
        }
        PlayersCommand::ResetPassword { name, password } => {
            let name = args::name(&name)?;
            store.set_password(&name, password.then(new_password).transpose()?.as_ref())?;
            format!("{} the password of {name}.", if password { "Replaced" } else { "Cleared" })
        }
        PlayersCommand::Import(request) => {
            let file = import::players(&request.file).map_err(scores::nothing_imported)?;
            let added = store.import_players(&file.records, request.dry_run)?;
            scores::import_report(&request, &file, "player", added)
        }
    };
    output::line(report)
}

/// A listed player, who has given their password if they have one.
fn owner(store: &Store, name: &PlayerName) -> Result<PlayerName, Failure> {
    sign_in(store, name)?.ok_or_else(|| Error::Unlisted(name.to_string()).into())
}

/// Asks for the password if there is one. Returns the listed spelling, or `None` if unlisted.
pub(super) fn sign_in(database: &Store, name: &PlayerName) -> Result<Option<PlayerName>, Failure> {
    let (mut password, mut asked) = (None, 0);
    loop {
        let name = match database.sign_in(name, password.as_ref())? {
            Admission::Admitted(name) => return Ok(Some(name)),
            Admission::Unlisted(_) => return Ok(None),
            Admission::NeedsPassword(name) | Admission::WrongPassword(name) => name,
        };
        if asked == ATTEMPTS {
            let advice = "`namerace players reset-password NAME` clears a forgotten one";
            return Err(Failure::refused(format_args!("wrong password for {name}; {advice}")));
        } else if asked > 0 {
            output::tell("Wrong password.");
        }
        password = ask(&format!("Password for {name}: "))?;
        asked += 1;
    }
}

pub(super) fn unlisted(name: &PlayerName) -> Failure {
    let unlisted = Error::Unlisted(name.to_string());
    Failure::refused(format_args!("{unlisted}; add them with `namerace players add NAME`"))
}

fn new_password() -> Result<Password, Failure> {
    let password = ask("New password: ")?.ok_or(Failure::refused("a password cannot be empty"))?;
    if ask("The password again: ")?.as_ref() != Some(&password) {
        return Err(Failure::refused("the two passwords differ"));
    }
    Ok(password)
}

fn ask(prompt: &str) -> Result<Option<Password>, Failure> {
    let no_terminal =
        || Failure::refused("a password is needed, and there is no terminal to ask on");
    // A script with every stream redirected must fail, not wait on the terminal behind it.
    if !(io::stdin().is_terminal() || io::stderr().is_terminal()) {
        return Err(no_terminal());
    }
    ASKING.store(true, Ordering::Relaxed);
    let answer = rpassword::prompt_password(prompt);
    ASKING.store(false, Ordering::Relaxed);
    match answer {
        Ok(text) => Ok(Password::new(&text)),
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Err(Failure::Stopped(130)),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Err(Failure::refused("no password was given"))
        }
        Err(_) => Err(no_terminal()),
    }
}

#[cfg_attr(not(unix), expect(dead_code))]
pub(super) fn is_asking_for_password() -> bool {
    ASKING.load(Ordering::Relaxed)
}
