//! What a screen has to provide, and what it can ask for in return.

use std::{fmt::Display, time::Duration};

use ratatui::layout::Rect;

use super::{
    field::Field,
    keymap::Keymap,
    message::{Effect, Reply, Request, Visit},
    painter::Painter,
    screens::Screen,
    shared::{Notice, Shared},
};
use crate::{
    play::{GameKind, narrate},
    rules::Game,
    store::Setting,
};

/// A screen or an overlay: a small model with its own actions, update and view.
pub(crate) trait Page {
    type Action: Copy;

    /// The keys that mean something right now. Dispatch, the footer and the help all read this.
    fn keys(&self, shared: &Shared) -> Keymap<Self::Action>;

    fn update(&mut self, action: Self::Action, cx: &mut Context<'_>);

    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>);

    /// Called when the screen opens, and again whenever the user comes back to it.
    fn enter(&mut self, _cx: &mut Context<'_>) {}

    fn reply(&mut self, _reply: Reply, _cx: &mut Context<'_>) {}

    fn tick(&mut self, _elapsed: Duration, _cx: &mut Context<'_>) {}

    /// When the screen will next look different without any input.
    fn next_tick(&self, _shared: &Shared) -> Option<Duration> {
        None
    }

    /// What a click on something that the view marked as an item does.
    fn click(&self, _item: usize) -> Option<Self::Action> {
        None
    }

    /// A question drawn over the screen. Its buttons are the keys of the moment.
    fn dialog(&self) -> Option<Dialog<'_>> {
        None
    }

    /// Whose colours the screen wears.
    fn game(&self) -> GameKind {
        GameKind::default()
    }
}

#[derive(Debug)]
pub(crate) struct Dialog<'a> {
    pub(crate) title: &'static str,
    pub(crate) text: String,
    pub(crate) field: Option<&'a Field>,
}

impl<'a> Dialog<'a> {
    pub(crate) const fn new(title: &'static str, text: String) -> Self {
        Self { title, text, field: None }
    }

    pub(crate) const fn with_field(mut self, field: &'a Field) -> Self {
        self.field = Some(field);
        self
    }
}

#[derive(Debug)]
pub(crate) enum Navigation {
    Open(Screen),
    Replace(Screen),
    /// Replaces the screen but not the visit, so that outstanding replies reach the new one.
    Become(Screen),
    Back,
}

/// A page's way to change anything beyond itself. It only collects wishes, and does no I/O.
pub(crate) struct Context<'a> {
    pub(crate) shared: &'a mut Shared,
    pub(crate) visit: Visit,
    pub(crate) effects: Vec<Effect>,
    pub(crate) navigation: Option<Navigation>,
}

impl Context<'_> {
    pub(crate) fn open(&mut self, screen: impl Into<Screen>) {
        self.navigation = Some(Navigation::Open(screen.into()));
    }

    pub(crate) fn replace(&mut self, screen: impl Into<Screen>) {
        self.navigation = Some(Navigation::Replace(screen.into()));
    }

    pub(crate) fn turn_into(&mut self, screen: impl Into<Screen>) {
        self.navigation = Some(Navigation::Become(screen.into()));
    }

    pub(crate) fn back(&mut self) {
        self.navigation = Some(Navigation::Back);
    }

    pub(crate) fn ask(&mut self, request: Request) {
        self.effects.push(Effect::Store(self.visit, request));
    }

    pub(crate) fn solve(&mut self, game: Game) {
        self.effects.push(Effect::Solve(self.visit, game));
    }

    /// Takes effect at once, whether or not the file can be written.
    pub(crate) fn set(&mut self, setting: Setting) {
        let before = self.shared.settings.clone();
        self.shared.settings.apply(setting.clone());
        if self.shared.settings != before {
            self.ask(Request::SaveSetting(setting));
        }
    }

    pub(crate) fn inform(&mut self, text: impl Into<String>) {
        self.notify(Notice { text: text.into(), is_error: false });
    }

    pub(crate) fn warn(&mut self, error: impl Display) {
        self.notify(Notice { text: narrate::capitalised(error), is_error: true });
    }

    fn notify(&mut self, notice: Notice) {
        if !self.shared.notices.contains(&notice) {
            self.shared.notices.push(notice);
        }
    }
}

impl super::playback::Playback {
    pub(crate) fn solve(&self, cx: &mut Context<'_>) {
        if !self.is_solved() {
            cx.solve(self.game().clone());
        }
    }
}
