//! A guest sets their own password.

use ratatui::layout::Rect;

use crate::{
    store::Password,
    tui::{
        field::{Edit, Field},
        key::Key,
        keymap::Keymap,
        page::{Context, Page},
        painter::Painter,
        screen::Dialog,
        shared::Shared,
    },
};

#[derive(Debug)]
pub(super) struct NewPassword {
    field: Field,
    first: Option<Password>,
    /// To a newcomer, who has none to clear.
    is_offered: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Type(Edit),
    Submit,
    Back,
}

impl NewPassword {
    pub(super) fn asked_for() -> Self {
        Self { field: Field::masked(), first: None, is_offered: false }
    }

    pub(super) fn offered() -> Self {
        Self { is_offered: true, ..Self::asked_for() }
    }
}

impl Page for NewPassword {
    type Action = Action;
    /// What to say, now that it is done.
    type Reply = &'static str;

    fn keys(&self, _: &Shared) -> Keymap<Action> {
        let cancel = if self.is_offered { "not now" } else { "cancel" };
        Keymap::new()
            .show(&[Key::Enter], "done", Action::Submit)
            .show(&[Key::Esc], cancel, Action::Back)
            .typing(Action::Type)
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        match action {
            Action::Type(edit) => self.field.edit(edit),
            Action::Back => cx.back(),
            Action::Submit => match (
                self.first.take(),
                Password::new(std::mem::replace(&mut self.field, Field::masked()).text()),
            ) {
                (None, None) if self.is_offered => cx.back(),
                (None, Some(first)) => self.first = Some(first),
                (first, again) if first != again => cx.warn("the two passwords differ"),
                (_, new) => {
                    let report = if new.is_some() {
                        "Your name has a new password."
                    } else {
                        "Your name has no password."
                    };
                    cx.ask(
                        move |service| service.set_password(&service.own_proof()?, new.as_ref()),
                        move |()| report,
                    );
                }
            },
        }
    }

    fn reply(&mut self, report: &'static str, cx: &mut Context<'_, Self>) {
        cx.inform(report);
        cx.back();
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        let text = match self.first {
            Some(_) => "The same again:",
            None => {
                "Without a password, anyone can play under your name while you are \
                     away.\n\nNew password, or nothing for none:"
            }
        };
        Some(Dialog::new("Password", text.to_owned()).with_field(&self.field))
    }

    fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        super::join::backdrop(painter, area);
    }
}
