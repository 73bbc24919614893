//! Asking who is solving puzzles. A newcomer is shown the rules on the way to them.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};

use crate::{
    data::{Setting, Settings},
    play::{GameKind, Level, PlayerName, Seat, Setup},
    service::{Entry, Proof, Role},
    tui::{
        Context, Edit, Field, Key, Keymap, Lane, Painter, Puzzles, Route, ScreenEvent, Shared,
        SignedIn, Update, View, game::look, widgets::Dialog,
    },
};

#[derive(Debug)]
pub(crate) struct PuzzleSignIn {
    wanted: Puzzles,
    name: Field,
    /// The name was given already: it is not asked for, and replaces no remembered one.
    is_name_given: bool,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Type(Edit),
    SignIn,
    Back,
    Shown,
    SignedIn(SignedIn),
    Checked { proof: Box<Proof>, is_new: bool },
}

impl PuzzleSignIn {
    pub(crate) fn new(name: Option<PlayerName>, wanted: Puzzles, settings: &Settings) -> Self {
        let offered = name.as_ref().or(settings.player.as_ref()).map(Field::offering);
        Self { wanted, name: offered.unwrap_or_default(), is_name_given: name.is_some() }
    }

    fn sign_in(&self, cx: &mut Context<'_, Msg>) {
        match self.name.text().parse() {
            Ok(name) => cx.sign_in(vec![name], Entry::Play(GameKind::Chain)),
            Err(error) => cx.warn(error),
        }
    }

    /// The menu shows the progress of whoever is remembered.
    fn remember(&self, name: &PlayerName, cx: &mut Context<'_, Msg>) {
        // On a server, a remembered name means that a password has been offered.
        let is_first = cx.shared.settings.player.is_none() && cx.shared.role == Role::Alone;
        if !self.is_name_given || is_first {
            cx.set(Setting::Player(name.clone()));
        }
    }
}

impl Update for PuzzleSignIn {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        Keymap::new()
            .go_on(&[Key::Enter], "start", Msg::SignIn)
            .back(&[Key::Esc], "back", Msg::Back)
            .typing(Msg::Type)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::SignedIn(outcome) => Some(Msg::SignedIn(outcome)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Type(edit) => self.name.edit(edit),
            Msg::SignIn => self.sign_in(cx),
            Msg::Back => cx.back(),
            Msg::Shown if self.is_name_given => self.sign_in(cx),
            Msg::SignedIn(SignedIn::All(mut proofs)) => {
                let Some(proof) = proofs.pop() else { return };
                self.remember(proof.name(), cx);
                cx.run(Lane::Awaited, |service| Msg::Checked {
                    is_new: service.needs_lessons(proof.name()),
                    proof: Box::new(proof),
                });
            }
            Msg::Shown | Msg::SignedIn(_) => {}
            Msg::Checked { proof, is_new: false } => {
                cx.replace(Route::Puzzles(*proof, self.wanted))
            }
            Msg::Checked { proof, is_new: true } => {
                let variant = Settings::default().variant(GameKind::Chain, None);
                let setup =
                    Setup::new(variant, proof.name().clone(), Seat::Computer(Level::Perfect));
                let puzzles = Route::Puzzles(*proof, self.wanted);
                cx.replace(Route::Briefing(setup, Some(Box::new(puzzles))));
            }
        }
    }
}

impl View for PuzzleSignIn {
    fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        // The title has the rows above the dialog, which takes the middle nine.
        let above = (area.height - 9) / 2;
        let [_, title_area, _] =
            area.layout(&Layout::vertical([Length(1), Length(above - 1), Fill(1)]));
        let title = (look(GameKind::Chain).title)(title_area.as_size(), painter.theme);
        painter.draw(title_area, &title);
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        let (title, about) = match self.wanted {
            Puzzles::Daily(_) => ("Daily puzzles", "Five positions, the same for everyone."),
            Puzzles::Calendar => ("Earlier days", "Every day's puzzles, and how you did."),
            Puzzles::Run => ("Puzzle run", "They get harder until your first miss."),
        };
        Some(Dialog::new(title, format!("{about} Your name:")).with_field(&self.name))
    }

    fn colours(&self) -> GameKind {
        GameKind::Chain
    }
}
