//! Going on with a stored game, once its players have signed in.

use ratatui::layout::Rect;

use crate::{
    data::{Error, GameId, TableView},
    play::{GameKind, Setup},
    service::Entry,
    tui::{
        BACK, Context, Keymap, Lane, Painter, Route, ScreenEvent, Shared, SignedIn, Update, View,
        header_and_body, widgets::TitleBar,
    },
};

#[derive(Debug)]
pub(crate) struct Resume {
    id: GameId,
    setup: Setup,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Back,
    Shown,
    SignedIn(SignedIn),
    Resumed(Result<Box<TableView>, Error>),
}

impl Resume {
    pub(crate) const fn new(id: GameId, setup: Setup) -> Self {
        Self { id, setup }
    }
}

impl Update for Resume {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        Keymap::new().back(BACK, "back", Msg::Back)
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
            Msg::Shown => cx.sign_in(self.setup.people().cloned().collect(), Entry::Return),
            Msg::SignedIn(SignedIn::All(proofs)) => {
                let id = self.id;
                cx.run(Lane::Awaited, move |service| {
                    Msg::Resumed(service.resume(id, proofs).map(Box::new))
                });
            }
            Msg::Back | Msg::SignedIn(_) => cx.back(),
            Msg::Resumed(Ok(game)) => cx.replace(Route::Game(game)),
            Msg::Resumed(Err(error)) => {
                cx.warn(error);
                cx.back();
            }
        }
    }
}

impl View for Resume {
    fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let [header, _] = header_and_body(area);
        let detail = format!("going on with game {}", self.id);
        painter.draw(header, TitleBar::new(self.colours().title(), &detail, painter.theme));
    }

    fn colours(&self) -> GameKind {
        self.setup.variant.kind
    }
}
