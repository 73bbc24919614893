//! Statistics and stored games, in sentences rather than columns.

use super::Menu;
use crate::{
    data::GameId,
    plain::{failure::Failure, start},
    play::narrate,
};

/// How many games the history lists. `namerace games` lists the rest.
const LISTED: usize = 10;

impl Menu<'_, '_> {
    pub(super) fn statistics(&mut self) -> Result<(), Failure> {
        let (careers, _) = self.service.statistics()?;
        if careers.is_empty() {
            self.console.say("No finished games yet.")?;
        }
        for career in careers {
            let [name, played, won, rate, grade] = career.summary();
            let skill = if grade.is_empty() { grade } else { format!(" Skill: {grade}.") };
            self.console.say(format_args!("{name}: won {won} of {played}, {rate}.{skill}"))?;
        }
        Ok(())
    }

    pub(super) fn history(&mut self) -> Result<(), Failure> {
        let games = self.service.games(None, 0, LISTED)?.rows;
        if games.is_empty() {
            return Ok(self.console.say("No games yet.")?);
        }
        for game in &games {
            let names = game.setup.names();
            let title = game.setup.variant.describe();
            let result = game
                .winner
                .map_or("unfinished".to_owned(), |side| format!("won by {}", names[side]));
            let players = names.0.join(" against ");
            let points = narrate::pair(game.points);
            self.console.say(format_args!(
                "Game {}, {}: {title}; {players}, {points}, {result}",
                game.id, game.day
            ))?;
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
