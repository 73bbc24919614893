//! The game loop: tell what has happened, prompt or wait, and report the result.

use std::io;

use super::{
    local::Local,
    location::Location,
    outcome::{Next, Outcome},
    served::{Served, latest_view},
};
use crate::{
    plain::{
        answers::{self, Answer},
        commentary::Commentary,
        console::{Console, word},
        failure::Failure,
        report,
    },
    play::{Session, Story},
    rules::Side,
    service::{ActiveGame, Service, room::TableView},
};

/// Plays a game at this keyboard. Returns the game if it was finished.
pub(in crate::plain) fn play_local(
    console: &mut Console<'_>,
    service: &Service,
    mut active: ActiveGame,
    commentary: Commentary,
) -> Result<Option<ActiveGame>, Failure> {
    let steps_told = active.session().history().len();
    let location = Location::Local(Local::new(service, &mut active));
    Game { console, location, commentary, steps_told }.run()?;
    let is_finished = active.session().game().winner().is_some();
    Ok(is_finished.then_some(active))
}

/// Plays or watches the game that this connection is at, until it ends or the guest leaves it.
/// Returns the table as it was last seen.
pub(in crate::plain) fn play_served(
    console: &mut Console<'_>,
    service: &Service,
    show_odds: bool,
) -> Result<TableView, Failure> {
    let mut view = latest_view(service)?;
    let served = Served::new(service, &mut view);
    let mut commentary = Commentary::new(show_odds);
    served.introduce(console, &mut commentary)?;
    let steps_told = served.steps_to_skip();
    let location = Location::Served(served);
    Game { console, location, commentary, steps_told }.run()?;
    Ok(view)
}

struct Game<'a, 'c> {
    console: &'a mut Console<'c>,
    location: Location<'a>,
    commentary: Commentary,
    /// How many of the game's steps need no more telling.
    steps_told: usize,
}

impl Game<'_, '_> {
    fn run(mut self) -> Result<(), Failure> {
        loop {
            self.location.sync(self.console)?;
            self.tell_new_steps()?;
            self.location.say_remarks(self.console)?;
            let outcome = match self.location.next() {
                Next::Prompt => self.take_turn()?,
                Next::Wait => self.location.wait(self.console, &mut self.commentary)?,
                Next::Finish => return self.finish(),
                Next::OtherTable => return Ok(self.console.say("Another game is beginning.")?),
            };
            if outcome == Outcome::Leave {
                return self.location.leave(self.console);
            }
        }
    }

    fn tell_new_steps(&mut self) -> io::Result<()> {
        let session = self.location.session();
        tell_steps(self.console, &mut self.commentary, session, self.steps_told)?;
        self.steps_told = session.history().len();
        Ok(())
    }

    /// Prompts until the game moves on, by the player's answer or without it, or until they leave.
    fn take_turn(&mut self) -> Result<Outcome, Failure> {
        let terms = self.location.terms();
        let prompt = self.commentary.prepare(self.console, self.location.session(), terms)?;
        loop {
            self.console.prompt(&prompt)?;
            if self.location.is_prompt_overtaken(self.console)? {
                self.console.say("")?;
                return Ok(Outcome::GoOn);
            }
            let typed = self.console.answer()?.map(|answer| word(&answer));
            let answer = answers::interpret(
                self.console,
                self.location.session(),
                &mut self.commentary,
                typed.as_deref(),
                terms,
            )?;
            let outcome = match answer {
                Some(Answer::PlayOn) => self.location.roll(self.console)?,
                Some(Answer::Choose(side, choice)) => {
                    self.location.choose(self.console, side, choice)?
                }
                Some(Answer::GiveUp) => {
                    self.location.give_up(self.console, &mut self.commentary)?
                }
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
        if self.location.terms().has_hints
            && !answers::wants_hint(self.console, self.location.session(), &mut self.commentary)?
        {
            return Ok(());
        }
        if self.location.request_hint(self.console, side)? {
            answers::hint(self.console, self.location.session(), side)?;
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Failure> {
        let ending = self.location.ending(self.console)?;
        let session = self.location.session();
        let story = Story::told_to(&ending.reader, session);
        report::ending(self.console, session, &story, ending.seed)?;
        let earlier = &ending.earlier_skill;
        report::accuracy(self.console, session, &story, earlier)?;
        if let Some(standing) = &ending.standing {
            report::top_five(self.console, session, standing)?;
        }
        report::series(self.console, session.setup().names(), ending.series)?;
        Ok(self.location.after_result(self.console)?)
    }
}

/// Tells every step from `first` on.
fn tell_steps(
    console: &mut Console<'_>,
    commentary: &mut Commentary,
    session: &Session,
    first: usize,
) -> io::Result<()> {
    // Usually only the last step is new. Telling it needs no replay of the game from its start.
    if first + 1 == session.history().len() {
        return commentary.step(console, session, first, session.game());
    }
    let positions_after_steps = session.history().positions().skip(1);
    for (step, game) in positions_after_steps.enumerate().skip(first) {
        commentary.step(console, session, step, &game)?;
    }
    Ok(())
}
