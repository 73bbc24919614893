//! `players`.

use super::{
    args::{self, Json, PlayersCommand},
    console::{self, new_password},
    import::{import_report, nothing_imported},
    output,
    progress::Progress,
};
use crate::{
    plain::{self, Failure},
    play::PlayerName,
    service::{Entry, Service},
    store::{Player, Store, import},
};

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

/// Whoever has a shell has the files too, so adding and resetting go straight to the store.
pub(super) fn change(
    store: &Store,
    service: &Service,
    command: PlayersCommand,
) -> Result<(), Failure> {
    let owner =
        |name: &PlayerName| plain::sign_in(&mut console::standard(), service, name, Entry::Manage);
    let report = match command {
        PlayersCommand::Add { name, password } => {
            let name = store.vet_name(&args::name(&name)?)?;
            store.add_player(&name, password.then(new_password).transpose()?.as_ref())?;
            format!("Added {name}.")
        }
        PlayersCommand::Remove { name } => {
            let proof = owner(&args::name(&name)?)?;
            service.remove_player(&proof)?;
            format!("Removed {}. Their scores and games stay.", proof.name())
        }
        PlayersCommand::Rename { name, new_name } => {
            let new_name = args::name(&new_name)?;
            let proof = owner(&args::name(&name)?)?;
            let new_name = service.rename_player(&proof, &new_name)?;
            store.refresh_csv().into_iter().for_each(output::warn);
            format!("{} is now {new_name}.", proof.name())
        }
        PlayersCommand::ResetPassword { name, password } => {
            let name = args::name(&name)?;
            let new = password.then(new_password).transpose()?;
            store.set_password(&store.account(&name)?, new.as_ref())?;
            format!("{} the password of {name}.", if password { "Replaced" } else { "Cleared" })
        }
        PlayersCommand::Import(request) => {
            let file =
                import::players(&request.file, &request.options()).map_err(nothing_imported)?;
            let progress = Progress::new("Hashing passwords ");
            let hashed = |total| progress.advance(1, total as u64);
            let added = store.import_players(&file.records, request.dry_run, hashed);
            import_report(
                &request,
                &file,
                "player",
                added.map_err(nothing_imported)?,
                |(name, password)| {
                    format!(
                        "{}{}",
                        name.tidied().as_ref().unwrap_or(name),
                        if password.is_some() { ", with a password" } else { "" }
                    )
                },
            )
        }
    };
    output::line(report)
}
