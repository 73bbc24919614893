//! The prompts of a game in plain mode.

use std::io;

use super::{Console, Failure, report};
use crate::{
    play::{Names, PlayerName, Session, narrate},
    rules,
    rules::{Input, Need, Side},
    service::{Keeping, Receipt, Service, Sitting, Unsaved, Verdict},
};

enum Answer {
    PlayOn,
    Submit(Side, Input),
    Leave,
}

struct Game<'a, 'c> {
    console: &'a mut Console<'c>,
    service: &'a Service,
    session: Session,
    keeping: Keeping,
    show_odds: bool,
}

pub(super) fn run(
    console: &mut Console<'_>,
    service: &Service,
    Sitting { session, keeping }: Sitting,
    show_odds: bool,
) -> Result<(), Failure> {
    let mut game = Game { console, service, session, keeping, show_odds };
    game.save()?;
    while game.session.game().winner().is_none() {
        let answer = if game.session.moves_by_itself() { Answer::PlayOn } else { game.ask()? };
        match answer {
            Answer::PlayOn => game.session.advance(),
            Answer::Submit(side, input) => game.session.submit(side, input).is_ok(),
            Answer::Leave => return game.leave(),
        };
        game.save()?;
        let Game { console, session, .. } = &mut game;
        report::step(console, session, session.history().len() - 1, session.game(), show_odds)?;
    }
    game.finish()
}

impl Game<'_, '_> {
    fn save(&mut self) -> Result<(), Failure> {
        self.note(self.service.save(self.keeping.ticket(), &self.session))
    }

    fn save_for_good(&mut self) -> Result<Option<Receipt>, Failure> {
        if self.keeping.has_failed() {
            self.note(self.service.save_for_good(self.keeping.ticket(), &self.session))?;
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
        report::suggestion(self.console, &self.session, is_first_win)?;
        self.console.flush()?;
        let warnings = self.service.take_chore().map(|chore| chore()).unwrap_or_default();
        Ok(warnings.into_iter().try_for_each(|warning| self.console.warn(warning))?)
    }

    fn ask(&mut self) -> Result<Answer, Failure> {
        if let Some(outlook) = self.session.game().outlook(self.session.setup().names()) {
            self.console.say(outlook)?;
        }
        let (history, names) = (self.session.history(), self.session.setup().names());
        if self.show_odds
            && self.session.kind().facts().flows
            && let Some(game) = history.settled(history.len())
        {
            report::odds(self.console, &game, names)?;
        }
        let (decider, prompt) = (self.session.decider(), self.prompt());
        let choices = self.session.game().legal_inputs();
        loop {
            let Some(answer) = self.console.ask_word(&prompt)? else { return Ok(Answer::Leave) };
            let means = |&choice: &Input| {
                let (word, key) = narrate::choice(choice);
                [key.to_string(), word.replace(' ', ""), word.replace(" again", "")]
                    .contains(&answer)
            };
            match (answer.as_str(), decider, choices.iter().copied().find(means)) {
                ("leave", ..) => return Ok(Answer::Leave),
                ("board", ..) => report::standing(
                    self.console,
                    self.session.game(),
                    self.session.setup().names(),
                    self.show_odds,
                )?,
                ("" | "y" | "yes", None, _) => return Ok(Answer::PlayOn),
                (_, Some(side), Some(choice)) => return Ok(Answer::Submit(side, choice)),
                ("h" | "hint", Some(side), _) => self.hint(side)?,
                ("n" | "no" | "q" | "quit", ..) => {
                    if let Some(answer) = self.ask_who_gives_up()? {
                        return Ok(answer);
                    }
                }
                _ => refuse(
                    self.console,
                    self.session.game(),
                    self.session.setup().names(),
                    &answer,
                )?,
            }
        }
    }

    fn prompt(&self) -> String {
        let (setup, game) = (self.session.setup(), self.session.game());
        let forfeit = setup.forfeit();
        let mover = game.mover().map_or("", |side| setup.names()[side]);
        let question = match game.need() {
            Need::Decision(_) => {
                let board =
                    if self.session.kind().facts().flows { "; board reads it out" } else { "" };
                format!("{mover}: {}, h for a hint{board}", game.question())
            }
            Need::Coin => "Enter flips the coin".to_owned(),
            _ => format!("{mover}: Enter rolls a die"),
        };
        format!("{question}; n gives up, which {forfeit}; leave keeps it for later")
    }

    /// `None` if they think better of it.
    fn ask_who_gives_up(&mut self) -> io::Result<Option<Answer>> {
        let setup = self.session.setup();
        let give_up = |side| Ok(Some(Answer::Submit(side, Input::GiveUp(side))));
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
                None => self.console.say("That is not one of the answers.")?,
            }
        }
    }

    fn hint(&mut self, side: Side) -> Result<(), Failure> {
        if self.session.hint_has_a_price() {
            let prompt = "A hinted game stays off the leaderboard. Show the hint? y or n";
            if !matches!(self.console.ask_word(prompt)?.as_deref(), Some("y" | "yes" | "h")) {
                return Ok(());
            }
        }
        self.session.mark_hinted();
        self.save()?;
        if !self.keeping.may_show_hint() {
            return Ok(self.console.say("There is no hint until the game can be saved.")?);
        }
        let game = self.session.game();
        let hint = narrate::hint(game, side, &crate::odds::choices(game, side));
        Ok(self.console.say(format_args!("Your chance of winning: {hint}."))?)
    }
}

/// Says what is wrong with an answer.
pub(super) fn refuse(
    console: &mut Console<'_>,
    game: &rules::Game,
    names: Names<'_>,
    answer: &str,
) -> io::Result<()> {
    let objection = answer.parse().ok().and_then(|number| game.objection(number, names));
    console.say(objection.as_deref().unwrap_or("That is not one of the answers."))
}
