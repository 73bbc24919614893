//! A guest sets their own password, or removes it.

use ratatui::layout::Rect;

use crate::{
    data::Password,
    play::narrate,
    tui::{
        Asking, Context, Edit, Field, Key, Keymap, Painter, Shared, Update, View, widgets::Dialog,
    },
};

#[derive(Debug)]
pub(crate) struct NewPassword {
    field: Field,
    step: Step,
    /// Whether the screen is being offered to a newcomer, who did not ask for it.
    is_offered: bool,
}

#[derive(Debug)]
enum Step {
    Typing,
    /// This is the password as first typed.
    TypingAgain(Password),
    /// Nothing was typed for a name that has a password.
    AskingToRemove,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Type(Edit),
    Submit,
    Remove(bool),
    Back,
    /// The password has been changed, and this is what to say of it.
    Done(&'static str),
}

impl NewPassword {
    pub(crate) fn new(is_offered: bool) -> Self {
        Self { field: Field::masked(), step: Step::Typing, is_offered }
    }

    fn submit(&mut self, cx: &mut Context<'_, Msg>) {
        let typed = Password::new(self.field.text());
        self.field = Field::masked();
        match (std::mem::replace(&mut self.step, Step::Typing), typed) {
            (Step::TypingAgain(first), Some(again)) if first == again => {
                Self::save(Some(again), cx)
            }
            (Step::TypingAgain(_), _) => cx.warn("the two passwords differ"),
            (_, Some(first)) => self.step = Step::TypingAgain(first),
            (_, None) if cx.shared.room.has_password() => self.step = Step::AskingToRemove,
            (_, None) if self.is_offered => cx.back(),
            (_, None) => self.update(Msg::Done(narrate::password_change(false, false)), cx),
        }
    }

    fn save(password: Option<Password>, cx: &mut Context<'_, Msg>) {
        let report = narrate::password_change(cx.shared.room.has_password(), password.is_some());
        cx.ask(
            move |service| service.set_password(&service.own_proof()?, password.as_ref()),
            move |()| Msg::Done(report),
        );
    }

    fn question(&self) -> Dialog<'_> {
        let risk = "Without a password, anyone can take your name after this lesson.";
        let dialog = |text: String| Dialog::new("Password", text);
        match self.step {
            Step::Typing => dialog(format!("{risk}\n\nNew password, or nothing for none:"))
                .with_field(&self.field),
            Step::TypingAgain(_) => dialog("The same again:".to_owned()).with_field(&self.field),
            Step::AskingToRemove => dialog(format!("Remove your password? {risk}")),
        }
    }
}

impl Update for NewPassword {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        if matches!(self.step, Step::AskingToRemove) {
            return Keymap::confirm("remove it", Msg::Remove);
        }
        let cancel = if self.is_offered { "not now" } else { "cancel" };
        Keymap::new()
            .go_on(&[Key::Enter], "done", Msg::Submit)
            .back(&[Key::Esc], cancel, Msg::Back)
            .typing(Msg::Type)
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Type(edit) => self.field.edit(edit),
            Msg::Submit => self.submit(cx),
            Msg::Remove(true) => Self::save(None, cx),
            Msg::Remove(false) | Msg::Back => cx.back(),
            Msg::Done(report) => {
                cx.inform(report);
                cx.back();
            }
        }
    }
}

impl View for NewPassword {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let dialog = self.question().size(&self.keys(shared).legend(), painter);
        super::title::view(dialog, area, painter.buffer, painter.theme);
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        Some(self.question())
    }

    fn asking(&self) -> Asking {
        Asking::about(std::mem::discriminant(&self.step))
    }
}
