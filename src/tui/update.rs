//! The one function that changes the model. It routes messages to screens, and knows none of them.

use std::{mem, sync::Arc, time::Duration};

use super::{
    key::Key,
    model::{Model, OpenScreen},
    msg::{Answer, Effect, Lane, Msg, ScreenId},
    painter::Target,
    screen::{Commands, Event, Navigation, Screen},
    screens::help::Help,
    shared::Shared,
    view,
};
use crate::service::Role;

/// Exit status after Ctrl-C, as if it had been the signal.
const INTERRUPTED: u8 = 130;

/// Stacks `above` on the first screen, and opens the topmost.
pub(crate) fn init(
    shared: Shared,
    first: Box<dyn Screen>,
    above: Vec<Box<dyn Screen>>,
) -> (Model, Vec<Effect>) {
    let mut model = Model::new(shared, first);
    if let Some(warning) = model.shared.settings_warning.clone() {
        model.shared.warn(warning);
    }
    let mut step = Step { model: &mut model, effects: Vec::new() };
    above.into_iter().for_each(|screen| step.push(screen));
    step.send_to_focus(Event::Enter);
    let effects = step.effects;
    (model, effects)
}

pub(crate) fn update(model: &mut Model, msg: Msg) -> Vec<Effect> {
    let mut step = Step { model, effects: Vec::new() };
    match msg {
        Msg::Key(Key::Interrupt) => return step.quit(INTERRUPTED),
        Msg::Quit(status) => return step.quit(status),
        Msg::Key(Key::Suspend) if step.model.shared.role == Role::Alone => {
            return vec![Effect::Suspend];
        }
        Msg::Key(Key::Suspend) => step.model.shared.inform("A server cannot be suspended."),
        Msg::Notice(text) => step.model.shared.inform(text),
        Msg::Room(view) => {
            step.model.shared.room = Arc::unwrap_or_clone(view);
            step.send(step.model.current.screen_id, Event::Changed);
        }
        Msg::Key(_) | Msg::Paste(_) | Msg::Click(_) => step.model.waiting.input.push_back(msg),
        Msg::Resize(size) => step.model.shared.size = size,
        Msg::Tick(elapsed) => step.tick(elapsed),
        Msg::Answer(answer) => step.answer(answer),
        Msg::Warning(text) => step.model.shared.warn(text),
    }
    while !step.model.waiting.holds_input()
        && let Some(input) = step.model.waiting.input.pop_front()
    {
        step.input(input);
    }
    step.effects
}

/// One call of `update`, and the effects that it has gathered.
struct Step<'a> {
    model: &'a mut Model,
    effects: Vec<Effect>,
}

impl Step<'_> {
    fn input(&mut self, input: Msg) {
        let event = match input {
            _ if self.model.is_too_small() => return,
            Msg::Key(key) => Event::Key(key),
            Msg::Paste(text) => Event::Paste(text),
            Msg::Click(position) => match view::target_at(self.model, position) {
                Some(Target::Key(key)) => Event::Key(key),
                Some(Target::Item(item)) => Event::Click(item),
                None => return,
            },
            _ => return,
        };
        self.send_to_focus(event);
    }

    fn tick(&mut self, elapsed: Duration) {
        if self.model.waiting.replies > 0 {
            self.model.waiting.elapsed += elapsed;
        }
        self.model.shared.room.age(elapsed);
        if !self.model.is_paused() {
            self.send(self.model.current.screen_id, Event::Tick(elapsed));
        }
    }

    fn answer(&mut self, Answer { screen_id, lane, outcome }: Answer) {
        if lane == Lane::Awaited {
            let waiting = &mut self.model.waiting;
            (waiting.replies, waiting.elapsed) =
                (waiting.replies.saturating_sub(1), Duration::ZERO);
        }
        match outcome {
            Ok(reply) => {
                reply.into_iter().for_each(|reply| self.send(screen_id, Event::Reply(reply)))
            }
            Err(reason) => self.model.shared.warn(reason),
        }
    }

    fn quit(mut self, status: u8) -> Vec<Effect> {
        self.send(self.model.current.screen_id, Event::Leave);
        self.effects.push(Effect::Exit(status));
        self.effects
    }

    fn send_to_focus(&mut self, event: Event) {
        self.send(self.model.focus().screen_id, event);
    }

    /// Gives an event to the screen or the overlay, if it is still there, and grants its commands.
    fn send(&mut self, screen_id: ScreenId, event: Event) {
        let Model { current, overlay, shared, waiting, .. } = &mut *self.model;
        let Some(target) = overlay.iter_mut().chain([current]).find(|it| it.screen_id == screen_id)
        else {
            return;
        };
        let Commands { queries, navigation } = target.screen.handle(event, shared, screen_id);
        waiting.replies += queries.iter().filter(|query| query.lane == Lane::Awaited).count();
        self.effects.extend(queries.into_iter().map(Effect::Run));
        if let Some(navigation) = navigation {
            self.navigate(navigation, screen_id != self.model.current.screen_id);
        }
    }

    fn navigate(&mut self, navigation: Navigation, is_from_overlay: bool) {
        let overlay = self.model.overlay.take();
        match navigation {
            Navigation::Help if is_from_overlay => return self.model.overlay = overlay,
            Navigation::Back if is_from_overlay => return,
            Navigation::Return(reply) => return self.send_to_focus(Event::Reply(reply)),
            Navigation::Help => {
                let legend = self.model.current.screen.legend(&self.model.shared);
                let setup = self.model.playback().map(|playback| playback.session.setup().clone());
                let help = Help { legend, setup };
                self.model.overlay = Some(self.open(Box::new(help)));
            }
            Navigation::Cover(screen) => self.model.overlay = Some(self.open(screen)),
            Navigation::Open(screen) => self.push(screen),
            Navigation::Replace(screen) => self.model.current = self.open(screen),
            Navigation::Back => {
                self.send_to_focus(Event::Leave);
                match self.model.behind.pop() {
                    Some(open) => self.model.current = open,
                    None => return self.effects.push(Effect::Exit(0)),
                }
            }
        }
        self.send_to_focus(Event::Enter);
    }

    fn push(&mut self, screen: Box<dyn Screen>) {
        let open = self.open(screen);
        self.model.behind.push(mem::replace(&mut self.model.current, open));
    }

    fn open(&mut self, screen: Box<dyn Screen>) -> OpenScreen {
        self.model.last_id += 1;
        OpenScreen { screen_id: self.model.last_id, screen }
    }
}
