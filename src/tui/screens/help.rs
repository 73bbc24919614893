//! The overlay that lists a screen's keys and, in a game, leads to its rules.

use ratatui::layout::Rect;

use crate::tui::{
    key::Key,
    keymap::{Keymap, Legend},
    page::{Context, Page},
    painter::Painter,
    screen::Navigation,
    screens::Briefing,
    shared::Shared,
    widgets::chrome,
};
use crate::{play::Setup, service::Role};

#[derive(Debug)]
pub(crate) struct Help {
    pub(crate) legend: Legend,
    /// Of the game on show.
    pub(crate) setup: Option<Setup>,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Rules,
    Close,
}

impl Page for Help {
    type Action = Action;
    type Reply = ();

    fn keys(&self, _: &Shared) -> Keymap<Action> {
        Keymap::new()
            .show(&[Key::Esc, Key::Char('?'), Key::F1], "close", Action::Close)
            .when(self.setup.is_some(), |keys| {
                keys.show(&[Key::Char('r')], "all the rules", Action::Rules)
            })
            .any_key(Action::Close)
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        match (action, self.setup.clone()) {
            (Action::Rules, Some(setup)) => {
                cx.go(Navigation::Cover(Box::new(Briefing::to_read(setup))))
            }
            _ => cx.back(),
        }
    }

    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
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
