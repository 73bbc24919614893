//! The questions before a game. Enter takes the answers given last time.

use super::Menu;
use crate::{
    data::Setting,
    plain::{failure::Failure, report, sign_in},
    play::{COMPUTER, GameKind, Keyword, Level, PlayerName},
    rules::Rules,
};

impl Menu<'_, '_> {
    pub(super) fn new_game(&mut self, kind: GameKind) -> Result<(), Failure> {
        let usual = self.settings.player.clone();
        let prompt = match &usual {
            Some(name) => format!("Your name. Enter for {name}"),
            None => "What is your name?".to_owned(),
        };
        let Some(answer) = self.ask(&prompt)? else { return Ok(()) };
        let name = match usual {
            Some(name) if answer.is_empty() => name,
            _ => answer.parse::<PlayerName>().map_err(Failure::usage)?,
        };
        let first = sign_in::enrol(self.console, self.service, &name, kind)?;
        self.set(Setting::Player(first.name().clone()))?;

        let Some(answer) = self.ask("A second person's name, or Enter to play the computer")?
        else {
            return Ok(());
        };
        let second = if answer.is_empty() || answer.eq_ignore_ascii_case(COMPUTER) {
            None
        } else {
            let name = answer.parse().map_err(Failure::usage)?;
            Some(sign_in::enrol(self.console, self.service, &name, kind)?)
        };

        let rule_sets: Vec<Rules> = kind.facts().rule_sets.iter().map(|set| set.rules).collect();
        if rule_sets.len() > 1 {
            let Some(rules) = self.pick("Rules", &rule_sets, self.settings.rules, Rules::label)?
            else {
                return Ok(());
            };
            self.set(Setting::Rules(rules))?;
        }
        let wanted = self.settings.variant(kind, None);
        if let Err(error) = wanted.start() {
            self.console
                .say(format_args!("{error}, so this game has {}.", wanted.playable().size))?;
        }
        if wanted.has_decisions() && second.is_none() {
            let Some(level) = self.pick("Level", Level::ALL, self.settings.level, Level::label)?
            else {
                return Ok(());
            };
            self.set(Setting::Level(level))?;
        }

        let table =
            self.service.begin(wanted.playable(), self.settings.level, first, second, None)?;
        report::introduction(self.console, table.session.setup())?;
        self.play_game(table)
    }
}
