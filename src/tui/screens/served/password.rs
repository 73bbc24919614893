//! A guest sets their own password.

use ratatui::layout::Rect;

use crate::{
    data::Password,
    tui::{Context, Edit, Field, Key, Keymap, Painter, Shared, Update, View, widgets::Dialog},
};

#[derive(Debug)]
pub(crate) struct NewPassword {
    field: Field,
    /// The password as first typed, while it is being typed again.
    first: Option<Password>,
    /// Whether the screen is being offered to a newcomer, who has no password to clear.
    is_offered: bool,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Type(Edit),
    Submit,
    Back,
    /// The password has been changed, and this is what to say of it.
    Done(&'static str),
}

impl NewPassword {
    pub(crate) fn new(is_offered: bool) -> Self {
        Self { field: Field::masked(), first: None, is_offered }
    }

    fn submit(&mut self, cx: &mut Context<'_, Msg>) {
        let typed = Password::new(self.field.text());
        self.field = Field::masked();
        match (self.first.take(), typed) {
            (None, None) if self.is_offered => cx.back(),
            (None, Some(first)) => self.first = Some(first),
            (first, again) if first != again => cx.warn("the two passwords differ"),
            (_, new) => Self::save(new, cx),
        }
    }

    fn save(password: Option<Password>, cx: &mut Context<'_, Msg>) {
        let report = match password {
            Some(_) => "Your name has a new password.",
            None => "Your name has no password.",
        };
        cx.ask(
            move |service| service.set_password(&service.own_proof()?, password.as_ref()),
            move |()| Msg::Done(report),
        );
    }

    fn question(&self) -> Dialog<'_> {
        let text = match self.first {
            Some(_) => "The same again:",
            None => {
                "Without a password, anyone can take your name after this \
                     lesson.\n\nNew password, or nothing for none:"
            }
        };
        Dialog::new("Password", text).with_field(&self.field)
    }
}

impl Update for NewPassword {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let cancel = if self.is_offered { "not now" } else { "cancel" };
        Keymap::new()
            .show(&[Key::Enter], "done", Msg::Submit)
            .show(&[Key::Esc], cancel, Msg::Back)
            .typing(Msg::Type)
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Type(edit) => self.field.edit(edit),
            Msg::Back => cx.back(),
            Msg::Done(report) => {
                cx.inform(report);
                cx.back();
            }
            Msg::Submit => self.submit(cx),
        }
    }
}

impl View for NewPassword {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let dialog = self.question().size(&self.keys(shared).legend());
        super::title::view(dialog, area, painter.buffer, painter.theme);
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        Some(self.question())
    }
}
