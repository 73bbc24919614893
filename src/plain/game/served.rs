//! A table on a server, for a player or a watcher. The server makes the moves and saves them.

use std::io;

use super::outcome::{Ending, Next, Outcome};
use crate::{
    plain::{
        answers::{GIVE_UP, NO},
        commentary::Commentary,
        console::{Console, word},
        failure::Failure,
        report,
        terms::Terms,
    },
    play::{Session, narrate},
    service::{Move, Service, room::TableView},
};

pub(super) struct Served<'a> {
    service: &'a Service,
    /// The table as it was at the last refresh. Moves are made in the position that it shows.
    view: &'a mut TableView,
    /// Whether this watcher has been taken to another game: their own, or a rematch.
    is_called_away: bool,
    /// The remarks that held when they were last said.
    remarks: Vec<String>,
    /// The number of steps that the game had when "Waiting for" was last said.
    waited_at: Option<usize>,
    /// Whether the player has been told what they can do while their opponent is away.
    knows_way_out: bool,
}

pub(super) fn latest_view(service: &Service) -> Result<TableView, Failure> {
    let view = service.view().table.clone();
    view.ok_or_else(|| Failure::refused("that game has been played on elsewhere"))
}

impl<'a> Served<'a> {
    pub(super) const fn new(service: &'a Service, view: &'a mut TableView) -> Self {
        Self {
            service,
            view,
            is_called_away: false,
            remarks: Vec::new(),
            waited_at: None,
            knows_way_out: false,
        }
    }

    pub(super) fn refresh(&mut self) -> Result<(), Failure> {
        let latest = latest_view(self.service)?;
        if latest.id == self.view.id {
            *self.view = latest;
        } else {
            self.is_called_away = true;
        }
        Ok(())
    }

    pub(super) fn session(&self) -> &Session {
        &self.view.session
    }

    pub(super) fn terms(&self) -> Terms {
        Terms {
            has_hints: self.session().setup().has_hints_on_a_server(),
            is_timed: self.view.is_in_tournament,
        }
    }

    /// Gives the rules, any turn clock, and the position of a game that is under way.
    pub(super) fn introduce(
        &self,
        console: &mut Console<'_>,
        commentary: &mut Commentary,
    ) -> io::Result<()> {
        let setup = self.session().setup();
        if self.next() == Next::Finish {
            report::heading(console, setup)?;
            return console
                .say(format_args!("Game {} is over. It ended like this.", self.view.game));
        }
        report::introduction(console, setup)?;
        if let Some(clock) = self.view.clock {
            let left = narrate::count(clock.as_secs_f64().ceil() as u64, "second");
            console.say(format_args!(
                "This is a tournament game. Each turn has a clock: {left} now."
            ))?;
        }
        if !self.view.is_fresh {
            console.say(format_args!("Going on with game {}.", self.view.game))?;
            commentary.standing(console, self.session().game(), setup.names())?;
        }
        Ok(())
    }

    /// How many steps the introduction stands in for. A fresh game is told from its start, and
    /// one that is over has its last step told.
    pub(super) fn steps_to_skip(&self) -> usize {
        let steps = self.session().history().len();
        match self.next() {
            Next::Finish => steps.saturating_sub(1),
            _ if self.view.is_fresh => 0,
            _ => steps,
        }
    }

    pub(super) fn next(&self) -> Next {
        match self.session().awaited() {
            None => Next::Finish,
            Some(_) if self.is_called_away => Next::OtherTable,
            Some(_) if self.view.is_own_turn() => Next::Prompt,
            Some(_) => Next::Wait,
        }
    }

    /// Says the remarks that are new, unless the game is over.
    pub(super) fn say_remarks(&mut self, console: &mut Console<'_>) -> io::Result<()> {
        if self.next() == Next::Finish {
            return Ok(());
        }
        let remarks = self.view.remarks();
        for remark in &remarks {
            if !self.remarks.contains(remark) {
                console.say(narrate::capitalised(remark))?;
            }
        }
        self.remarks = remarks;
        Ok(())
    }

    /// Waits for a change on the server, or deals with one line that is typed out of turn.
    ///
    /// Without a terminal, a player's lines may be a script's, so they are kept for the player's
    /// own turns. On a terminal, a move typed out of turn is dropped, so that it decides nothing.
    pub(super) fn wait(
        &mut self,
        console: &mut Console<'_>,
        commentary: &mut Commentary,
    ) -> io::Result<Outcome> {
        self.say_who_is_awaited(console)?;
        let takes_any_line = console.echoes || self.view.seat.is_none();
        if !console.listen(|line| takes_any_line || self.needs_no_turn(&word(line)))? {
            return Ok(Outcome::GoOn);
        }
        let Some(answer) = console.answer()? else { return Ok(Outcome::Leave) };
        let word = word(&answer);
        if word == "leave" {
            return Ok(Outcome::Leave);
        }
        if self.gives_up_out_of_turn(&word) {
            return self.play(console, Move::GiveUp);
        }
        let setup = self.session().setup();
        let help = match self.view.seat {
            Some(_) => format!("Typing give up {}; {}", setup.forfeit(), self.terms().leaving()),
            None => "leave leaves".to_owned(),
        };
        if !commentary.explain(console, &word, self.session().game(), setup.names(), &help)? {
            console.say("It is not your turn. help says what you can do.")?;
        }
        Ok(Outcome::GoOn)
    }

    fn say_who_is_awaited(&mut self, console: &mut Console<'_>) -> io::Result<()> {
        let Some(awaited) = self.session().awaited() else { return Ok(()) };
        let steps = self.session().history().len();
        if self.waited_at != Some(steps) && !self.view.is_paused {
            self.waited_at = Some(steps);
            console
                .say(format_args!("Waiting for {}.", self.session().setup().names()[awaited]))?;
        }
        if self.view.seat.is_some() && self.view.away[awaited] && !self.knows_way_out {
            self.knows_way_out = true;
            console.say("You can wait, or type give up or leave.")?;
        }
        Ok(())
    }

    fn needs_no_turn(&self, word: &str) -> bool {
        word == "leave" || self.gives_up_out_of_turn(word) || Commentary::QUESTIONS.contains(&word)
    }

    fn gives_up_out_of_turn(&self, word: &str) -> bool {
        let Some(seat) = self.view.seat else { return false };
        // With the opponent away, the player's own turn may never come, so a no counts at once.
        let is_opponent_away = self.view.away[seat.other()];
        GIVE_UP.contains(&word) || (is_opponent_away && NO.contains(&word))
    }

    /// Waits until an answer can be read. Returns true if the table changes first.
    pub(super) fn is_prompt_overtaken(&self, console: &mut Console<'_>) -> io::Result<bool> {
        while !console.listen(|_| true)? {
            if self.has_changed() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the table has gone, taken a step, been paused, or lost or regained a player since the refresh.
    fn has_changed(&self) -> bool {
        let room = self.service.view();
        let Some(now) = &room.table else { return true };
        now.session.history().len() != self.session().history().len()
            || now.away != self.view.away
            || now.is_paused != self.view.is_paused
    }

    /// Asks the server to make a move, and says why if it refuses.
    pub(super) fn play(&self, console: &mut Console<'_>, wanted: Move) -> io::Result<Outcome> {
        match self.service.play(self.view, wanted) {
            Ok(()) => Ok(Outcome::GoOn),
            Err(error) => {
                console.say(narrate::capitalised(error))?;
                Ok(Outcome::AskAgain)
            }
        }
    }

    pub(super) fn leave(&self, console: &mut Console<'_>) -> io::Result<()> {
        if self.view.seat.is_none() {
            return Ok(());
        }
        console.say(if self.view.is_in_tournament {
            "The turn clock runs on, and three missed turns give the game up. To go back: resume"
        } else {
            "The game is kept. To go on with it: resume"
        })
    }

    pub(super) fn ending(&self) -> Ending {
        Ending {
            seed: Some(self.session().seed().value),
            standing: self.view.standing.clone(),
            series: self.view.series,
            earlier_skill: self.service.earlier_skill(Some(self.view.game), self.session().setup()),
            reader: self.service.reader(),
        }
    }
}
