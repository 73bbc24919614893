//! Choosing the name to join a server under.

use ratatui::layout::Rect;

use super::title;
use crate::{
    play::PlayerName,
    service::{Entry, GuestCommand, Welcome},
    store::Setting,
    tui::{
        context::{Context, Lane, ScreenEvent, SignedIn},
        field::{Edit, Field},
        key::Key,
        keymap::Keymap,
        painter::Painter,
        route::Route,
        shared::Shared,
        widgets::Dialog,
    },
};

#[derive(Debug)]
pub(crate) struct Join {
    name: Field,
    /// A guest who gave a command is signed in under the given name, without being asked.
    command: Option<GuestCommand>,
    has_joined: bool,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Type(Edit),
    Submit,
    Back,
    Shown,
    SignedIn(SignedIn),
    Joined(Box<Welcome>),
}

impl Join {
    pub(crate) fn new(name: &str, command: Option<GuestCommand>) -> Self {
        let name: String = name.chars().filter(|&c| !PlayerName::forbids(c)).take(60).collect();
        Self { name: Field::offering(name), command, has_joined: false }
    }

    fn enter_lobby(&mut self, cx: &mut Context<'_, Msg>) {
        if let Some(command) = self.command.take() {
            let settings = cx.shared.settings.clone();
            cx.tell(Lane::Awaited, move |service| service.run_command(command, &settings));
        }
        cx.replace(Route::Lobby);
    }

    pub(crate) fn keys(&self, _: &Shared) -> Keymap<Msg> {
        Keymap::new()
            .show(&[Key::Enter], "join", Msg::Submit)
            .show(&[Key::Esc], "leave", Msg::Back)
            .typing(Msg::Type)
    }

    pub(crate) fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::SignedIn(outcome) => Some(Msg::SignedIn(outcome)),
            _ => None,
        }
    }

    pub(crate) fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Type(edit) => self.name.edit(edit),
            Msg::Submit => self.sign_in(cx),
            Msg::Back => cx.back(),
            // The guest has come back from the offer of a password.
            Msg::Shown if self.has_joined => self.enter_lobby(cx),
            Msg::Shown if self.command.is_some() => self.sign_in(cx),
            Msg::SignedIn(SignedIn::All(proofs)) => {
                for proof in proofs {
                    cx.ask(move |service| service.join(&proof).map(Box::new), Msg::Joined);
                }
            }
            Msg::SignedIn(SignedIn::Unlisted(name)) => {
                cx.warn(format_args!("{name} is not on the host's list of players"));
            }
            Msg::Shown | Msg::SignedIn(SignedIn::No) => {}
            Msg::Joined(welcome) => {
                let Welcome { name, settings, is_newcomer } = *welcome;
                cx.shared.settings = settings;
                self.has_joined = true;
                if is_newcomer && self.command.is_none() {
                    cx.set(Setting::Player(name));
                    cx.open(Route::NewPassword { is_offered: true });
                } else {
                    self.enter_lobby(cx);
                }
            }
        }
    }

    fn sign_in(&mut self, cx: &mut Context<'_, Msg>) {
        match self.name.text().parse() {
            Ok(name) => {
                self.name = Field::offering(&name);
                cx.sign_in(vec![name], Entry::Join);
            }
            Err(error) => cx.warn(error),
        }
    }

    pub(crate) fn dialog(&self) -> Dialog<'_> {
        Dialog::new("Welcome", "The name that others will see:").with_field(&self.name)
    }

    pub(crate) fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        title::view(painter, area);
    }
}
