//! A table in this process. Plain mode saves the game itself, and everyone shares one keyboard.

use std::io;

use super::outcome::{Ending, Next, Outcome};
use crate::{
    plain::{commentary::Commentary, console::Console, csv_copy, failure::Failure, report},
    play::{PlayerName, Session},
    rules::Side,
    service::{ActiveGame, Move, Receipt, SaveHandle, Service, Table, Unsaved, Update},
};

pub(super) struct Local<'a> {
    service: &'a Service,
    table: &'a mut Table,
    handle: &'a SaveHandle,
}

impl<'a> Local<'a> {
    pub(super) const fn new(service: &'a Service, active: &'a mut ActiveGame) -> Self {
        Self { service, table: &mut active.table, handle: &active.handle }
    }

    pub(super) const fn session(&self) -> &Session {
        self.table.session()
    }

    pub(super) fn next(&self) -> Next {
        if self.session().game().winner().is_some() {
            Next::Finish
        } else if self.session().moves_by_itself() {
            Next::Wait
        } else {
            Next::Prompt
        }
    }

    /// Flips, rolls, or lets the computer decide. A game that cannot move on is left.
    pub(super) fn advance(&mut self) -> Outcome {
        if self.table.advance() { Outcome::GoOn } else { Outcome::Leave }
    }

    /// Makes a person's move. A game that refuses a move that it offered is left.
    pub(super) fn play(&mut self, side: Side, wanted: Move) -> Outcome {
        match self.table.play(side, wanted) {
            Ok(()) => Outcome::GoOn,
            Err(_) => Outcome::Leave,
        }
    }

    /// Gives the game up. Two people are first asked which of them does, and may play on instead.
    pub(super) fn give_up(
        &mut self,
        console: &mut Console<'_>,
        commentary: &mut Commentary,
    ) -> io::Result<Outcome> {
        let setup = self.session().setup();
        if !setup.has_two_people() {
            return Ok(self.play(Side::First, Move::GiveUp));
        }
        let [first, second] = setup.names().0;
        let prompt = format!("Who gives up? 1 for {first}, 2 for {second}; Enter plays on");
        while let Some(answer) = console.ask(&prompt)? {
            let numbered = answer.parse().ok().and_then(Side::numbered);
            let name = answer.parse::<PlayerName>().ok();
            let named = Side::BOTH.into_iter().find(|&side| setup.person(side) == name.as_ref());
            if let Some(side) = numbered.or(named) {
                return Ok(self.play(side, Move::GiveUp));
            }
            if answer.is_empty() {
                return Ok(Outcome::AskAgain);
            }
            if answer.eq_ignore_ascii_case("leave") {
                break;
            }
            let word = answer.to_lowercase();
            let help = "Give a number or a name";
            if !commentary.explain(console, &word, self.session().game(), setup.names(), help)? {
                console.say("That is not one of the answers.")?;
            }
        }
        Ok(Outcome::Leave)
    }

    pub(super) fn request_hint(
        &mut self,
        console: &mut Console<'_>,
        side: Side,
    ) -> Result<bool, Failure> {
        self.table.play(side, Move::Hint)?;
        self.save(console)?;
        let may_show = self.table.may_show_hint();
        if !may_show {
            console.say("There is no hint until the game can be saved.")?;
        }
        Ok(may_show)
    }

    pub(super) fn leave(&mut self, console: &mut Console<'_>) -> Result<(), Failure> {
        // The file may have gone since the last step, and then the game is not kept yet.
        self.save(console)?;
        self.retry_failed_save(console)?;
        match self.current_receipt() {
            Some(Receipt { id, .. }) => console.say(format_args!(
                "The game is kept. To go on with it: namerace resume {id} --plain"
            ))?,
            None => console.say("You have left the game. This position could not be saved.")?,
        }
        Ok(console.flush()?)
    }

    pub(super) fn ending(&mut self, console: &mut Console<'_>) -> Result<Ending, Failure> {
        self.retry_failed_save(console)?;
        let id = self.current_receipt().map(|receipt| receipt.id);
        Ok(Ending {
            earlier_skill: self.service.earlier_skill(id, self.session().setup()),
            reader: self.service.reader(),
            seed: self.table.seed(),
            standing: self.current_receipt().and_then(|receipt| receipt.standing.clone()),
            series: self.session().series(),
        })
    }

    /// Suggests what to play next, and brings the leaderboard's CSV copy up to date.
    pub(super) fn after_result(&self, console: &mut Console<'_>) -> io::Result<()> {
        if self.current_receipt().is_some_and(|receipt| receipt.is_first_game) {
            report::suggestion(console, self.session())?;
        }
        console.flush()?;
        csv_copy::refresh_if_due(console, self.service)
    }

    pub(super) fn save(&mut self, console: &mut Console<'_>) -> Result<(), Failure> {
        let saved = self.service.save(self.handle, self.session());
        self.note_save(console, saved)
    }

    /// Makes a last attempt to save a game that has been going on unsaved.
    fn retry_failed_save(&mut self, console: &mut Console<'_>) -> Result<(), Failure> {
        if !self.table.has_failed() {
            return Ok(());
        }
        let saved = self.service.save_for_good(self.handle, self.session());
        self.note_save(console, saved)
    }

    fn note_save(
        &mut self,
        console: &mut Console<'_>,
        saved: Result<Receipt, Unsaved>,
    ) -> Result<(), Failure> {
        if let Some(news) = self.service.take_news() {
            console.warn(news)?;
        }
        match self.table.note_save(saved) {
            Update::PlayOn => Ok(()),
            Update::Warn(warning) | Update::Refuse(warning) => Ok(console.warn(warning)?),
            Update::Stop(reason) => Err(Failure::Refused(reason)),
        }
    }

    /// The receipt of the last save, unless that save failed.
    fn current_receipt(&self) -> Option<&Receipt> {
        if self.table.has_failed() { None } else { self.table.receipt() }
    }
}
