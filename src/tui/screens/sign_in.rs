//! The overlay that signs people in, one after another, asking for any passwords.

use ratatui::layout::Rect;

use crate::{
    data::{Error, Password},
    play::PlayerName,
    service::{Admission, Entry, Proof},
    tui::{
        Context, Edit, Field, Key, Keymap, Lane, Navigation, Painter, ScreenEvent, Shared,
        SignedIn, Update, View, widgets::Dialog,
    },
};

#[derive(Debug)]
pub(crate) struct SignIn {
    names: Vec<PlayerName>,
    entry: Entry,
    /// There is a proof for each name that has been signed in so far.
    proofs: Vec<Proof>,
    prompt: Option<Prompt>,
    /// There is one check at a time, so that an answer is always about the name whose turn it is.
    is_checking: bool,
}

#[derive(Debug)]
struct Prompt {
    name: PlayerName,
    field: Field,
    was_wrong: bool,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Type(Edit),
    Check,
    Cancel,
    Checked(Box<Result<Admission, Error>>),
}

impl SignIn {
    pub(crate) const fn new(names: Vec<PlayerName>, entry: Entry) -> Self {
        Self { names, entry, proofs: Vec::new(), prompt: None, is_checking: false }
    }

    fn password(&self) -> Option<Password> {
        Password::new(self.prompt.as_ref()?.field.text())
    }

    /// Checks the next name, or finishes if there is none.
    fn check(&mut self, cx: &mut Context<'_, Msg>) {
        let Some(name) = self.names.get(self.proofs.len()).cloned() else {
            return cx.go(Navigation::FinishSignIn(SignedIn::All(self.proofs.clone())));
        };
        let password = self.password();
        let entry = self.entry;
        self.is_checking = true;
        cx.run(Lane::Awaited, move |service| {
            Msg::Checked(Box::new(service.sign_in(&name, password.as_ref(), entry)))
        });
    }

    fn handle_admission(&mut self, admission: Result<Admission, Error>, cx: &mut Context<'_, Msg>) {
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
            Ok(Admission::Unlisted(name)) => {
                cx.go(Navigation::FinishSignIn(SignedIn::Unlisted(name)))
            }
            Err(error) => {
                cx.warn(error);
                cx.go(Navigation::FinishSignIn(SignedIn::No));
            }
        }
    }
}

impl Update for SignIn {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        Keymap::new()
            .when(self.prompt.is_some(), |keys| keys.go_on(&[Key::Enter], "sign in", Msg::Check))
            .back(&[Key::Esc], "cancel", Msg::Cancel)
            .typing(Msg::Type)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            // A name with no password needs no prompt.
            ScreenEvent::Shown => Some(Msg::Check),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Type(_) | Msg::Check if self.is_checking => {}
            Msg::Type(edit) => {
                if let Some(prompt) = &mut self.prompt {
                    prompt.field.edit(edit);
                }
            }
            Msg::Check => self.check(cx),
            Msg::Cancel => cx.go(Navigation::FinishSignIn(SignedIn::No)),
            Msg::Checked(admission) => self.handle_admission(*admission, cx),
        }
    }
}

impl View for SignIn {
    /// A sign-in is only a dialog.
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
