//! The prompts of a game in plain mode.

use std::io;

use super::{
    Console, Failure,
    answers::{self, Answer, Terms},
    commentary::Commentary,
    report,
};
use crate::{
    play::{PlayerName, Session},
    rules::{Input, Side},
    service::{ActiveGame, Move, Receipt, SaveHandle, Service, Table, Unsaved, Update},
};

struct Game<'a, 'c> {
    console: &'a mut Console<'c>,
    service: &'a Service,
    table: Table,
    handle: SaveHandle,
    commentary: Commentary,
}

/// Returns the game if it was finished.
pub(super) fn run(
    console: &mut Console<'_>,
    service: &Service,
    ActiveGame { table, handle }: ActiveGame,
    commentary: Commentary,
) -> Result<Option<ActiveGame>, Failure> {
    let mut game = Game { console, service, table, handle, commentary };
    game.save()?;
    while game.session().game().winner().is_none() {
        let has_moved =
            if game.session().moves_by_itself() { game.table.advance() } else { game.take_turn()? };
        if !has_moved {
            return game.leave().map(|()| None);
        }
        game.save()?;
        let session = game.table.session();
        game.commentary.step(game.console, session, session.history().len() - 1, session.game())?;
    }
    game.finish()?;
    Ok(Some(ActiveGame { table: game.table, handle: game.handle }))
}

impl Game<'_, '_> {
    const fn session(&self) -> &Session {
        self.table.session()
    }

    fn save(&mut self) -> Result<(), Failure> {
        self.note(self.service.save(&self.handle, self.session()))
    }

    fn save_for_good(&mut self) -> Result<Option<Receipt>, Failure> {
        if self.table.has_failed() {
            self.note(self.service.save_for_good(&self.handle, self.session()))?;
        }
        Ok(self.table.receipt().filter(|_| !self.table.has_failed()).cloned())
    }

    fn note(&mut self, outcome: Result<Receipt, Unsaved>) -> Result<(), Failure> {
        if let Some(news) = self.service.take_news() {
            self.console.warn(news)?;
        }
        match self.table.note_save(outcome) {
            Update::PlayOn => Ok(()),
            Update::Warn(warning) | Update::Refuse(warning) => Ok(self.console.warn(warning)?),
            Update::Stop(reason) => Err(Failure::Refused(reason)),
        }
    }

    fn leave(&mut self) -> Result<(), Failure> {
        // The file may have gone since the last step, and then the game is not kept yet.
        self.save()?;
        match self.save_for_good()? {
            Some(Receipt { id, .. }) => self.console.say(format_args!(
                "The game is kept. To go on with it: namerace resume {id} --plain"
            )),
            None => self.console.say("You have left the game. This position could not be saved."),
        }?;
        Ok(self.console.flush()?)
    }

    fn finish(&mut self) -> Result<(), Failure> {
        let receipt = self.save_for_good()?;
        let (standing, is_first_win) =
            receipt.map_or((None, false), |receipt| (receipt.standing, receipt.is_first_win));
        let session = self.table.session();
        report::ending(self.console, session, self.table.seed())?;
        if let Some(standing) = standing {
            report::top_five(self.console, session, &standing)?;
        }
        report::series(self.console, session.setup().names(), session.series())?;
        report::suggestion(self.console, session, is_first_win)?;
        self.console.flush()?;
        Ok(super::do_chore(self.console, self.service)?)
    }

    /// Asks until a step has been taken. False if they leave instead.
    fn take_turn(&mut self) -> Result<bool, Failure> {
        let prompt = self.commentary.prepare(self.console, self.table.session(), Terms::LOCAL)?;
        loop {
            let word = self.console.ask_word(&prompt)?;
            let answer = match answers::interpret(
                self.console,
                self.table.session(),
                &mut self.commentary,
                word.as_deref(),
                Terms::LOCAL,
            )? {
                Some(Answer::GiveUp) => self.ask_who_gives_up()?,
                answer => answer,
            };
            match answer {
                Some(Answer::PlayOn) => return Ok(self.table.advance()),
                Some(Answer::Choose(side, input)) => {
                    return Ok(self.table.play(side, Move::Choose(input)).is_ok());
                }
                Some(Answer::Leave) => return Ok(false),
                Some(Answer::Hint(side)) => self.hint(side)?,
                Some(Answer::GiveUp) | None => {}
            }
        }
    }

    /// `None` if they think better of it.
    fn ask_who_gives_up(&mut self) -> io::Result<Option<Answer>> {
        let setup = self.table.session().setup();
        let give_up = |side| Ok(Some(Answer::Choose(side, Input::GiveUp(side))));
        if !setup.has_two_people() {
            return give_up(Side::First);
        }
        let [first, second] = setup.names().0;
        let prompt = format!("Who gives up? 1 for {first}, 2 for {second}; Enter plays on");
        loop {
            let Some(answer) = self.console.ask(&prompt)? else { return Ok(Some(Answer::Leave)) };
            let name = answer.parse::<PlayerName>().ok();
            let named = Side::BOTH.into_iter().find(|&side| setup.person(side) == name.as_ref());
            match answer.parse().ok().and_then(Side::numbered).or(named) {
                Some(side) => return give_up(side),
                None if answer.is_empty() => return Ok(None),
                None if answer.eq_ignore_ascii_case("leave") => return Ok(Some(Answer::Leave)),
                None if self.commentary.explain(
                    self.console,
                    &answer.to_lowercase(),
                    self.table.session().game(),
                    setup.names(),
                    "Give a number or a name",
                )? => {}
                None => self.console.say("That is not one of the answers.")?,
            }
        }
    }

    fn hint(&mut self, side: Side) -> Result<(), Failure> {
        if !answers::wants_hint(self.console, self.table.session(), &mut self.commentary)? {
            return Ok(());
        }
        self.table.play(side, Move::Hint)?;
        self.save()?;
        if !self.table.may_show_hint() {
            return Ok(self.console.say("There is no hint until the game can be saved.")?);
        }
        Ok(answers::hint(self.console, self.table.session().game(), side)?)
    }
}
