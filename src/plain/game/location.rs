//! Where a game's table is. These methods are all that differs between local and served play.

use std::io;

use super::{
    local::Local,
    outcome::{Ending, Next, Outcome},
    served::Served,
};
use crate::{
    plain::{commentary::Commentary, console::Console, failure::Failure, terms::Terms},
    play::Session,
    rules::{Input, Side},
    service::Move,
};

pub(super) enum Location<'a> {
    Local(Local<'a>),
    Served(Served<'a>),
}

impl Location<'_> {
    pub(super) fn session(&self) -> &Session {
        match self {
            Self::Local(local) => local.session(),
            Self::Served(served) => served.session(),
        }
    }

    pub(super) fn terms(&self) -> Terms {
        match self {
            Self::Local(_) => Terms::LOCAL,
            Self::Served(served) => served.terms(),
        }
    }

    /// Makes the session fit to be told: a local game is saved, and a served one is read afresh.
    pub(super) fn sync(&mut self, console: &mut Console<'_>) -> Result<(), Failure> {
        match self {
            Self::Local(local) => local.save(console),
            Self::Served(served) => served.refresh(),
        }
    }

    /// Says what is new at a server's table, such as that a player is away.
    pub(super) fn say_remarks(&mut self, console: &mut Console<'_>) -> io::Result<()> {
        match self {
            Self::Local(_) => Ok(()),
            Self::Served(served) => served.say_remarks(console),
        }
    }

    pub(super) fn next(&self) -> Next {
        match self {
            Self::Local(local) => local.next(),
            Self::Served(served) => served.next(),
        }
    }

    /// Lets a step happen that nobody at this console is asked for. A local table takes it at once.
    pub(super) fn wait(
        &mut self,
        console: &mut Console<'_>,
        commentary: &mut Commentary,
    ) -> io::Result<Outcome> {
        match self {
            Self::Local(local) => Ok(local.advance()),
            Self::Served(served) => served.wait(console, commentary),
        }
    }

    /// Whether the game changes before the prompt is answered, which only a server can cause.
    pub(super) fn is_prompt_overtaken(&self, console: &mut Console<'_>) -> io::Result<bool> {
        match self {
            Self::Local(_) => Ok(false),
            Self::Served(served) => served.is_prompt_overtaken(console),
        }
    }

    pub(super) fn roll(&mut self, console: &mut Console<'_>) -> io::Result<Outcome> {
        match self {
            Self::Local(local) => Ok(local.advance()),
            Self::Served(served) => served.play(console, Move::Roll),
        }
    }

    pub(super) fn choose(
        &mut self,
        console: &mut Console<'_>,
        side: Side,
        choice: Input,
    ) -> io::Result<Outcome> {
        match self {
            Self::Local(local) => Ok(local.play(side, Move::Choose(choice))),
            Self::Served(served) => served.play(console, Move::Choose(choice)),
        }
    }

    pub(super) fn give_up(
        &mut self,
        console: &mut Console<'_>,
        commentary: &mut Commentary,
    ) -> io::Result<Outcome> {
        match self {
            Self::Local(local) => local.give_up(console, commentary),
            Self::Served(served) => served.play(console, Move::GiveUp),
        }
    }

    /// Marks the game as hinted. Returns whether the hint may be shown, and says why if it may not.
    pub(super) fn request_hint(
        &mut self,
        console: &mut Console<'_>,
        side: Side,
    ) -> Result<bool, Failure> {
        match self {
            Self::Local(local) => local.request_hint(console, side),
            Self::Served(served) => Ok(served.play(console, Move::Hint)? == Outcome::GoOn),
        }
    }

    /// Says what becomes of a game that is left unfinished.
    pub(super) fn leave(&mut self, console: &mut Console<'_>) -> Result<(), Failure> {
        match self {
            Self::Local(local) => local.leave(console),
            Self::Served(served) => Ok(served.leave(console)?),
        }
    }

    pub(super) fn ending(&mut self, console: &mut Console<'_>) -> Result<Ending, Failure> {
        match self {
            Self::Local(local) => local.ending(console),
            Self::Served(served) => Ok(served.ending()),
        }
    }

    /// Finishes the output, once the result has been reported.
    pub(super) fn after_result(&self, console: &mut Console<'_>) -> io::Result<()> {
        match self {
            Self::Local(local) => local.after_result(console),
            Self::Served(_) => console.flush(),
        }
    }
}
