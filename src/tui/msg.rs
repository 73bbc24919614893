//! What comes into `update`, and what goes out of it.

use std::{path::PathBuf, sync::Arc, time::Duration};

use ratatui::layout::{Position, Size};

use super::{
    Invitation, Key, Lane, Sight,
    context::{Outcome, Work},
    screens::ScreenMsg,
};
use crate::{
    data::Class,
    service::{RoomView, Service, Today},
};

/// Everything that can happen to the app.
#[derive(Debug)]
pub(crate) enum Msg {
    Key(Key),
    Paste(String),
    Click(Position),
    /// One of those inputs, with what the user was looking at.
    Seen(Sight, Box<Self>),
    Resize(Size),
    /// A finger now needs this many of a page's rows.
    FingerRows(u16),
    /// The time since the last tick. One comes before every batch of other messages.
    Tick(Duration),
    /// The date, and the time left of it. It comes with each tick.
    Today(Today),
    /// A [`Query`] has been run.
    Answer(Box<Answer>),
    /// Something has gone wrong that no query was waiting for.
    Warning(String),
    /// News from the server, to show.
    Notice(String),
    /// The server's room, as this connection may now see it.
    Room(Arc<RoomView>),
    /// An [`Effect::Switch`] has been carried out, or has failed for this reason.
    Switched(Result<Box<Switched>, String>),
    /// The app has to end, with this exit status.
    Quit(u8),
}

/// What `update` asks the runtime to do.
pub(crate) enum Effect {
    Run(Query),
    /// Puts text on the terminal's clipboard.
    Copy(String),
    /// Has the system open a file or a folder in its usual program.
    OpenOutside(PathBuf),
    Switch(Switch),
    /// Has a report, or else a warning, printed once the app has ended.
    SayOnExit(Result<String, String>),
    Suspend,
    Exit(u8),
}

/// Asks for another service in place of the app's own. Any server that the app has is stopped.
#[derive(Debug)]
pub(crate) struct Switch {
    pub(crate) class: Option<Class>,
    /// Whether to start a server for the class, and be its host.
    pub(crate) is_hosting: bool,
}

/// What the app has to know of its new service.
#[derive(Debug)]
pub(crate) struct Switched {
    pub(crate) class: Option<Class>,
    /// How to join the server, if one has been started.
    pub(crate) invitation: Option<Invitation>,
}

/// Numbers each screen as it opens, so that a late answer cannot reach a different one.
pub(crate) type ScreenId = u64;

/// Work that a screen wants done with the service, off the main thread.
pub(crate) struct Query {
    pub(crate) screen_id: ScreenId,
    pub(crate) lane: Lane,
    pub(super) work: Work<ScreenMsg>,
}

#[derive(Debug)]
pub(crate) struct Answer {
    pub(super) screen_id: ScreenId,
    pub(super) lane: Lane,
    pub(crate) outcome: Outcome<ScreenMsg>,
}

impl Query {
    pub(crate) fn run(self, service: &Service) -> Msg {
        let Self { screen_id, lane, work } = self;
        Msg::Answer(Box::new(Answer { screen_id, lane, outcome: work(service) }))
    }
}
