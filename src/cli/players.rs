//! `players`.

use clap::Subcommand;

use super::{
    args::{self, Json},
    console::{self, new_password},
    import::{Import, Unstored, nothing_imported},
    output,
    progress::Progress,
};
use crate::{
    data::{Error, Newcomer, Player},
    plain::{self, Failure},
    play::PlayerName,
    service::{Entry, Service},
    store::{Store, import},
};

#[derive(Debug, Subcommand)]
pub(super) enum PlayersCommand {
    /// Put a name on the list
    Add {
        /// 1 to 100 characters
        name: String,
        /// Ask for a password to protect the name
        #[arg(long)]
        password: bool,
    },
    /// Take a name off the list. Its scores and games stay
    Remove {
        /// A name on the list
        name: String,
    },
    /// Change a name. Its scores and games follow
    Rename {
        /// A name on the list
        name: String,
        /// What to call them from now on
        new_name: String,
    },
    /// Clear a forgotten password
    ResetPassword {
        /// A name on the list
        name: String,
        /// Ask for a new password instead of leaving none
        #[arg(long)]
        password: bool,
    },
    /// Add the names in a class list
    Import(Import),
}

pub(super) fn list(store: &Store, format: &Json) -> Result<(), Failure> {
    let players = store.players()?;
    if format.json {
        let entry = |player: &Player| serde_json::json!({ "name": player.name.as_str() });
        return output::json(&players.iter().map(entry).collect::<Vec<_>>());
    }
    let row = |player: &Player| {
        let has_password = if player.has_password { "yes" } else { "no" };
        [player.name.to_string(), has_password.to_owned()]
    };
    let empty = "No players yet. Add one with `namerace players add NAME`.";
    output::table(["Name", "Password"], players.iter().map(row), empty)
}

/// Changes the list of players. Adding a name and resetting a password need no sign-in, because
/// anyone who can run this command can also edit the files.
pub(super) fn change(
    store: &Store,
    service: &Service,
    command: PlayersCommand,
) -> Result<(), Failure> {
    let sign_in =
        |name: &PlayerName| plain::sign_in(&mut console::standard(), service, name, Entry::Manage);
    let report = match command {
        PlayersCommand::Add { name, password } => {
            let name = store.vet_name(&args::name(&name)?)?;
            let password = if password { Some(new_password()?) } else { None };
            store.add_player(&name, password.as_ref())?;
            format!("Added {name}.")
        }
        PlayersCommand::Remove { name } => {
            let proof = sign_in(&args::name(&name)?)?;
            service.remove_player(&proof)?;
            format!("Removed {}. Their scores and games stay.", proof.name())
        }
        PlayersCommand::Rename { name, new_name } => {
            let new_name = args::name(&new_name)?;
            let proof = sign_in(&args::name(&name)?)?;
            let new_name = service.rename_player(&proof, &new_name)?;
            for warning in store.refresh_csv() {
                output::warn(warning);
            }
            format!("{} is now {new_name}.", proof.name())
        }
        PlayersCommand::ResetPassword { name, password } => {
            let name = args::name(&name)?;
            let new = if password { Some(new_password()?) } else { None };
            store.set_password(&store.account(&name)?, new.as_ref())?;
            format!("{} the password of {name}.", if password { "Replaced" } else { "Cleared" })
        }
        PlayersCommand::Import(request) => return import_list(store, &request),
    };
    output::line(report)
}

fn import_list(store: &Store, request: &Import) -> Result<(), Failure> {
    let file = import::players(&request.file, &request.options()).map_err(nothing_imported)?;
    Unstored { request, file: &file, noun: "player", describe }.store(|dry_run| {
        let progress = Progress::new("Hashing passwords ");
        let on_hashed = |total| progress.advance(1, total as u64);
        store.import_players(&file.records, dry_run, on_hashed).map_err(|error| match error {
            Error::LooksLike(..) => store.look_alikes(&file.records).unwrap_or(vec![error]),
            error => vec![error],
        })
    })
}

fn describe((name, password): &Newcomer) -> String {
    let tidied = name.tidied();
    let name = tidied.as_ref().unwrap_or(name);
    let note = if password.is_some() { ", with a password" } else { "" };
    format!("{name}{note}")
}
