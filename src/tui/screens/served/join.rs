//! Choosing the name to join a server under.

use ratatui::layout::Rect;

use super::{lobby::Lobby, password::NewPassword};
use crate::{
    service::{Entry, GuestCommand, Welcome},
    store::Setting,
    tui::{
        field::{Edit, Field},
        games::look,
        key::Key,
        keymap::Keymap,
        msg::Lane,
        page::{Context, Page},
        painter::Painter,
        screen::Dialog,
        screens::sign_in::SignedIn,
        shared::Shared,
    },
};

#[derive(Debug)]
pub(crate) struct Join {
    name: Field,
    /// With one, the name is taken as it was given.
    command: Option<GuestCommand>,
    has_joined: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Type(Edit),
    Submit,
    Back,
}

pub(crate) enum Reply {
    SignedIn(SignedIn),
    Joined(Welcome),
}

impl Join {
    pub(crate) fn new(name: &str, command: Option<GuestCommand>) -> Self {
        let name: String =
            name.chars().filter(|&c| !crate::play::PlayerName::forbids(c)).take(60).collect();
        Self { name: Field::offering(name), command, has_joined: false }
    }

    fn go_in(&mut self, cx: &mut Context<'_, Self>) {
        if let Some(command) = self.command.take() {
            let settings = cx.shared.settings.clone();
            cx.tell(Lane::Awaited, move |service| service.run_command(command, &settings));
        }
        cx.replace(Lobby::default());
    }
}

impl Page for Join {
    type Action = Action;
    type Reply = Reply;

    fn keys(&self, _: &Shared) -> Keymap<Action> {
        Keymap::new()
            .show(&[Key::Enter], "join", Action::Submit)
            .show(&[Key::Esc], "leave", Action::Back)
            .typing(Action::Type)
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        match (action, self.name.text().parse()) {
            (Action::Type(edit), _) => self.name.edit(edit),
            (Action::Submit, Ok(name)) => {
                self.name = Field::offering(&name);
                cx.sign_in(vec![name], Entry::Join, Reply::SignedIn);
            }
            (Action::Submit, Err(error)) => cx.warn(error),
            (Action::Back, _) => cx.back(),
        }
    }

    fn enter(&mut self, cx: &mut Context<'_, Self>) {
        if self.has_joined {
            self.go_in(cx);
        } else if self.command.is_some() {
            self.update(Action::Submit, cx);
        }
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::SignedIn(SignedIn::All(proofs)) => {
                for proof in proofs {
                    cx.ask(move |service| service.join(&proof), Reply::Joined);
                }
            }
            Reply::SignedIn(SignedIn::Unlisted(name)) => {
                cx.warn(format_args!("{name} is not on the host's list of players"))
            }
            Reply::SignedIn(SignedIn::No) => {}
            Reply::Joined(Welcome { name, settings, is_newcomer }) => {
                (cx.shared.settings, self.has_joined) = (settings, true);
                if is_newcomer && self.command.is_none() {
                    cx.set(Setting::Player(name));
                    cx.open(NewPassword::offered());
                } else {
                    self.go_in(cx);
                }
            }
        }
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        Some(
            Dialog::new("Welcome", "The name that others will see:".to_owned())
                .with_field(&self.name),
        )
    }

    fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        backdrop(painter, area);
    }
}

/// The title, above where a dialog goes.
pub(super) fn backdrop(painter: &mut Painter<'_>, area: Rect) {
    let space = Rect { y: 1, height: (area.height - 12) / 2, ..area };
    let room = ratatui::layout::Size::new(space.width - 2, space.height.min(area.height / 4));
    painter.draw(space, &(look(Default::default()).title)(room, painter.theme));
}
