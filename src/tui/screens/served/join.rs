//! Choosing the name to join a server under.

use ratatui::layout::Rect;

use super::title;
use crate::{
    data::{Error, Setting},
    play::{PlayerName, narrate},
    service::{Entry, Greeting, GuestCommand, Proof, Service, Welcome},
    tui::{
        Context, Edit, Field, Key, Keymap, Lane, Painter, Route, ScreenEvent, Shared, SignedIn,
        Update, View, fit, fit_name, widgets::Dialog,
    },
};

#[derive(Debug)]
pub(crate) struct Join {
    name: Field,
    /// A guest who gave a command is signed in under the given name, without being asked.
    command: Option<GuestCommand>,
    step: Step,
    /// Someone else who has been at this device, and may be at it again.
    earlier_guest: Option<PlayerName>,
}

#[derive(Debug)]
enum Step {
    /// The device has a seat under this name.
    Returning(PlayerName),
    Naming,
    /// The typed name is not on the list, but is like these.
    Suggesting {
        typed: PlayerName,
        near: Vec<PlayerName>,
    },
    AwaitingApproval,
    Joined,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Greeted(Greeting),
    Type(Edit),
    Submit,
    /// The typed name, and the listed names that it may have been meant for.
    Compared(PlayerName, Vec<PlayerName>),
    SignIn(PlayerName),
    EditName,
    SomeoneElse,
    Back,
    Shown,
    RoomChanged,
    SignedIn(SignedIn),
    Answered(Box<Result<Welcome, Error>>),
}

type Cx<'a> = Context<'a, Msg>;

impl Join {
    pub(crate) fn new(name: &str, command: Option<GuestCommand>) -> Self {
        let name = if Service::is_placeholder(name) { "" } else { name };
        let name: String = name.chars().filter(|&c| !PlayerName::forbids(c)).take(60).collect();
        Self { name: Field::offering(name), command, step: Step::Naming, earlier_guest: None }
    }

    fn greet(&mut self, greeting: Greeting, cx: &mut Cx<'_>) {
        let has_command = self.command.is_some();
        match greeting {
            Greeting::Known(name) if has_command => self.sign_in(name, cx),
            Greeting::Known(name) => self.step = Step::Returning(name),
            _ if has_command && !self.name.text().is_empty() => self.compare_with_list(cx),
            Greeting::Perhaps(name) => self.earlier_guest = Some(name),
            Greeting::Stranger => {}
        }
    }

    fn compare_with_list(&self, cx: &mut Cx<'_>) {
        match self.name.text().parse() {
            Ok(name) => cx.run(Lane::Awaited, move |service| {
                let near = service.did_you_mean(&name);
                Msg::Compared(name, near)
            }),
            Err(error) => cx.warn(error),
        }
    }

    fn sign_in(&mut self, name: PlayerName, cx: &mut Cx<'_>) {
        self.step = Step::Naming;
        self.name = Field::offering(&name);
        cx.sign_in(vec![name], Entry::Join);
    }

    fn join_if_decided(&mut self, cx: &mut Cx<'_>) {
        if matches!(self.step, Step::AwaitingApproval) && !cx.shared.room.awaits_approval {
            cx.run(Lane::Awaited, |service| Msg::Answered(Box::new(service.join_when_decided())));
            self.step = Step::Naming;
        }
    }

    fn welcome(&mut self, welcome: Welcome, cx: &mut Cx<'_>) {
        let Welcome { name, settings, is_newcomer } = welcome;
        cx.shared.settings = settings;
        self.step = Step::Joined;
        if is_newcomer && self.command.is_none() {
            cx.set(Setting::Player(name));
            cx.open(Route::NewPassword { is_offered: true });
        } else {
            self.enter_lobby(cx);
        }
    }

    fn enter_lobby(&mut self, cx: &mut Cx<'_>) {
        if let Some(command) = self.command.take() {
            let settings = cx.shared.settings.clone();
            cx.tell(Lane::Awaited, move |service| service.run_command(command, &settings));
        }
        cx.replace(Route::Lobby);
    }

    fn question(&self) -> Dialog<'_> {
        match &self.step {
            Step::Returning(_) => Dialog::new("Welcome back", "This device has been here before."),
            Step::Naming | Step::Joined => {
                Dialog::new("Welcome", "The name that others will see:").with_field(&self.name)
            }
            Step::Suggesting { near, .. } => Dialog::new("Welcome", narrate::did_you_mean(near)),
            Step::AwaitingApproval => Dialog::new("Welcome", narrate::AWAITING_HOST),
        }
    }
}

impl Update for Join {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        match &self.step {
            Step::Returning(name) => Keymap::new()
                .show(&[Key::Enter], continue_as(name), Msg::SignIn(name.clone()))
                .show(&[Key::Tab], "I am someone else", Msg::SomeoneElse)
                .show(&[Key::Esc], "leave", Msg::Back),
            Step::Naming | Step::Joined => {
                let mut keys = Keymap::new().show(&[Key::Enter], "join", Msg::Submit);
                if let Some(name) = &self.earlier_guest {
                    keys = keys.show(&[Key::Tab], continue_as(name), Msg::SignIn(name.clone()));
                }
                keys.show(&[Key::Esc], "leave", Msg::Back).typing(Msg::Type)
            }
            Step::Suggesting { typed, near } => suggestion_keys(typed, near),
            Step::AwaitingApproval => Keymap::new().show(&[Key::Esc], "leave", Msg::Back),
        }
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::RoomChanged => Some(Msg::RoomChanged),
            ScreenEvent::SignedIn(outcome) => Some(Msg::SignedIn(outcome)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Cx<'_>) {
        match msg {
            Msg::Type(edit) => self.name.edit(edit),
            Msg::Submit => self.compare_with_list(cx),
            Msg::Compared(typed, near) if near.is_empty() => self.sign_in(typed, cx),
            Msg::Compared(typed, near) => self.step = Step::Suggesting { typed, near },
            Msg::SignIn(name) => self.sign_in(name, cx),
            Msg::EditName => self.step = Step::Naming,
            Msg::SomeoneElse => {
                self.name = Field::default();
                self.step = Step::Naming;
            }
            Msg::Back => {
                cx.tell(Lane::Awaited, Service::leave_room);
                cx.back();
            }
            // The guest has come back from the offer of a password.
            Msg::Shown if matches!(self.step, Step::Joined) => self.enter_lobby(cx),
            Msg::Shown => cx.run(Lane::Awaited, |service| Msg::Greeted(service.greeting())),
            Msg::Greeted(greeting) => self.greet(greeting, cx),
            Msg::RoomChanged => self.join_if_decided(cx),
            Msg::SignedIn(SignedIn::All(proofs)) => {
                for proof in proofs {
                    join(proof, cx);
                }
            }
            Msg::SignedIn(SignedIn::Unlisted(name)) => {
                cx.warn(format_args!("{name} is not on the host's list of players"));
            }
            Msg::SignedIn(SignedIn::No) => {}
            Msg::Answered(answer) => match *answer {
                Ok(welcome) => self.welcome(welcome, cx),
                Err(Error::AwaitingApproval) => {
                    self.step = Step::AwaitingApproval;
                    // The host may have decided while the answer was on its way.
                    cx.ask(Service::look, |_| Msg::RoomChanged);
                }
                Err(error) => {
                    self.step = Step::Naming;
                    cx.warn(error);
                }
            },
        }
    }
}

impl View for Join {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let dialog = self.question().size(&self.keys(shared).legend(), painter);
        title::view(dialog, area, painter.buffer, painter.theme);
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        Some(self.question())
    }
}

fn join(proof: Proof, cx: &mut Cx<'_>) {
    cx.run(Lane::Awaited, move |service| Msg::Answered(Box::new(service.join(&proof))));
}

fn continue_as(name: &PlayerName) -> String {
    format!("Continue as {}", fit(name.as_str(), 30))
}

/// Enter is not among these, so that a second press cannot take someone else's name.
fn suggestion_keys(typed: &PlayerName, near: &[PlayerName]) -> Keymap<Msg> {
    let mut keys = Keymap::new();
    for (name, digit) in near.iter().zip('1'..='9') {
        let key = if near.len() == 1 { 'y' } else { digit };
        keys = keys.show(
            &[Key::Char(key)],
            format!("I am {}", fit_name(name.as_str(), 40, near.iter().map(PlayerName::as_str))),
            Msg::SignIn(name.clone()),
        );
    }
    let as_typed = format!("no, join as {}", fit(typed.as_str(), 30));
    keys.show(&[Key::Char('n')], as_typed, Msg::SignIn(typed.clone())).show(
        &[Key::Esc],
        "back",
        Msg::EditName,
    )
}
