//! The overlay that lists a screen's keys and, in a game, leads to its rules.

use ratatui::layout::Rect;

use crate::tui::{
    context::{Context, Navigation},
    key::Key,
    keymap::{Keymap, Legend},
    painter::Painter,
    route::Route,
    shared::Shared,
    widgets::chrome,
};
use crate::{play::Setup, service::Role};

#[derive(Debug)]
pub(crate) struct Help {
    legend: Legend,
    /// The setup of the game on show, whose rules the help gives.
    setup: Option<Setup>,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Rules,
    Close,
}

impl Help {
    pub(crate) const fn new(legend: Legend, setup: Option<Setup>) -> Self {
        Self { legend, setup }
    }

    pub(crate) fn keys(&self, _: &Shared) -> Keymap<Msg> {
        Keymap::new()
            .show(&[Key::Esc, Key::Char('?'), Key::F1], "close", Msg::Close)
            .when(self.setup.is_some(), |keys| {
                keys.show(&[Key::Char('r')], "all the rules", Msg::Rules)
            })
            .any_key(Msg::Close)
    }

    pub(crate) fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match (msg, self.setup.take()) {
            (Msg::Rules, Some(setup)) => cx.go(Navigation::Cover(Route::Rules(setup))),
            _ => cx.back(),
        }
    }

    pub(crate) fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let rules = self.setup.as_ref().map(|setup| setup.variant.instructions());
        chrome::help(
            painter,
            area,
            &self.legend,
            cfg!(unix) && shared.role == Role::Alone,
            rules.as_deref(),
        );
    }
}
