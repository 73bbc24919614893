//! The overlay that signs people in, one after another, asking for any passwords.

use std::fmt;

use ratatui::layout::Rect;

use crate::tui::{
    field::{Edit, Field},
    key::Key,
    keymap::Keymap,
    msg::Lane,
    page::{Context, Page},
    painter::Painter,
    screen::{Dialog, Navigation},
    shared::Shared,
};
use crate::{
    play::PlayerName,
    service::{Admission, Entry, Error, Proof},
    store::Password,
};

#[derive(Debug)]
pub(crate) enum SignedIn {
    /// A proof for each name, in order.
    All(Vec<Proof>),
    Unlisted(PlayerName),
    /// The user gave up, or has been told what went wrong.
    No,
}

impl<P: Page> Context<'_, P> {
    pub(crate) fn sign_in(
        &mut self,
        names: Vec<PlayerName>,
        entry: Entry,
        reply: fn(SignedIn) -> P::Reply,
    ) {
        let overlay = SignIn::<P> {
            names,
            entry,
            reply,
            proofs: Vec::new(),
            prompt: None,
            is_checking: false,
        };
        self.go(Navigation::Cover(Box::new(overlay)));
    }
}

struct SignIn<P: Page> {
    names: Vec<PlayerName>,
    entry: Entry,
    reply: fn(SignedIn) -> P::Reply,
    proofs: Vec<Proof>,
    prompt: Option<Prompt>,
    /// One check at a time, so that an answer is always about the name whose turn it is.
    is_checking: bool,
}

impl<P: Page> fmt::Debug for SignIn<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SignIn").field(&self.names).finish()
    }
}

struct Prompt {
    name: PlayerName,
    field: Field,
    was_wrong: bool,
}

#[derive(Clone, Copy)]
enum Action {
    Type(Edit),
    Submit,
    Cancel,
}

impl<P: Page> SignIn<P> {
    fn password(&self) -> Option<Password> {
        Password::new(self.prompt.as_ref()?.field.text())
    }

    fn check(&mut self, cx: &mut Context<'_, Self>) {
        let Some(name) = self.names.get(self.proofs.len()).cloned() else {
            return self.finish(SignedIn::All(self.proofs.clone()), cx);
        };
        let (password, entry) = (self.password(), self.entry);
        self.is_checking = true;
        cx.run(Lane::Awaited, move |service| service.sign_in(&name, password.as_ref(), entry));
    }

    fn finish(&self, outcome: SignedIn, cx: &mut Context<'_, Self>) {
        cx.go(Navigation::Return(Box::new((self.reply)(outcome))));
    }
}

impl<P: Page> Page for SignIn<P> {
    type Action = Action;
    type Reply = Result<Admission, Error>;

    fn keys(&self, _: &Shared) -> Keymap<Action> {
        Keymap::new()
            .when(self.prompt.is_some(), |keys| keys.show(&[Key::Enter], "sign in", Action::Submit))
            .show(&[Key::Esc], "cancel", Action::Cancel)
            .typing(Action::Type)
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        match (action, &mut self.prompt) {
            (Action::Cancel, _) => self.finish(SignedIn::No, cx),
            (Action::Type(edit), Some(prompt)) if !self.is_checking => prompt.field.edit(edit),
            (Action::Submit, _) if !self.is_checking => self.check(cx),
            _ => {}
        }
    }

    fn enter(&mut self, cx: &mut Context<'_, Self>) {
        self.check(cx);
    }

    fn reply(&mut self, admission: Self::Reply, cx: &mut Context<'_, Self>) {
        self.is_checking = false;
        match admission {
            Ok(Admission::Admitted(proof)) => {
                self.proofs.push(proof);
                self.prompt = None;
                self.check(cx);
            }
            Ok(Admission::NeedsPassword(name)) => {
                let was_wrong = self.password().is_some();
                self.prompt = Some(Prompt { name, field: Field::masked(), was_wrong });
            }
            Ok(Admission::Unlisted(name)) => self.finish(SignedIn::Unlisted(name), cx),
            Err(error) => {
                cx.warn(error);
                self.finish(SignedIn::No, cx);
            }
        }
    }

    fn view(&self, _: &Shared, _: Rect, _: &mut Painter<'_>) {}

    fn dialog(&self) -> Option<Dialog<'_>> {
        let Prompt { name, field, was_wrong } = self.prompt.as_ref()?;
        let mut text = format!("Password for {name}:");
        if *was_wrong {
            let reset = match self.entry {
                Entry::Join => "The host can clear a forgotten one.",
                _ => "A forgotten one is cleared with: namerace players reset-password NAME",
            };
            text = format!("Wrong password. {reset}\n\n{text}");
        }
        Some(Dialog::new("Sign in", text).with_field(field))
    }
}
