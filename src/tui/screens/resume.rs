//! Going on with a stored game, once its players have signed in.

use ratatui::layout::Rect;

use super::GameScreen;
use crate::{
    play::{GameKind, Setup},
    service::{ActiveGame, Entry, Error},
    store::GameId,
    tui::{
        key::BACK,
        keymap::Keymap,
        msg::Lane,
        page::{Context, Page},
        painter::Painter,
        screens::sign_in::SignedIn,
        shared::Shared,
        widgets::chrome,
    },
};

#[derive(Debug)]
pub(crate) struct Resume {
    id: GameId,
    setup: Setup,
}

pub(crate) enum Reply {
    SignedIn(SignedIn),
    Resumed(Result<Box<ActiveGame>, Error>),
}

impl Resume {
    pub(crate) const fn new(id: GameId, setup: Setup) -> Self {
        Self { id, setup }
    }
}

impl Page for Resume {
    type Action = ();
    type Reply = Reply;

    fn keys(&self, _: &Shared) -> Keymap<()> {
        Keymap::new().show(BACK, "back", ())
    }

    fn update(&mut self, (): (), cx: &mut Context<'_, Self>) {
        cx.back();
    }

    fn enter(&mut self, cx: &mut Context<'_, Self>) {
        cx.sign_in(self.setup.people().cloned().collect(), Entry::Return, Reply::SignedIn);
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::SignedIn(SignedIn::All(proofs)) => {
                let id = self.id;
                cx.run(Lane::Awaited, move |service| {
                    Reply::Resumed(service.resume(id, proofs).map(Box::new))
                });
            }
            Reply::SignedIn(_) => cx.back(),
            Reply::Resumed(Ok(active)) => cx.replace(GameScreen::new(*active)),
            Reply::Resumed(Err(error)) => {
                cx.warn(error);
                cx.back();
            }
        }
    }

    fn game(&self) -> GameKind {
        self.setup.variant.kind
    }

    fn view(&self, _: &Shared, mut area: Rect, painter: &mut Painter<'_>) {
        let detail = format!("going on with game {}", self.id);
        chrome::header(painter, &mut area, self.game().title(), &detail);
    }
}
