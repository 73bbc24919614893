//! What a screen has to provide, and what it can ask for in return.

use std::{
    fmt::{Debug, Display},
    marker::PhantomData,
    time::Duration,
};

use ratatui::layout::Rect;

use super::{
    field::Edit,
    game_model::GameModel,
    key::Key,
    keymap::{Keymap, Legend},
    msg::{AnyReply, Lane, Query, ScreenId},
    painter::Painter,
    screen::{Commands, Dialog, Event, Navigation, Screen},
    shared::Shared,
};
use crate::{
    play::{GameKind, PlayerName},
    service::Service,
    store::Setting,
};

/// More than any field holds.
const LONGEST_PASTE: usize = 500;
const UNTYPABLE: &str = "control and direction-override characters cannot be used";

/// A screen or an overlay: a small model with its own messages, update and view.
pub(crate) trait Page: Debug + Sized + 'static {
    /// What its keys and clicks mean.
    type Action: Copy;
    /// What its queries come back as.
    type Reply: Send + 'static;

    /// Whether it only leads to another screen, for which any notices are meant.
    const IS_TRANSITION: bool = false;

    /// Whether it shows a server's clocks, which do not stop when the help is open.
    const IS_LIVE: bool = false;

    /// The keys that mean something right now. Dispatch, the footer and the help all read this.
    fn keys(&self, shared: &Shared) -> Keymap<Self::Action>;

    fn update(&mut self, action: Self::Action, cx: &mut Context<'_, Self>);

    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>);

    /// Called when the screen opens, and again whenever the user comes back to it.
    fn enter(&mut self, _cx: &mut Context<'_, Self>) {}

    /// Called when the user backs out of the screen, or the app ends on it.
    fn leave(&mut self, _cx: &mut Context<'_, Self>) {}

    /// Called when the server has sent a new view, which is in `cx.shared.room`.
    fn changed(&mut self, _cx: &mut Context<'_, Self>) {}

    fn reply(&mut self, _reply: Self::Reply, _cx: &mut Context<'_, Self>) {}

    fn tick(&mut self, _elapsed: Duration, _cx: &mut Context<'_, Self>) {}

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

    /// The game on show, if there is one.
    fn playback(&self) -> Option<&GameModel> {
        None
    }

    /// Whose colours the screen wears, when no game is on show.
    fn game(&self) -> GameKind {
        GameKind::default()
    }
}

/// A page's way to change anything beyond itself. It only collects commands, and does no I/O.
pub(crate) struct Context<'a, P> {
    pub(crate) shared: &'a mut Shared,
    screen_id: ScreenId,
    commands: Commands,
    page: PhantomData<P>,
}

impl<P: Page> Context<'_, P> {
    pub(crate) fn open(&mut self, page: impl Page) {
        self.go(Navigation::Open(Box::new(page)));
    }

    pub(crate) fn replace(&mut self, page: impl Page) {
        self.go(Navigation::Replace(Box::new(page)));
    }

    pub(crate) fn back(&mut self) {
        self.go(Navigation::Back);
    }

    pub(crate) fn go(&mut self, navigation: Navigation) {
        self.commands.navigation = Some(navigation);
    }

    /// Puts a query to the service, and has its answer made into a reply. A failure is shown to
    /// the user, and the page hears nothing.
    pub(crate) fn ask<T, E: Display>(
        &mut self,
        query: impl FnOnce(&Service) -> Result<T, E> + Send + 'static,
        reply: impl FnOnce(T) -> P::Reply + Send + 'static,
    ) {
        self.send(Lane::Awaited, |service| query(service).map(|answer| Some(reply(answer))));
    }

    /// As [`ask`](Self::ask), for a change whose success needs no reply.
    pub(crate) fn tell<T, E: Display>(
        &mut self,
        lane: Lane,
        change: impl FnOnce(&Service) -> Result<T, E> + Send + 'static,
    ) {
        self.send(lane, |service| change(service).map(|_| None));
    }

    /// As [`ask`](Self::ask), where the page deals with failure itself.
    pub(crate) fn run(
        &mut self,
        lane: Lane,
        work: impl FnOnce(&Service) -> P::Reply + Send + 'static,
    ) {
        self.send(lane, |service| Ok::<_, String>(Some(work(service))));
    }

    fn send<E: Display>(
        &mut self,
        lane: Lane,
        work: impl FnOnce(&Service) -> Result<Option<P::Reply>, E> + Send + 'static,
    ) {
        let work = |service: &Service| match work(service) {
            Ok(reply) => Ok(reply.map(|reply| Box::new(reply) as AnyReply)),
            Err(error) => Err(error.to_string()),
        };
        self.commands.queries.push(Query { screen_id: self.screen_id, lane, work: Box::new(work) });
    }

    /// Has a game's solver made ready, if that would be a wait, and then replies.
    pub(crate) fn solve(&mut self, playback: &GameModel, reply: P::Reply) {
        if !playback.is_solved() {
            let game = playback.game().clone();
            self.run(Lane::Compute, move |_| {
                crate::odds::win(&game);
                reply
            });
        }
    }

    /// Takes effect at once, whether or not the file can be written.
    pub(crate) fn set(&mut self, setting: Setting) {
        let before = self.shared.settings.clone();
        self.shared.settings.apply(setting.clone());
        if self.shared.settings != before {
            let unsaved = |error| format!("that holds for now, but is not saved: {error}");
            self.tell(Lane::Awaited, move |service| service.set(&setting).map_err(unsaved));
        }
    }

    pub(crate) fn inform(&mut self, text: impl Into<String>) {
        self.shared.inform(text);
    }

    pub(crate) fn warn(&mut self, error: impl Display) {
        self.shared.warn(error);
    }
}

impl<P: Page> Screen for P {
    fn handle(&mut self, event: Event, shared: &mut Shared, screen_id: ScreenId) -> Commands {
        if matches!(event, Event::Key(_) | Event::Paste(_) | Event::Click(_)) && !P::IS_TRANSITION {
            shared.notices.clear();
        }
        let mut cx =
            Context { shared, screen_id, commands: Commands::default(), page: PhantomData };
        match event {
            Event::Enter => self.enter(&mut cx),
            Event::Leave => self.leave(&mut cx),
            Event::Changed => self.changed(&mut cx),
            Event::Key(key) => press(self, key, &mut cx),
            Event::Paste(text) => paste(self, text.trim_matches(['\r', '\n']), &mut cx),
            Event::Click(item) => {
                self.click(item).into_iter().for_each(|action| self.update(action, &mut cx))
            }
            Event::Tick(elapsed) => self.tick(elapsed, &mut cx),
            // Only this page's own context makes replies for its screen_id, so the type is right.
            Event::Reply(reply) => {
                reply.downcast().into_iter().for_each(|reply| self.reply(*reply, &mut cx))
            }
        }
        cx.commands
    }

    fn draw(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        self.view(shared, area, painter);
    }

    fn legend(&self, shared: &Shared) -> Legend {
        self.keys(shared).legend()
    }

    fn question(&self) -> Option<Dialog<'_>> {
        self.dialog()
    }

    fn wakes_in(&self, shared: &Shared) -> Option<Duration> {
        self.next_tick(shared)
    }

    fn is_live(&self) -> bool {
        P::IS_LIVE
    }

    fn colours(&self) -> GameKind {
        self.game()
    }

    fn shown_game(&self) -> Option<&GameModel> {
        self.playback()
    }
}

fn press<P: Page>(page: &mut P, key: Key, cx: &mut Context<'_, P>) {
    let keys = page.keys(cx.shared);
    match (keys.action(key), Edit::of(key)) {
        _ if keys.asks_for_help(key) => cx.go(Navigation::Help),
        (_, Some(Edit::Insert(c))) if PlayerName::forbids(c) => cx.warn(UNTYPABLE),
        (Some(action), _) => page.update(action, cx),
        (None, _) if key.is_wheel() => {}
        (None, _) => cx.inform(keys.stray_hint(key)),
    }
}

fn paste<P: Page>(page: &mut P, text: &str, cx: &mut Context<'_, P>) {
    let keys = page.keys(cx.shared);
    if !text.chars().all(|c| keys.is_text(c)) {
        cx.inform("There is nowhere to paste that here.");
    } else if text.chars().any(PlayerName::forbids) {
        cx.warn(UNTYPABLE);
    } else {
        text.chars().take(LONGEST_PASTE).for_each(|c| press(page, Key::Char(c), cx));
    }
}
