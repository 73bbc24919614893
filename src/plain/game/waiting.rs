//! Waiting for someone at another console, which only happens on a server.

use std::io;

use super::{Game, Outcome};
use crate::{
    data::{Move, TableView},
    plain::{
        answers::{GIVE_UP, NO},
        commentary::Commentary,
        console::word,
        failure::Failure,
        terms,
    },
    play::narrate,
};

/// What has been said about the wait already.
#[derive(Default)]
pub(super) struct Said {
    /// The remarks that held when they were last said.
    remarks: Vec<String>,
    /// The number of steps that the game had when "Waiting for" was last said.
    waited_at: Option<usize>,
    /// Whether the player has been told what they can do while their opponent is away.
    way_out: bool,
}

impl Game<'_, '_> {
    /// Says what is new at the table, such as that a player is away.
    pub(super) fn say_remarks(&mut self) -> io::Result<()> {
        let remarks = self.table.remarks();
        for remark in remarks.iter().filter(|remark| !self.waiting.remarks.contains(remark)) {
            self.console.say(narrate::capitalised(remark))?;
        }
        self.waiting.remarks = remarks;
        Ok(())
    }

    /// Waits for a change on the server, or deals with one line that is typed out of turn.
    ///
    /// Without a terminal, a player's lines may be a script's, so they are kept for the player's
    /// own turns. On a terminal, a move typed out of turn is dropped, so that it decides nothing.
    pub(super) fn wait(&mut self) -> Result<Outcome, Failure> {
        self.say_who_is_awaited()?;
        let Self { console, table, commentary, .. } = self;
        let takes_any_line = console.echoes || table.is_watched();
        if !console.listen(|line| takes_any_line || needs_no_turn(table, &word(line)))? {
            return Ok(Outcome::GoOn);
        }
        let Some(answer) = console.answer()? else { return Ok(Outcome::Leave) };
        let word = word(&answer);
        if word == "leave" {
            return Ok(Outcome::Leave);
        }
        if gives_up_out_of_turn(table, &word) {
            return self.make_move(Move::GiveUp);
        }
        let setup = table.session.setup();
        let help = match table.seat {
            Some(_) => format!("Typing give up {}; {}", setup.forfeit(), terms::leaving(table)),
            None => "leave leaves".to_owned(),
        };
        if !commentary.explain(console, &word, table.session.game(), setup.names(), &help)? {
            console.say("It is not your turn. help says what you can do.")?;
        }
        Ok(Outcome::GoOn)
    }

    fn say_who_is_awaited(&mut self) -> io::Result<()> {
        let Self { console, table, waiting: said, .. } = self;
        let Some(awaited) = table.session.awaited() else { return Ok(()) };
        let steps = table.session.history().len();
        if said.waited_at != Some(steps) && !table.is_paused {
            said.waited_at = Some(steps);
            console.say(format_args!("Waiting for {}.", table.session.setup().names()[awaited]))?;
        }
        if !table.is_watched() && table.away[awaited] && !said.way_out {
            said.way_out = true;
            console.say("You can wait, or type give up or leave.")?;
        }
        Ok(())
    }

    /// Waits until an answer can be read. Returns true if the table changes first.
    pub(super) fn is_prompt_overtaken(&mut self) -> io::Result<bool> {
        while !self.console.listen(|_| true)? {
            if self.has_table_changed() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the table has gone, taken a step, been paused, or lost or regained a player.
    fn has_table_changed(&self) -> bool {
        let Some(now) = self.service.table(self.table.id) else { return true };
        now.session.history().len() != self.table.session.history().len()
            || now.away != self.table.away
            || now.is_paused != self.table.is_paused
    }
}

fn needs_no_turn(table: &TableView, word: &str) -> bool {
    word == "leave" || gives_up_out_of_turn(table, word) || Commentary::QUESTIONS.contains(&word)
}

fn gives_up_out_of_turn(table: &TableView, word: &str) -> bool {
    let Some(seat) = table.seat else { return false };
    // With the opponent away, the player's own turn may never come, so a no counts at once.
    let is_opponent_away = table.away[seat.other()];
    GIVE_UP.contains(&word) || (is_opponent_away && NO.contains(&word))
}
