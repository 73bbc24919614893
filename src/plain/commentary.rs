//! A game told as it goes. The board is read out after every turn, and the rest only when it is
//! news, since a screen reader speaks every word.

use std::io;

use super::{console::Console, terms::listed};
use crate::{
    data::TableView,
    odds::Odds,
    play::{Names, Session, narrate::each},
    rules::{Break, Event, Game, Need},
};

pub(super) struct Commentary {
    show_odds: bool,

    /// Whether the board has been read out since the last step.
    has_read_board: bool,
    /// The lines that were last said under the board.
    said: Vec<String>,
    outlook: Option<String>,
    /// Whether a prompt to roll has listed every answer.
    has_explained_roll: bool,
    /// Whether a prompt to decide has listed every answer.
    has_explained_decision: bool,
}

impl Commentary {
    /// The words that [`explain`](Self::explain) answers.
    pub(super) const QUESTIONS: [&str; 4] = ["board", "score", "help", "?"];

    pub(super) const fn new(show_odds: bool) -> Self {
        Self {
            show_odds,
            has_read_board: false,
            said: Vec::new(),
            outlook: None,
            has_explained_roll: false,
            has_explained_decision: false,
        }
    }

    /// Tells of one step, and of the standing if that ends a turn. `game` is the position after it.
    pub(super) fn step(
        &mut self,
        console: &mut Console<'_>,
        session: &Session,
        step: usize,
        game: &Game,
    ) -> io::Result<()> {
        let names = session.setup().names();
        let events = session.history().events_of(step);
        self.has_read_board = false;
        // A coin flip gets no sentence of its own, because the roll's sentence tells of it.
        for &event in events.iter().filter(|event| !matches!(event, Event::Flipped { .. })) {
            console.say(session.kind().sentence(event, names).text)?;
        }
        // A game that rolls by itself would have its whole board read out several times for each
        // decision, so its board waits until someone is prompted, or a round ends.
        let is_due = if session.kind().rolls_itself() {
            game.at_break() == Break::Round || game.winner().is_some()
        } else {
            game.ends_turn(session.history().input(step))
        };
        if is_due { self.say_changes(console, game, names) } else { Ok(()) }
    }

    /// Reads out the whole position.
    pub(super) fn standing(
        &mut self,
        console: &mut Console<'_>,
        game: &Game,
        names: Names<'_>,
    ) -> io::Result<()> {
        self.said.clear();
        self.has_read_board = false;
        self.say_changes(console, game, names)
    }

    fn say_changes(
        &mut self,
        console: &mut Console<'_>,
        game: &Game,
        names: Names<'_>,
    ) -> io::Result<()> {
        if !self.has_read_board {
            for line in game.standing(names) {
                console.say(format_args!("  {line}"))?;
            }
            self.has_read_board = true;
        }
        let under_board: Vec<String> =
            game.scoring(names).into_iter().chain(self.odds(game, names)).collect();
        for line in &under_board {
            if !self.said.contains(line) {
                console.say(format_args!("  {line}"))?;
            }
        }
        self.said = under_board;
        console.say("")
    }

    fn odds(&self, game: &Game, names: Names<'_>) -> Option<String> {
        let is_shown = self.show_odds && game.winner().is_none() && !game.is_bound_for_decision();
        if !is_shown {
            return None;
        }
        let odds = Odds::of(game);
        Some(format!("To win: {}", each(names, |side| odds.percent(side))))
    }

    /// Answers `board`, `score` or `help`, and returns whether the word was one of them.
    pub(super) fn explain(
        &mut self,
        console: &mut Console<'_>,
        word: &str,
        game: &Game,
        names: Names<'_>,
        answers: &str,
    ) -> io::Result<bool> {
        match word {
            "board" => self.standing(console, game, names)?,
            "score" => {
                console.say(format_args!("Score: {}", each(names, |side| game.points()[side])))?
            }
            "help" | "?" => console.say(format_args!(
                "{answers}. board reads the position out, and score gives the points."
            ))?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Says what is at stake, and returns the prompt, which lists every answer only at first.
    pub(super) fn prepare(
        &mut self,
        console: &mut Console<'_>,
        table: &TableView,
    ) -> io::Result<String> {
        let session = &table.session;
        let names = session.setup().names();
        let game = session.game();
        let outlook = game.outlook(names);
        if outlook != self.outlook
            && let Some(outlook) = &outlook
        {
            console.say(outlook)?;
        }
        self.outlook = outlook;
        if session.kind().rolls_itself()
            && let Some(settled) = session.history().settled(session.history().len())
        {
            self.say_changes(console, &settled, names)?;
        }
        let has_explained = match game.need() {
            Need::Decision(_) => &mut self.has_explained_decision,
            _ => &mut self.has_explained_roll,
        };
        if !*has_explained {
            *has_explained = true;
            return Ok(format!("{}; help says more", listed(table)));
        }
        let mover = game.mover().map_or("", |side| names[side]);
        Ok(match game.need() {
            Need::Decision(_) => format!("{mover}: {}", game.question()),
            Need::Coin => "Flip?".to_owned(),
            _ => format!("{mover}: Enter rolls"),
        })
    }
}
