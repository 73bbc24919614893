//! Replaying or continuing a stored game.

use super::Menu;
use crate::{
    data::GameId,
    plain::{failure::Failure, records, start},
};

impl Menu<'_, '_> {
    pub(super) fn history(&mut self) -> Result<(), Failure> {
        if !records::history(self.console, self.service, None)? {
            return Ok(());
        }
        self.take_commands("Type a game's number to replay or continue it", |menu, line| {
            let id = line.parse().map_err(|_| Failure::usage("that is not a game's number"))?;
            menu.open(id)
        })
    }

    pub(super) fn resume_latest(&mut self) -> Result<(), Failure> {
        let latest = self.service.latest_unfinished()?;
        let latest = latest.ok_or_else(|| Failure::refused("there is no unfinished game"))?;
        self.open(latest.id)
    }

    fn open(&mut self, id: GameId) -> Result<(), Failure> {
        let stored = self.service.game(id)?;
        if stored.session.is_over() {
            return start::replay(self.console, &self.settings, &stored.session);
        }
        let table = start::resume(self.console, self.service, &self.settings, &stored)?;
        self.after_game(table)
    }
}
