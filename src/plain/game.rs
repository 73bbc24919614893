//! The prompts of a game in plain mode.

use std::io;

use super::{
    Console, Failure,
    answers::{self, Answer},
    commentary::Commentary,
    report,
};
use crate::{
    play::{PlayerName, Session},
    rules::{Input, Side},
    service::{ActiveGame, Receipt, SaveState, Service, Unsaved, Verdict},
};

struct Game<'a, 'c> {
    console: &'a mut Console<'c>,
    service: &'a Service,
    session: Session,
    keeping: SaveState,
    commentary: Commentary,
}

/// Returns the game if it was finished.
pub(super) fn run(
    console: &mut Console<'_>,
    service: &Service,
    ActiveGame { session, keeping }: ActiveGame,
    commentary: Commentary,
) -> Result<Option<ActiveGame>, Failure> {
    let mut game = Game { console, service, session, keeping, commentary };
    game.save()?;
    while game.session.game().winner().is_none() {
        let has_moved =
            if game.session.moves_by_itself() { game.session.advance() } else { game.take_turn()? };
        if !has_moved {
            return game.leave().map(|()| None);
        }
        game.save()?;
        let Game { console, session, commentary, .. } = &mut game;
        commentary.step(console, session, session.history().len() - 1, session.game())?;
    }
    game.finish()?;
    Ok(Some(ActiveGame { session: game.session, keeping: game.keeping }))
}

impl Game<'_, '_> {
    fn save(&mut self) -> Result<(), Failure> {
        self.note(self.service.save(self.keeping.handle(), &self.session))
    }

    fn save_for_good(&mut self) -> Result<Option<Receipt>, Failure> {
        if self.keeping.has_failed() {
            self.note(self.service.save_for_good(self.keeping.handle(), &self.session))?;
        }
        Ok(self.keeping.receipt().filter(|_| !self.keeping.has_failed()).cloned())
    }

    fn note(&mut self, outcome: Result<Receipt, Unsaved>) -> Result<(), Failure> {
        if let Some(news) = self.service.take_news() {
            self.console.warn(news)?;
        }
        match self.keeping.note(outcome, &mut self.session) {
            Verdict::PlayOn => Ok(()),
            Verdict::Warn(warning) => Ok(self.console.warn(warning)?),
            Verdict::Stop(reason) => Err(Failure::Refused(reason)),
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
        report::ending(self.console, &self.session, self.keeping.seed(&self.session))?;
        if let Some(standing) = standing {
            report::top_five(self.console, &self.session, &standing)?;
        }
        report::series(self.console, self.session.setup().names(), self.session.series())?;
        report::suggestion(self.console, &self.session, is_first_win)?;
        self.console.flush()?;
        Ok(super::do_chore(self.console, self.service)?)
    }

    /// Asks until a step has been taken. False if they leave instead.
    fn take_turn(&mut self) -> Result<bool, Failure> {
        let prompt = self.commentary.prepare(self.console, &self.session, true)?;
        loop {
            let word = self.console.ask_word(&prompt)?;
            let answer = match answers::interpret(
                self.console,
                &self.session,
                &mut self.commentary,
                word.as_deref(),
                true,
            )? {
                Some(Answer::GiveUp) => self.ask_who_gives_up()?,
                answer => answer,
            };
            match answer {
                Some(Answer::PlayOn) => return Ok(self.session.advance()),
                Some(Answer::Choose(side, input)) => {
                    return Ok(self.session.submit(side, input).is_ok());
                }
                Some(Answer::Leave) => return Ok(false),
                Some(Answer::Hint(side)) => self.hint(side)?,
                Some(Answer::GiveUp) | None => {}
            }
        }
    }

    /// `None` if they think better of it.
    fn ask_who_gives_up(&mut self) -> io::Result<Option<Answer>> {
        let setup = self.session.setup();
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
                    self.session.game(),
                    setup.names(),
                    "Give a number or a name",
                )? => {}
                None => self.console.say("That is not one of the answers.")?,
            }
        }
    }

    fn hint(&mut self, side: Side) -> Result<(), Failure> {
        if !answers::wants_hint(self.console, &self.session, &mut self.commentary)? {
            return Ok(());
        }
        self.session.mark_hinted();
        self.save()?;
        if !self.keeping.may_show_hint() {
            return Ok(self.console.say("There is no hint until the game can be saved.")?);
        }
        Ok(answers::hint(self.console, self.session.game(), side)?)
    }
}
