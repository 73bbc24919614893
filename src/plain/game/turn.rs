//! The turn of a person at this console.

use super::{Game, Outcome};
use crate::{
    data::Move,
    plain::{
        answers::{self, Answer},
        console::word,
        failure::Failure,
    },
    play::PlayerName,
    rules::Side,
};

impl Game<'_, '_> {
    /// Prompts until the game moves on, by the player's answer or without it, or until they leave.
    pub(super) fn take_turn(&mut self) -> Result<Outcome, Failure> {
        let prompt = self.commentary.prepare(self.console, &self.table)?;
        loop {
            self.console.prompt(&prompt)?;
            if self.is_prompt_overtaken()? {
                self.console.say("")?;
                return Ok(Outcome::GoOn);
            }
            let typed = self.console.answer()?.map(|answer| word(&answer));
            let answer = answers::interpret(
                self.console,
                &self.table,
                &mut self.commentary,
                typed.as_deref(),
            )?;
            let outcome = match answer {
                Some(Answer::PlayOn) => self.make_move(Move::Roll)?,
                Some(Answer::Choose(choice)) => self.make_move(Move::Choose(choice))?,
                Some(Answer::GiveUp) if self.table.is_shared() => self.ask_who_gives_up()?,
                Some(Answer::GiveUp) => self.make_move(Move::GiveUp)?,
                Some(Answer::Hint(side)) => {
                    self.offer_hint(side)?;
                    Outcome::AskAgain
                }
                Some(Answer::Leave) => Outcome::Leave,
                None => Outcome::AskAgain,
            };
            if outcome != Outcome::AskAgain {
                return Ok(outcome);
            }
        }
    }

    fn offer_hint(&mut self, side: Side) -> Result<(), Failure> {
        // A game without hints has no price to ask about. Its table refuses, and says why.
        if self.table.has_hints()
            && !answers::wants_hint(self.console, &self.table.session, &mut self.commentary)?
        {
            return Ok(());
        }
        if self.make_move(Move::Hint)? == Outcome::GoOn {
            answers::hint(self.console, &self.table.session, side)?;
        }
        Ok(())
    }

    /// Two people may also play on instead.
    fn ask_who_gives_up(&mut self) -> Result<Outcome, Failure> {
        let setup = self.table.session.setup();
        let [first, second] = setup.names().0;
        let prompt = format!("Who gives up? 1 for {first}, 2 for {second}; Enter plays on");
        while let Some(answer) = self.console.ask(&prompt)? {
            let numbered = answer.parse().ok().and_then(Side::numbered);
            let name = answer.parse::<PlayerName>().ok();
            let named = Side::BOTH.into_iter().find(|&side| setup.person(side) == name.as_ref());
            if let Some(side) = numbered.or(named) {
                return self.make_move(Move::GiveUpFor(side));
            }
            if answer.is_empty() {
                return Ok(Outcome::AskAgain);
            }
            if answer.eq_ignore_ascii_case("leave") {
                break;
            }
            let word = answer.to_lowercase();
            let help = "Give a number or a name";
            let game = self.table.session.game();
            if !self.commentary.explain(self.console, &word, game, setup.names(), help)? {
                self.console.say("That is not one of the answers.")?;
            }
        }
        Ok(Outcome::Leave)
    }
}
