//! Going on with a stored game, once its players have signed in.

use ratatui::layout::Rect;

use super::Playing;
use crate::{
    play::GameKind,
    store::Stored,
    tui::{
        keymap::{BACK, Keymap},
        message::{Reply, Request},
        page::{Context, Page},
        painter::Painter,
        shared::Shared,
        widgets::chrome,
    },
};

#[derive(Debug)]
pub(crate) struct Resume {
    stored: Stored,
    /// How many of its people have signed in.
    admitted: usize,
}

impl Resume {
    pub(crate) const fn new(stored: Stored) -> Self {
        Self { stored, admitted: 0 }
    }
}

impl Page for Resume {
    type Action = ();

    fn keys(&self, _: &Shared) -> Keymap<()> {
        Keymap::new().show(BACK, "back", ())
    }

    fn update(&mut self, (): (), cx: &mut Context<'_>) {
        cx.back();
    }

    fn enter(&mut self, cx: &mut Context<'_>) {
        let Stored { place: id, session } = &self.stored;
        if session.game().winner().is_some() {
            cx.warn("that game has been finished meanwhile, and is in the history");
            return cx.back();
        }
        match session.setup().people().nth(self.admitted) {
            Some(name) => cx.ask(Request::SignIn(name.clone(), None)),
            None => cx.replace(Playing::new(session.clone(), Some(*id))),
        }
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context<'_>) {
        // Someone who has since left the list may still finish their game.
        if let Reply::SignedIn(_) = reply {
            self.admitted += 1;
            self.enter(cx);
        } else {
            cx.back();
        }
    }

    fn game(&self) -> GameKind {
        self.stored.session.kind()
    }

    fn view(&self, _: &Shared, mut area: Rect, painter: &mut Painter<'_>) {
        let detail = format!("going on with game {}", self.stored.place.id);
        chrome::header(painter, &mut area, self.game().title(), &detail);
    }
}
