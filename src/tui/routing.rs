//! Delivering a message to its screen, and moving from one screen to another.

use super::{
    Context, Effect, Lane, Model, Navigation, Query, Route, ScreenEvent, Shared,
    model::{OpenScreen, Waiting},
    moment::{self, Moment},
    msg::ScreenId,
    screens::{Screen, ScreenMsg, help::Help},
};

/// One call of `update`: the model, and the effects that its screens have asked for so far.
pub(super) struct Router<'a> {
    pub(super) model: &'a mut Model,
    pub(super) effects: Vec<Effect>,
}

impl<'a> Router<'a> {
    pub(super) const fn new(model: &'a mut Model) -> Self {
        Self { model, effects: Vec::new() }
    }

    /// Stacks up the screens that the app opens with, and shows the topmost.
    pub(super) fn start(shared: Shared, start: Route) -> (Model, Vec<Effect>) {
        let mut routes = start.beneath();
        routes.push(start);
        let first = routes.remove(0);
        let mut model = Model {
            current: OpenScreen { id: 0, screen: Screen::at(first, &shared.settings) },
            behind: Vec::new(),
            overlay: None,
            shared,
            waiting: Waiting::default(),
            moment: Moment::default(),
            bookmark: None,
            last_id: 0,
        };
        let mut router = Router::new(&mut model);
        for route in routes {
            router.push(route);
        }
        router.notify_focus(ScreenEvent::Shown);
        let effects = router.effects;
        moment::follow(&mut model);
        (model, effects)
    }

    /// Lets the current screen save, and ends the app.
    pub(super) fn quit(mut self, status: u8) -> Vec<Effect> {
        self.notify_current(ScreenEvent::Closing);
        self.effects.push(Effect::Exit(status));
        self.effects
    }

    pub(super) fn notify_current(&mut self, event: ScreenEvent) {
        if let Some(msg) = self.model.current.screen.subscribe(event) {
            self.send(self.model.current.id, msg);
        }
    }

    pub(super) fn notify_focus(&mut self, event: ScreenEvent) {
        if let Some(msg) = self.model.focus().screen.subscribe(event) {
            self.send_to_focus(msg);
        }
    }

    pub(super) fn send_to_focus(&mut self, msg: ScreenMsg) {
        self.send(self.model.focus().id, msg);
    }

    /// Updates a screen, if it is still on show, and does what it asks.
    pub(super) fn send(&mut self, screen_id: ScreenId, msg: ScreenMsg) {
        let Model { current, overlay, shared, waiting, .. } = &mut *self.model;
        let is_for_overlay = current.id != screen_id;
        let open = if is_for_overlay { overlay.as_mut() } else { Some(current) };
        let Some(open) = open.filter(|open| open.id == screen_id) else { return };

        let mut cx = Context::new(shared);
        open.screen.update(msg, &mut cx);
        let Context { requests, navigation, effects, .. } = cx;
        waiting.replies +=
            effects.iter().filter(|effect| matches!(effect, Effect::Switch(_))).count();
        self.effects.extend(effects);
        for (lane, work) in requests {
            if lane == Lane::Awaited {
                waiting.replies += 1;
            }
            self.effects.push(Effect::Run(Query { screen_id, lane, work }));
        }
        if let Some(navigation) = navigation {
            self.navigate(navigation, is_for_overlay);
        }
    }

    /// An overlay has no help of its own.
    pub(super) fn open_help(&mut self) {
        if self.model.overlay.is_none() {
            let legend = self.model.current.screen.keys(&self.model.shared).legend();
            let setup = self.model.game().map(|game| game.session().setup().clone());
            self.model.overlay = Some(self.number(Help::new(legend, setup).into()));
        }
    }

    /// Closes every screen above the lobby, if it is behind this one. The screen for joining leads
    /// on to it, and so counts as the lobby.
    pub(super) fn back_to_lobby(&mut self) {
        let is_lobby =
            |open: &OpenScreen| matches!(open.screen, Screen::Lobby(_) | Screen::Join(_));
        if let Some(place) = self.model.behind.iter().position(is_lobby) {
            self.model.behind.truncate(place + 1);
            self.navigate(Navigation::Back, false);
        }
    }

    fn navigate(&mut self, navigation: Navigation, is_from_overlay: bool) {
        self.model.overlay = None;
        match navigation {
            Navigation::Open(route) => self.push(route),
            Navigation::Replace(route) => self.model.current = self.screen_at(route),
            Navigation::Cover(route) => self.model.overlay = Some(self.screen_at(route)),
            Navigation::FinishSignIn(outcome) => {
                return self.notify_current(ScreenEvent::SignedIn(outcome));
            }
            Navigation::Back if is_from_overlay => return,
            Navigation::Back => return self.pop(ScreenEvent::Shown),
            Navigation::BackRefused(refusal) => return self.pop(ScreenEvent::Refused(refusal)),
        }
        self.notify_focus(ScreenEvent::Shown);
    }

    /// Closes the current screen, and sends `event` to the one behind. With none, the app ends.
    fn pop(&mut self, event: ScreenEvent) {
        self.notify_current(ScreenEvent::Closing);
        let Some(previous) = self.model.behind.pop() else {
            return self.effects.push(Effect::Exit(0));
        };
        self.model.current = previous;
        self.notify_focus(event);
    }

    fn push(&mut self, route: Route) {
        let next = self.screen_at(route);
        let previous = std::mem::replace(&mut self.model.current, next);
        self.model.behind.push(previous);
    }

    fn screen_at(&mut self, route: Route) -> OpenScreen {
        self.number(Screen::at(route, &self.model.shared.settings))
    }

    const fn number(&mut self, screen: Screen) -> OpenScreen {
        self.model.last_id += 1;
        OpenScreen { id: self.model.last_id, screen }
    }
}
