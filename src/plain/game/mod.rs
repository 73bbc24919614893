//! A game in plain mode: tell what has happened, prompt or wait, and report the result.

mod turn;
mod waiting;

use std::io;

use super::{commentary::Commentary, console::Console, csv_copy, failure::Failure, report};
use crate::{
    data::{Error, Move, TableView},
    play::{Story, narrate},
    rules,
    service::{Service, TableAnswer},
};

struct Game<'a, 'c> {
    console: &'a mut Console<'c>,
    service: &'a Service,
    /// The table as it was last seen. Moves are made in the position that it shows.
    table: TableView,
    commentary: Commentary,
    /// How many of the game's steps need no more telling, and the position after them.
    steps_told: usize,
    position_told: rules::Game,
    waiting: waiting::Said,
}

/// What came of an answer, or of a wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    /// The game may have moved on.
    GoOn,
    /// No step was taken, so the prompt comes again.
    AskAgain,
    /// The person leaves the game unfinished.
    Leave,
}

/// Plays or watches a game that has been introduced, until it ends or is left. Returns the table
/// as it was last seen.
pub(super) fn play(
    console: &mut Console<'_>,
    service: &Service,
    table: TableView,
    commentary: Commentary,
) -> Result<TableView, Failure> {
    // A server's fresh game is told from its start, and one that is over has its last step told.
    let history = table.session.history();
    let steps_told = match history.len() {
        steps if table.is_over() => steps.saturating_sub(1),
        _ if table.is_fresh => 0,
        steps => steps,
    };
    let position_told = history.position(steps_told);
    let waiting = waiting::Said::default();
    let mut game = Game { console, service, table, commentary, steps_told, position_told, waiting };
    game.run()?;
    Ok(game.table)
}

/// Introduces the game that a server has put this guest at, and plays or watches it.
pub(super) fn play_on_server(
    console: &mut Console<'_>,
    service: &Service,
    show_odds: bool,
) -> Result<TableView, Failure> {
    let table = service.view().table.clone().ok_or_else(played_on_elsewhere)?;
    let setup = table.session.setup();
    let number = table.game.unwrap_or_default();
    let mut commentary = Commentary::new(show_odds);
    if table.is_over() {
        report::heading(console, setup)?;
        console.say(format_args!("Game {number} is over. It ended like this."))?;
        return play(console, service, table, commentary);
    }
    report::introduction(console, setup)?;
    if let Some(clock) = table.clock {
        let left = narrate::count(clock.as_secs_f64().ceil() as u64, "second");
        console
            .say(format_args!("This is a tournament game. Each turn has a clock: {left} now."))?;
    }
    if !table.is_fresh {
        console.say(format_args!("Going on with game {number}."))?;
        commentary.standing(console, table.session.game(), setup.names())?;
    }
    play(console, service, table, commentary)
}

fn played_on_elsewhere() -> Failure {
    Failure::refused("that game has been played on elsewhere")
}

impl Game<'_, '_> {
    fn run(&mut self) -> Result<(), Failure> {
        self.hear(self.service.keep_game(self.table.id))?;
        loop {
            match self.service.table(self.table.id) {
                Some(table) => self.table = table,
                None if self.table.is_over() => {}
                // The room has said that a tournament or an experiment has begun.
                None if self.service.view().is_calling_me() => return Ok(()),
                None if self.service.view().table.is_none() => return Err(played_on_elsewhere()),
                // A watcher has been taken to their own game, or to a rematch.
                None => return Ok(self.console.say("Another game is beginning.")?),
            }
            self.tell_new_steps()?;
            if self.table.is_over() {
                return self.finish();
            }
            self.say_remarks()?;
            let outcome = if self.table.needs_no_key() {
                self.hear(self.service.play(&self.table, Move::Roll))?;
                Outcome::GoOn
            } else if self.table.is_own_turn() {
                self.take_turn()?
            } else {
                self.wait()?
            };
            if outcome == Outcome::Leave {
                return self.leave();
            }
        }
    }

    /// Asks the table for a person's move, and says why if it refuses.
    fn make_move(&mut self, wanted: Move) -> Result<Outcome, Failure> {
        match self.hear(self.service.play(&self.table, wanted)) {
            Ok(()) => Ok(Outcome::GoOn),
            Err(Failure::Service(error)) if !matches!(error, Error::CannotGoOn(_)) => {
                self.console.say(narrate::capitalised(error))?;
                Ok(Outcome::AskAgain)
            }
            Err(failure) => Err(failure),
        }
    }

    /// Takes in a table's answer, with any warnings that came of it.
    fn hear(&mut self, answer: TableAnswer) -> Result<(), Failure> {
        for news in self.service.take_news() {
            self.console.warn(news)?;
        }
        if let Some(table) = answer? {
            self.table = table;
        }
        Ok(())
    }

    fn tell_new_steps(&mut self) -> io::Result<()> {
        let session = &self.table.session;
        while let Some(input) = session.history().input(self.steps_told) {
            self.position_told = self.position_told.after(input);
            self.commentary.step(self.console, session, self.steps_told, &self.position_told)?;
            self.steps_told += 1;
        }
        Ok(())
    }

    /// Leaves the game unfinished, and says what becomes of it.
    fn leave(&mut self) -> Result<(), Failure> {
        self.hear(self.service.leave_table(self.table.id))?;
        let table = &self.table;
        if table.is_watched() {
            return Ok(());
        }
        self.console.say(match table.game {
            _ if table.is_in_tournament => {
                "The turn clock runs on, and three missed turns give the game up. To go back: resume"
                    .to_owned()
            }
            _ if table.is_served() => "The game is kept. To go on with it: resume".to_owned(),
            Some(id) if !table.is_unsaved => {
                format!("The game is kept. To go on with it: namerace resume {id} --plain")
            }
            _ => "You have left the game. This position could not be saved.".to_owned(),
        })?;
        Ok(self.console.flush()?)
    }

    fn finish(&mut self) -> Result<(), Failure> {
        let Self { console, service, table, .. } = self;
        let session = &table.session;
        let story = Story::told_to(&service.reader(), session);
        let earlier_skill = table.game.map(|game| service.earlier_skill(game, session.setup()));
        report::ending(console, session, &story, table.seed)?;
        report::accuracy(console, session, &story, earlier_skill)?;
        if let Some(standing) = &table.standing {
            report::top_five(console, session, standing)?;
        }
        report::series(console, session.setup().names(), session.series())?;
        console.flush()?;
        Ok(csv_copy::refresh_if_due(console, service)?)
    }
}
