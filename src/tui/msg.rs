//! What comes into `update`, and what goes out of it.

use std::{any::Any, sync::Arc, time::Duration};

use ratatui::layout::{Position, Size};

use super::key::Key;
use crate::service::{Service, room::RoomView};

/// Numbers each screen as it opens, so that a late answer cannot reach a different one.
pub(crate) type ScreenId = u64;

/// A page's own reply, on its way through code that knows no page.
pub(crate) type AnyReply = Box<dyn Any + Send>;

/// The reply if there is one, or else a failure to show the user.
type Outcome = Result<Option<AnyReply>, String>;

#[derive(Debug)]
pub(crate) enum Msg {
    Key(Key),
    Paste(String),
    Click(Position),
    Resize(Size),
    /// The time since the last tick. One comes before every batch of other messages.
    Tick(Duration),
    Answer(Answer),
    /// Something the user should know that no query was waiting for.
    Warning(String),
    /// News from the server, to show.
    Notice(String),
    /// The server's room, as this connection may now see it.
    Room(Arc<RoomView>),
    /// The app has to end, with this exit status.
    Quit(u8),
}

pub(crate) enum Effect {
    Run(Query),
    Suspend,
    Exit(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lane {
    /// In order, and keys are held until it is answered.
    Awaited,
    /// In order, but holding no keys. Only the latest matters, as with a save: the same screen's
    /// next one makes it needless.
    Latest,
    /// On a thread of its own.
    Compute,
}

/// Work for the runtime to do off the main thread: Elm's command.
pub(crate) struct Query {
    pub(crate) screen_id: ScreenId,
    pub(crate) lane: Lane,
    pub(crate) work: Box<dyn FnOnce(&Service) -> Outcome + Send>,
}

#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) screen_id: ScreenId,
    pub(crate) lane: Lane,
    pub(crate) outcome: Outcome,
}

impl Query {
    pub(crate) fn run(self, service: &Service) -> Msg {
        Msg::Answer(Answer {
            screen_id: self.screen_id,
            lane: self.lane,
            outcome: (self.work)(service),
        })
    }
}
