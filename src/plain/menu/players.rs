//! The list of players, and changes to it.

use super::Menu;
use crate::{
    plain::{failure::Failure, sign_in},
    play::{PlayerName, narrate},
    service::Entry,
};

impl Menu<'_, '_> {
    pub(super) fn players(&mut self) -> Result<(), Failure> {
        let names: Vec<String> =
            self.service.players()?.iter().map(|player| player.name.to_string()).collect();
        let names = if names.is_empty() { "none yet".to_owned() } else { names.join("; ") };
        self.console.say(format_args!("Players: {names}"))?;
        self.take_commands("Type add, rename, remove or password, and a name", Self::change_player)
    }

    fn change_player(&mut self, line: &str) -> Result<(), Failure> {
        let service = self.service;
        let (command, name) = narrate::first_word(line);
        let name = || name.parse::<PlayerName>().map_err(Failure::usage);
        let mut proof = || sign_in::sign_in(self.console, service, &name()?, Entry::Manage);
        let outcome = match command.to_lowercase().as_str() {
            "add" => format!("Added {}.", service.add_player(&name()?)?),
            "rename" => {
                let proof = proof()?;
                let Some(new) = self.ask("The new name")? else { return Ok(()) };
                let new = new.parse().map_err(Failure::usage)?;
                format!("Renamed to {}.", service.rename_player(&proof, &new)?)
            }
            "remove" => {
                let proof = proof()?;
                let question = format!("Remove {}? Their games and scores stay.", proof.name());
                if !self.console.confirm(&question)? {
                    return Ok(());
                }
                service.remove_player(&proof)?;
                format!("Removed {}.", proof.name())
            }
            "password" => {
                let proof = proof()?;
                let new = sign_in::new_password(self.console)?;
                service.set_password(&proof, new.as_ref())?;
                let which = if new.is_some() { "a new" } else { "no" };
                format!("{} has {which} password.", proof.name())
            }
            _ => "That is not one of the answers.".to_owned(),
        };
        Ok(self.console.say(outcome)?)
    }
}
