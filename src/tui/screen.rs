//! What every screen provides. A screen is a small Elm app: its state, its `Msg`, and these.

use std::time::Duration;

use ratatui::layout::Rect;

use super::{
    Asking, Context, Keymap, Painter, ScreenEvent, Shared, game::GameModel, widgets::Dialog,
};
use crate::play::{Activity, GameKind, PlayerName};

/// What a screen needs of time, as `Time.every` says in Elm.
pub(crate) struct Timer<M> {
    /// When the screen will next look different without any input. With `None`, the app can sleep.
    pub(super) next: Option<Duration>,
    /// Makes a message of the time since the last tick.
    pub(super) on_tick: Option<Box<dyn FnOnce(Duration) -> M>>,
}

impl<M: 'static> Timer<M> {
    /// A timer that only has the screen drawn again.
    pub(crate) const fn new(next: Option<Duration>) -> Self {
        Self { next, on_tick: None }
    }

    pub(crate) fn sending(self, on_tick: impl FnOnce(Duration) -> M + 'static) -> Self {
        Self { on_tick: Some(Box::new(on_tick)), ..self }
    }

    pub(super) fn map<Outer: 'static>(self, wrap: fn(M) -> Outer) -> Timer<Outer> {
        let timer = Timer::new(self.next);
        let Some(on_tick) = self.on_tick else { return timer };
        timer.sending(move |elapsed| wrap(on_tick(elapsed)))
    }
}

/// How a screen changes.
pub(crate) trait Update {
    type Msg: 'static;

    /// The message that each key sends just now. The footer and the help are made from it too.
    fn keys(&self, shared: &Shared) -> Keymap<Self::Msg>;

    /// The message that any other event sends, if the screen cares about it.
    fn subscribe(_: ScreenEvent) -> Option<Self::Msg> {
        None
    }

    /// The only way to be told of time passing. A screen cannot take ticks without saying when it
    /// needs the next, so none can be animated and yet never be woken.
    fn timer(&self, _: &Shared) -> Timer<Self::Msg> {
        Timer::new(None)
    }

    /// The only thing that changes the screen.
    fn update(&mut self, msg: Self::Msg, cx: &mut Context<'_, Self::Msg>);
}

/// How a screen looks, and what else the app asks of it without changing it.
pub(crate) trait View {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>);

    /// The question that is drawn over the screen, if it is asking one.
    fn dialog(&self) -> Option<Dialog<'_>> {
        None
    }

    /// What the screen is asking, if it asks more than one thing in its time. An input that was made
    /// on an earlier question is dropped.
    fn asking(&self) -> Asking {
        Asking::default()
    }

    /// The game whose colours the screen wears.
    fn colours(&self) -> GameKind {
        self.game().map_or_else(GameKind::default, GameModel::kind)
    }

    /// The board, scores and log on show, if there are any.
    fn game(&self) -> Option<&GameModel> {
        None
    }

    /// Whether the screen shrinks for a terminal's notices, having nothing that they could lie over.
    fn makes_way_for_notices(&self) -> bool {
        false
    }

    /// Whether the screen follows a server's clocks, and so goes on while it is hidden.
    fn is_live(&self) -> bool {
        false
    }

    /// What a server's guest comes back to, if they are cut off on this screen.
    fn activity(&self) -> Option<Activity> {
        None
    }

    /// Whether the screen has a copy of a name that it could not bring up to date after a rename.
    fn keeps_name(&self, _: &PlayerName) -> bool {
        false
    }
}
