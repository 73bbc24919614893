//! What can cover any screen: its help, and the password prompt.

use ratatui::layout::Rect;

use super::{
    field::{Edit, Field},
    keymap::{Key, Keymap},
    message::Request,
    page::{Context, Dialog, Page},
    painter::Painter,
    shared::Shared,
};
use crate::{play::PlayerName, store::Password};

#[derive(Debug)]
pub(crate) enum Overlay {
    Help(Help),
    Password(PasswordPrompt),
}

/// Runs an expression on whichever page has the keyboard.
macro_rules! on_focus {
    ($screen:expr, $overlay:expr, $page:ident => $body:expr) => {
        match $overlay {
            Some(Overlay::Help($page)) => $body,
            Some(Overlay::Password($page)) => $body,
            None => on_screen!($screen, $page => $body),
        }
    };
}
pub(crate) use on_focus;

/// It has no state: what it lists is the screen's own keymap.
#[derive(Debug)]
pub(crate) struct Help;

impl Page for Help {
    type Action = ();

    fn keys(&self, _: &Shared) -> Keymap<()> {
        Keymap::new().show(&[Key::Esc, Key::Char('?'), Key::F1], "close", ()).any_key(())
    }

    fn update(&mut self, (): (), cx: &mut Context<'_>) {
        cx.back();
    }

    fn view(&self, _: &Shared, _: Rect, _: &mut Painter<'_>) {}
}

#[derive(Debug)]
pub(crate) struct PasswordPrompt {
    name: PlayerName,
    was_wrong: bool,
    field: Field,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Type(Edit),
    Submit,
    Cancel,
}

impl PasswordPrompt {
    pub(crate) fn new(name: PlayerName, was_wrong: bool) -> Self {
        Self { name, was_wrong, field: Field::masked() }
    }
}

impl Page for PasswordPrompt {
    type Action = Action;

    fn keys(&self, _: &Shared) -> Keymap<Action> {
        Keymap::new()
            .show(&[Key::Enter], "sign in", Action::Submit)
            .show(&[Key::Esc], "cancel", Action::Cancel)
            .typing(Action::Type)
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_>) {
        match action {
            Action::Type(edit) => self.field.edit(edit),
            Action::Submit => {
                cx.ask(Request::SignIn(self.name.clone(), Password::new(self.field.text())));
            }
            Action::Cancel => cx.back(),
        }
    }

    fn view(&self, _: &Shared, _: Rect, _: &mut Painter<'_>) {}

    fn dialog(&self) -> Option<Dialog<'_>> {
        let mut text = format!("Password for {}:", self.name);
        if self.was_wrong {
            let reset = "A forgotten one is cleared with: namerace players reset-password NAME";
            text = format!("Wrong password. {reset}\n\n{text}");
        }
        Some(Dialog::new("Sign in", text).with_field(&self.field))
    }
}
