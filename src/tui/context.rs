//! What a screen is told of, and what it can ask for in return.

use std::{fmt::Display, path::PathBuf};

use super::{Effect, Invitation, Refusal, Route, Shared, Switch, game::GameModel};
use crate::{
    data::Setting,
    odds,
    play::PlayerName,
    service::{Entry, HostRequest, MemberRequest, Proof, Service},
};

/// What can happen to any screen, apart from a key or a tick. A screen's `subscribe` turns those that it
/// cares about into messages of its own, as subscriptions do in Elm.
#[derive(Debug)]
pub(crate) enum ScreenEvent {
    /// The screen has opened, or the user has come back to it.
    Shown,
    /// The user is backing out of the screen, or the app is ending on it.
    Closing,
    /// The server has sent news, or a new view, which is in [`Shared::room`].
    RoomChanged,
    /// The host has removed or renamed someone, so any names that were fetched are out of date.
    NamesChanged,
    /// Midnight has passed.
    NewDay,
    /// This was pasted, and is not for a text field.
    Pasted(String),
    RowClicked(usize),
    RowButtonClicked {
        row: usize,
        is_second: bool,
    },
    TabClicked(usize),
    /// The app has the service that the screen asked for, and this is how to join its server.
    Switched(Option<Box<Invitation>>),
    /// The sign-in that the screen asked for is over.
    SignedIn(SignedIn),
    /// The user has been sent back to the screen. This comes in the place of `Shown`.
    Refused(Box<Refusal>),
}

#[derive(Debug)]
pub(crate) enum SignedIn {
    /// There is a proof for each name, in order.
    All(Vec<Proof>),
    Unlisted(PlayerName),
    /// The user gave up, or has been told what went wrong.
    No,
}

/// How the runtime schedules a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lane {
    /// The request runs in order, and keys are held until it is answered.
    Awaited,
    /// The request runs in order, and holds no keys. It is skipped if the same screen has sent a
    /// later one.
    Latest,
    /// The request runs on a thread of its own.
    Compute,
}

/// A request gives a message for its screen, or nothing, or a failure to show the user.
pub(crate) type Outcome<M> = Result<Option<M>, String>;

/// Work to be done with the service, off the main thread.
pub(crate) type Work<M> = Box<dyn FnOnce(&Service) -> Outcome<M> + Send>;

pub(crate) enum Navigation {
    Open(Route),
    Replace(Route),
    /// Lays an overlay over the screen, which stays in view but loses the keyboard.
    Cover(Route),
    /// Closes the sign-in overlay, and tells the screen below how it went.
    FinishSignIn(SignedIn),
    Back,
    /// Goes back, and tells the screen behind why.
    BackRefused(Box<Refusal>),
}

/// A screen's way to change anything beyond itself. It only collects commands, as Elm's `Cmd`
/// does, and does no I/O. `M` is the screen's own message type.
pub(crate) struct Context<'a, M> {
    pub(crate) shared: &'a mut Shared,
    pub(super) requests: Vec<(Lane, Work<M>)>,
    pub(super) navigation: Option<Navigation>,
    /// What the runtime is to do itself, without the service.
    pub(super) effects: Vec<Effect>,
}

impl<'a, M: Send + 'static> Context<'a, M> {
    pub(super) const fn new(shared: &'a mut Shared) -> Self {
        Self { shared, requests: Vec::new(), navigation: None, effects: Vec::new() }
    }

    /// Runs an inner `update`, and wraps the messages that its requests will give. This is Elm's
    /// `Cmd.map`.
    pub(super) fn map<Inner: Send + 'static>(
        &mut self,
        wrap: fn(Inner) -> M,
        update: impl FnOnce(&mut Context<'_, Inner>),
    ) {
        let mut inner = Context::new(self.shared);
        update(&mut inner);
        self.navigation = inner.navigation;
        self.effects.extend(inner.effects);
        for (lane, work) in inner.requests {
            self.requests.push((lane, Box::new(move |service| Ok(work(service)?.map(wrap)))));
        }
    }

    pub(crate) fn open(&mut self, route: Route) {
        self.go(Navigation::Open(route));
    }

    pub(crate) fn replace(&mut self, route: Route) {
        self.go(Navigation::Replace(route));
    }

    pub(crate) fn back(&mut self) {
        self.go(Navigation::Back);
    }

    /// Asks for any passwords in an overlay. The outcome comes as [`ScreenEvent::SignedIn`].
    pub(crate) fn sign_in(&mut self, names: Vec<PlayerName>, entry: Entry) {
        self.go(Navigation::Cover(Route::SignIn { names, entry }));
    }

    pub(crate) fn go(&mut self, navigation: Navigation) {
        self.navigation = Some(navigation);
    }

    /// Puts a query to the service, and has its answer made into a message. A failure is shown to
    /// the user, and the screen hears nothing.
    pub(crate) fn ask<T, E: Display>(
        &mut self,
        query: impl FnOnce(&Service) -> Result<T, E> + Send + 'static,
        to_msg: impl FnOnce(T) -> M + Send + 'static,
    ) {
        self.request(Lane::Awaited, |service| match query(service) {
            Ok(answer) => Ok(Some(to_msg(answer))),
            Err(error) => Err(error.to_string()),
        });
    }

    /// Makes a change whose success needs no message. A failure is shown to the user.
    pub(crate) fn tell<T, E: Display>(
        &mut self,
        lane: Lane,
        change: impl FnOnce(&Service) -> Result<T, E> + Send + 'static,
    ) {
        self.request(lane, |service| match change(service) {
            Ok(_) => Ok(None),
            Err(error) => Err(error.to_string()),
        });
    }

    /// Asks a server's room for something. What comes of it shows in the room's next view.
    pub(crate) fn tell_room(&mut self, request: MemberRequest) {
        self.tell(Lane::Awaited, |service| service.ask(request));
    }

    /// This is [`tell_room`](Self::tell_room) for what only the host may ask.
    pub(crate) fn order(&mut self, request: HostRequest) {
        self.tell(Lane::Awaited, |service| service.order(request));
    }

    /// Has work done that always gives a message, so that the screen deals with failure itself.
    pub(crate) fn run(&mut self, lane: Lane, work: impl FnOnce(&Service) -> M + Send + 'static) {
        self.request(lane, |service| Ok(Some(work(service))));
    }

    /// Has a game's solver made ready on another thread, unless it is ready already. The screen is
    /// then sent `when_solved`.
    pub(crate) fn solve(&mut self, game: &GameModel, when_solved: M) {
        if game.scores.is_solved {
            return;
        }
        let position = game.board.position.clone();
        self.run(Lane::Compute, move |_| {
            // Asking for any odds makes the solver ready. The answer is not needed.
            let _ = odds::win(&position);
            when_solved
        });
    }

    fn request(&mut self, lane: Lane, work: impl FnOnce(&Service) -> Outcome<M> + Send + 'static) {
        self.requests.push((lane, Box::new(work)));
    }

    /// The setting takes effect at once, whether or not its file can be written.
    pub(crate) fn set(&mut self, setting: Setting) {
        let before = self.shared.settings.clone();
        self.shared.settings.apply(setting.clone());
        if self.shared.settings != before {
            let unsaved = |error| format!("that holds for now, but is not saved: {error}");
            self.tell(Lane::Awaited, move |service| service.set(&setting).map_err(unsaved));
        }
    }

    /// Asks the terminal to put text on the clipboard. There is no way to learn whether it has.
    pub(crate) fn copy(&mut self, text: String) {
        self.effects.push(Effect::Copy(text));
    }

    pub(crate) fn open_outside(&mut self, path: PathBuf) {
        self.effects.push(Effect::OpenOutside(path));
    }

    /// Asks for another service. Keys are held until [`ScreenEvent::Switched`] comes. A failure is
    /// shown to the user, and the screen hears nothing.
    pub(crate) fn switch(&mut self, switch: Switch) {
        self.effects.push(Effect::Switch(switch));
    }

    pub(crate) fn say_on_exit(&mut self, report: Result<String, String>) {
        self.effects.push(Effect::SayOnExit(report));
    }

    pub(crate) fn inform(&mut self, text: impl Into<String>) {
        self.shared.inform(text);
    }

    pub(crate) fn warn(&mut self, error: impl Display) {
        self.shared.warn(error);
    }
}
