//! The one function that changes the model.

use std::mem;

use super::{
    Start,
    field::Edit,
    keymap::Key,
    message::{Effect, Msg, Reply, Visit},
    model::{Model, Visited},
    overlay::{Help, Overlay, PasswordPrompt, on_focus},
    page::{Context, Navigation, Page},
    painter::Target,
    screens::{self, Loading, Screen, on_screen},
    view,
};
use crate::{play::PlayerName, store::Admission};

/// Exit status after Ctrl-C, as if it had been the signal.
const INTERRUPTED: u8 = 130;
/// More than any field holds.
const LONGEST_PASTE: usize = 500;

/// Opens the first screen, with its menus behind it.
pub(crate) fn init(model: &mut Model, start: Start) -> Vec<Effect> {
    let mut step = Step { model, effects: Vec::new() };
    for screen in screens::opening(start, &step.model.shared.settings) {
        step.push(screen);
    }
    if let Some(warning) = step.model.shared.settings_warning.clone() {
        step.with_context(|_, cx| cx.warn(warning));
    }
    step.enter();
    step.effects
}

pub(crate) fn update(model: &mut Model, msg: Msg) -> Vec<Effect> {
    let mut step = Step { model, effects: Vec::new() };
    match msg {
        Msg::Key(Key::Interrupt) => return vec![Effect::Exit(INTERRUPTED)],
        Msg::Key(Key::Suspend) => return vec![Effect::Suspend],
        Msg::Key(_) | Msg::Paste(_) | Msg::Click(_) => step.model.waiting.input.push_back(msg),
        Msg::Resize(size) => step.model.shared.size = size,
        Msg::Tick(elapsed) => {
            if step.model.waiting.replies > 0 {
                step.model.waiting.elapsed += elapsed;
            }
            if !step.model.is_paused() {
                step.on_screen(|screen, cx| on_screen!(screen, page => page.tick(elapsed, cx)));
            }
        }
        Msg::Reply(visit, reply) => step.reply(visit, reply),
        Msg::Warning(text) => step.with_context(|_, cx| cx.warn(text)),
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
        if self.model.is_too_small() {
            return;
        }
        let target = match input {
            Msg::Key(key) => Some(Target::Key(key)),
            Msg::Click(position) => view::target_at(self.model, position),
            Msg::Paste(text) => return self.paste(&text),
            _ => None,
        };
        // A message that came with a transition is meant for the screen after it.
        if target.is_some() && !matches!(self.model.current.screen, Screen::Loading(_)) {
            self.model.shared.notices.clear();
        }
        let mut wants_help = false;
        self.on_focus(|screen, overlay, cx| match target {
            Some(Target::Key(key)) => {
                wants_help = on_focus!(screen, overlay, page => press(page, key, cx));
            }
            Some(Target::Item(item)) => on_focus!(screen, overlay, page => {
                page.click(item).into_iter().for_each(|action| page.update(action, cx));
            }),
            None => {}
        });
        if wants_help && self.model.overlay.is_none() {
            self.model.overlay = Some(Overlay::Help(Help));
        }
    }

    fn paste(&mut self, text: &str) {
        self.model.shared.notices.clear();
        let text = text.trim_matches(['\r', '\n']);
        self.on_focus(|screen, overlay, cx| {
            on_focus!(screen, overlay, page => {
                if !page.keys(cx.shared).takes_text() {
                    cx.inform("There is nowhere to paste text here.");
                } else if text.chars().any(PlayerName::forbids) {
                    cx.warn(UNTYPABLE);
                } else {
                    for c in text.chars().take(LONGEST_PASTE) {
                        press(page, Key::Char(c), cx);
                    }
                }
            });
        });
    }

    fn reply(&mut self, visit: Visit, reply: Reply) {
        if reply.is_awaited() {
            let waiting = &mut self.model.waiting;
            waiting.replies = waiting.replies.saturating_sub(1);
            waiting.elapsed = Default::default();
        }
        let is_current = visit == self.model.current.visit;
        match &reply {
            Reply::Failed(reason) => self.with_context(|_, cx| cx.warn(reason)),
            Reply::Saved(Err(reason)) if !is_current => {
                self.with_context(|_, cx| cx.warn(format_args!("not saved so far: {reason}")));
            }
            _ => {}
        }
        // Passwords are asked for here, so a screen only ever hears how a sign-in ended.
        match reply {
            _ if !is_current => {}
            Reply::SignedIn(Admission::NeedsPassword(name)) => self.ask_password(name, false),
            Reply::SignedIn(Admission::WrongPassword(name)) => self.ask_password(name, true),
            _ => {
                if matches!(reply, Reply::SignedIn(_)) {
                    self.model.overlay = None;
                }
                self.on_screen(|screen, cx| on_screen!(screen, page => page.reply(reply, cx)));
            }
        }
    }

    fn ask_password(&mut self, name: PlayerName, was_wrong: bool) {
        self.model.overlay = Some(Overlay::Password(PasswordPrompt::new(name, was_wrong)));
    }

    fn enter(&mut self) {
        self.on_screen(|screen, cx| on_screen!(screen, page => page.enter(cx)));
    }

    /// Runs part of the current screen, then goes wherever it asked to.
    fn on_screen(&mut self, run: impl FnOnce(&mut Screen, &mut Context<'_>)) {
        let navigation = self.with_context(|(screen, _), cx| {
            run(screen, cx);
            cx.navigation.take()
        });
        navigation.into_iter().for_each(|navigation| self.navigate(navigation));
    }

    /// As `on_screen`, but going back closes the overlay if there is one.
    fn on_focus(&mut self, run: impl FnOnce(&mut Screen, Option<&mut Overlay>, &mut Context<'_>)) {
        let navigation = self.with_context(|(screen, overlay), cx| {
            run(screen, overlay, cx);
            cx.navigation.take()
        });
        let Some(navigation) = navigation else { return };
        match self.model.overlay.take() {
            Some(Overlay::Password(_)) => self.reply(self.model.current.visit, Reply::Cancelled),
            Some(Overlay::Help(_)) => {}
            None => self.navigate(navigation),
        }
    }

    fn with_context<T>(
        &mut self,
        run: impl FnOnce((&mut Screen, Option<&mut Overlay>), &mut Context<'_>) -> T,
    ) -> T {
        let Model { current, overlay, shared, waiting, .. } = &mut *self.model;
        let mut cx =
            Context { shared, visit: current.visit, effects: Vec::new(), navigation: None };
        let value = run((&mut current.screen, overlay.as_mut()), &mut cx);
        waiting.replies += cx.effects.iter().filter(|effect| effect.is_awaited()).count();
        self.effects.append(&mut cx.effects);
        value
    }

    fn navigate(&mut self, navigation: Navigation) {
        let leaves_transition = matches!(self.model.current.screen, Screen::Loading(_));
        let behind = self.model.behind.last().map(|visited| &visited.screen);
        match navigation {
            Navigation::Open(screen) => self.push(screen),
            Navigation::Become(screen) => self.model.current.screen = screen,
            Navigation::Replace(screen) => self.model.current = self.visit(screen),
            Navigation::Back
                if matches!(behind, Some(Screen::DiceMenu(_))) && !leaves_transition =>
            {
                self.model.current = self.visit(Loading::back().into());
            }
            Navigation::Back => match self.model.behind.pop() {
                Some(visited) => self.model.current = visited,
                None => return self.effects.push(Effect::Exit(0)),
            },
        }
        self.model.overlay = None;
        self.enter();
    }

    fn push(&mut self, screen: Screen) {
        let visited = self.visit(screen);
        self.model.behind.push(mem::replace(&mut self.model.current, visited));
    }

    fn visit(&mut self, screen: Screen) -> Visited {
        self.model.visits += 1;
        Visited { visit: self.model.visits, screen }
    }
}

const UNTYPABLE: &str = "control and direction-override characters cannot be used";

/// Gives a key to a page. Returns true if it asks for help instead.
fn press<P: Page>(page: &mut P, key: Key, cx: &mut Context<'_>) -> bool {
    let keys = page.keys(cx.shared);
    if keys.asks_for_help(key) {
        return true;
    }
    match (keys.action(key), Edit::of(key)) {
        (_, Some(Edit::Insert(c))) if PlayerName::forbids(c) => cx.warn(UNTYPABLE),
        (Some(action), _) => page.update(action, cx),
        (None, _) if key.is_wheel() => {}
        (None, _) => cx.inform(keys.stray_hint(key)),
    }
    false
}
