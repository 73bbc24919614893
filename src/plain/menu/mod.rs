//! The numbered menu, from which plain mode reaches everything.

mod new_game;
mod players;
mod records;

use super::{
    coach::{daily, lessons, puzzles},
    commentary::Commentary,
    console::{Console, word},
    csv_copy,
    failure::Failure,
    game, lab,
    records::statistics,
    report,
};
use crate::{
    data::{Setting, Settings, TableView},
    play::{GameKind, Keyword, narrate},
    service::Service,
};

struct Menu<'a, 'c> {
    console: &'a mut Console<'c>,
    service: &'a Service,
    settings: Settings,
    /// The game last finished.
    last: Option<TableView>,
}

#[derive(Clone, Copy)]
enum Item {
    Play(GameKind),
    Open(fn(&mut Menu<'_, '_>) -> Result<(), Failure>),
}

/// The menu's items, each with its word and its label. An item is picked by its number or its word.
fn items() -> Vec<(&'static str, &'static str, Item)> {
    let games = GameKind::ALL.iter().map(|&game| (game.word(), game.title(), Item::Play(game)));
    let others = [
        (
            "daily",
            "Daily puzzles",
            Item::Open(|menu| daily(menu.console, menu.service, &menu.settings, None, None)),
        ),
        ("rematch", "Rematch", Item::Open(|menu| menu.rematch())),
        ("continue", "Continue", Item::Open(|menu| menu.resume_latest())),
        ("rules", "Rules", Item::Open(|menu| menu.rules())),
        ("players", "Players", Item::Open(|menu| menu.players())),
        (
            "leaderboard",
            "Leaderboard",
            Item::Open(|menu| report::leaders(menu.console, menu.service)),
        ),
        ("statistics", "Statistics", Item::Open(|menu| statistics(menu.console, menu.service))),
        ("history", "History", Item::Open(|menu| menu.history())),
        ("settings", "Settings", Item::Open(|menu| menu.change_settings())),
        (
            "puzzles",
            "Puzzle run",
            Item::Open(|menu| puzzles(menu.console, menu.service, &menu.settings, None)),
        ),
        (
            "lessons",
            "Lessons",
            Item::Open(|menu| lessons(menu.console, menu.service, &menu.settings)),
        ),
        ("lab", "The lab", Item::Open(|menu| lab::alone(menu.console, menu.service, None, None))),
    ];
    games.chain(others).collect()
}

pub(crate) fn menu(
    console: &mut Console<'_>,
    service: &Service,
    settings: Settings,
) -> Result<(), Failure> {
    let mut menu = Menu { console, service, settings, last: None };
    let items = items();
    let list: Vec<String> =
        (1..).zip(&items).map(|(number, (_, label, _))| format!("{number}. {label}")).collect();
    menu.console.say(format_args!("namerace\n{}", list.join("\n")))?;
    while let Some(answer) = menu.console.ask_word("Menu: a number, help or quit")? {
        let named = (1..).zip(&items).find(|(number, (key, label, _))| {
            [&number.to_string(), *key, &word(label)].contains(&answer.as_str())
        });
        let outcome = match named.map(|(_, &(_, _, item))| item) {
            Some(Item::Play(kind)) => menu.new_game(kind),
            Some(Item::Open(open)) => open(&mut menu),
            None => match answer.as_str() {
                "q" | "quit" | "leave" => break,
                "" | "help" | "?" => Ok(menu.console.say(list.join("\n"))?),
                "board" | "score" => menu.last_game(&answer),
                _ => Err(Failure::refused("that is not on the menu. help lists it")),
            },
        };
        if let Err(failure) = outcome {
            menu.console.report_and_continue(failure)?;
        }
    }
    Ok(menu.console.flush()?)
}

impl Menu<'_, '_> {
    /// Asks a question. Returns `None` if the user goes back, or the input ends.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        while let Some(answer) = self.console.ask(prompt)? {
            match word(&answer).as_str() {
                "back" | "leave" | "quit" => break,
                "help" | "?" => {
                    self.console.say("Answer as the prompt says, or type back for the menu.")?
                }
                word @ ("board" | "score") => self.last_game(word)?,
                _ => return Ok(Some(answer)),
            }
        }
        Ok(None)
    }

    /// Asks for one of several options, by its number or its words. Enter picks `usual`.
    fn pick<T: Copy + PartialEq>(
        &mut self,
        what: &str,
        options: &[T],
        usual: T,
        label: impl Fn(T) -> String,
    ) -> Result<Option<T>, Failure> {
        let list: Vec<String> = (1..)
            .zip(options)
            .map(|(number, &option)| format!("{number} {}", label(option)))
            .collect();
        let prompt = format!("{what}: {}. Enter for {}", list.join("; "), label(usual));
        while let Some(answer) = self.ask(&prompt)?.as_deref().map(word) {
            let named = (1..).zip(options).find(|&(number, &option)| {
                [number.to_string(), word(&label(option))].contains(&answer)
            });
            if let Some((_, &option)) = named {
                return Ok(Some(option));
            }
            if answer.is_empty() {
                return Ok(Some(usual));
            }
            self.console.say("That is not one of the answers.")?;
        }
        Ok(None)
    }

    /// Asks for commands until an empty line.
    fn take_commands(
        &mut self,
        prompt: &str,
        run_command: fn(&mut Self, &str) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let prompt = format!("{prompt}; Enter goes back");
        while let Some(line) = self.ask(&prompt)? {
            if line.is_empty() {
                break;
            }
            if let Err(failure) = run_command(self, &line) {
                self.console.report_and_continue(failure)?;
            }
            csv_copy::refresh_if_due(self.console, self.service)?;
        }
        Ok(())
    }

    fn last_game(&mut self, word: &str) -> Result<(), Failure> {
        let Some(session) = self.last.as_ref().map(|table| &table.session) else {
            return Ok(self.console.say("No game is being played.")?);
        };
        Commentary::new(false).explain(
            self.console,
            word,
            session.game(),
            session.setup().names(),
            "",
        )?;
        Ok(())
    }

    fn play_game(&mut self, table: TableView) -> Result<(), Failure> {
        let commentary = Commentary::new(self.settings.odds);
        let table = game::play(self.console, self.service, table, commentary)?;
        self.after_game(table)
    }

    fn after_game(&mut self, table: TableView) -> Result<(), Failure> {
        self.last = Some(table).filter(TableView::is_over);
        let advice = if self.last.is_some() { "\nType rematch to play again." } else { "" };
        Ok(self.console.say(advice)?)
    }

    fn rematch(&mut self) -> Result<(), Failure> {
        let last = self.last.as_ref().ok_or_else(|| Failure::refused("finish a game first"))?;
        let Some(table) = self.service.rematch(last.id, None)? else { return Ok(()) };
        report::heading(self.console, table.session.setup())?;
        self.play_game(table)
    }

    fn rules(&mut self) -> Result<(), Failure> {
        let variants = self.settings.variants();
        let picked = self.pick("Rules of", &variants, variants[0], |variant| variant.describe())?;
        if let Some(variant) = picked {
            report::rules(self.console, variant)?;
        }
        Ok(())
    }

    /// Changes a setting. The change holds for this run even if it cannot be saved.
    fn set(&mut self, setting: Setting) -> Result<(), Failure> {
        let before = self.settings.clone();
        self.settings.apply(setting.clone());
        if self.settings != before
            && let Err(error) = self.service.set(&setting)
        {
            self.console.warn(format_args!("that holds for now, but is not saved: {error}"))?;
        }
        Ok(())
    }

    fn change_settings(&mut self) -> Result<(), Failure> {
        self.say_settings()?;
        self.take_commands("Type a setting and its value, such as spots 8", |menu, line| {
            menu.set(Setting::typed(line).map_err(Failure::usage)?)?;
            menu.say_settings()
        })
    }

    fn say_settings(&mut self) -> Result<(), Failure> {
        let Settings { spots, side, rounds, rules, level, odds, .. } = self.settings;
        let rounds = rounds.word();
        let rules = rules.word();
        let level = level.word();
        let odds = if odds { "on" } else { "off" };
        let rows = narrate::count(side, "row");
        Ok(self.console.say(format_args!(
            "spots {spots}, side {side} (Name Chain has {rows}), rounds {rounds}, rules {rules}, \
             level {level}, odds {odds}"
        ))?)
    }
}
