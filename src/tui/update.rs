//! The one function that changes the model.

use std::{sync::Arc, time::Duration};

use ratatui::layout::Position;

use super::{
    Effect, Key, Lane, Model, Msg, Route, ScreenEvent, Shared, Switched, Tap, Target,
    key::LONGEST_PASTE, keymap::Press, moment, msg::Answer, room, routing::Router, screens::Screen,
    view,
};
use crate::{
    play::PlayerName,
    service::{Role, RoomView},
};

/// The exit status after Ctrl-C, as if it had been the signal.
const INTERRUPTED: u8 = 130;
/// The most characters of a paste that are typed into a field, which is more than any holds.
const LONGEST_TYPED: usize = 500;
const UNTYPABLE: &str = "control and direction-override characters cannot be used";

/// The first model, and what its first screen wants done.
pub(crate) fn init(mut shared: Shared, start: Route) -> (Model, Vec<Effect>) {
    if let Some(warning) = shared.settings_warning.clone() {
        shared.warn(warning);
    }
    Router::start(shared, start)
}

pub(crate) fn update(model: &mut Model, msg: Msg) -> Vec<Effect> {
    let mut router = Router::new(model);
    match msg {
        Msg::Key(Key::Interrupt) => return router.quit(INTERRUPTED),
        Msg::Quit(status) => return router.quit(status),
        Msg::Key(Key::Suspend) if router.model.shared.role == Role::Alone => {
            return vec![Effect::Suspend];
        }
        Msg::Key(Key::Suspend) => router.model.shared.inform("A server cannot be suspended."),
        Msg::Key(_) | Msg::Paste(_) | Msg::Seen(..) => router.model.waiting.input.push_back(msg),
        Msg::Click(position) => {
            let sight = router.model.moment.sight_of_click(position);
            router.model.waiting.input.push_back(Msg::Seen(sight, Box::new(msg)));
        }
        Msg::Tick(elapsed) => tick(&mut router, elapsed),
        Msg::Today(today) => {
            let before = router.model.shared.today.replace(today);
            if before.is_some_and(|before| before.date != today.date) {
                router.notify_current(ScreenEvent::NewDay);
            }
        }
        Msg::Resize(size) => router.model.shared.size = size,
        Msg::FingerRows(rows) => router.model.shared.abilities.finger_rows = Some(rows),
        Msg::Answer(answer) => take_answer(&mut router, *answer),
        Msg::Warning(text) => router.model.shared.warn(text),
        Msg::Switched(outcome) => take_switch(&mut router, outcome),
        // A server that has been stopped may have had more to say.
        Msg::Notice(_) | Msg::Room(_) if router.model.shared.role == Role::Alone => {}
        Msg::Notice(text) => {
            router.model.shared.announce(text);
            router.notify_current(ScreenEvent::RoomChanged);
        }
        Msg::Room(view) => room::follow(&mut router, Arc::unwrap_or_clone(view)),
    }
    moment::follow(router.model);
    // Input goes through at once, unless the store is about to answer and may change the screen.
    while !router.model.waiting.holds_input()
        && let Some(input) = router.model.waiting.input.pop_front()
    {
        take_input(&mut router, input, None);
        moment::follow(router.model);
    }
    room::keep_bookmark(&mut router);
    router.effects
}

/// Time moves the coin, the die and every other animation.
fn tick(router: &mut Router<'_>, elapsed: Duration) {
    if router.model.waiting.replies > 0 {
        router.model.waiting.elapsed += elapsed;
    }
    router.model.moment.age += elapsed;
    router.model.shared.room.age(elapsed);
    let current = &router.model.current;
    let timer = current.screen.timer(&router.model.shared);
    if let Some(on_tick) = timer.on_tick.filter(|_| !router.model.is_paused()) {
        router.send(current.id, on_tick(elapsed));
    }
}

fn take_answer(router: &mut Router<'_>, Answer { screen_id, lane, outcome }: Answer) {
    if lane == Lane::Awaited {
        router.model.waiting.note_reply();
    }
    match outcome {
        Ok(Some(msg)) => router.send(screen_id, msg),
        Ok(None) => {}
        Err(reason) => router.model.shared.warn(reason),
    }
}

fn take_switch(router: &mut Router<'_>, outcome: Result<Box<Switched>, String>) {
    router.model.waiting.note_reply();
    let shared = &mut router.model.shared;
    let Switched { class, invitation } = match outcome {
        Ok(switched) => *switched,
        Err(reason) => return shared.warn(reason),
    };
    shared.class = class;
    shared.role = if invitation.is_some() { Role::Host } else { Role::Alone };
    shared.room = RoomView::default();
    router.notify_current(ScreenEvent::Switched(invitation.map(Box::new)));
}

/// `tap` is `None` for an input from a keyboard.
fn take_input(router: &mut Router<'_>, input: Msg, tap: Option<Tap>) {
    if router.model.shared.is_too_small() || router.model.shared.is_paused_by_host() {
        return;
    }
    match input {
        Msg::Key(key) => {
            clear_notices(router.model);
            press(router, key, tap);
        }
        Msg::Paste(text) => {
            clear_notices(router.model);
            paste(router, &text);
        }
        Msg::Click(position) => click(router, position, tap),
        Msg::Seen(sight, input) if router.model.moment.is_answered_by(sight) => {
            take_input(router, *input, sight.tap);
        }
        _ => {}
    }
}

/// A notice stays until the next input. One that shows during a transition is meant for the screen
/// after it, and so stays longer.
fn clear_notices(model: &mut Model) {
    if !matches!(model.focus().screen, Screen::Loading(_)) {
        model.shared.notices.clear();
    }
}

/// The keymap of the screen in focus turns a key into one of that screen's messages.
fn press(router: &mut Router<'_>, key: Key, tap: Option<Tap>) {
    let keys = router.model.focus().screen.keys(&router.model.shared);
    match keys.press(key) {
        _ if matches!(key, Key::Char(c) if PlayerName::forbids(c)) => {
            router.model.shared.warn(UNTYPABLE);
        }
        Press::Send(msg) => router.send_to_focus(msg),
        Press::Help => router.open_help(),
        Press::Stray(advice) if tap.is_none() => router.model.shared.inform(advice),
        Press::Stray(_) | Press::Ignore => {}
    }
}

fn paste(router: &mut Router<'_>, pasted: &str) {
    if pasted.len() >= LONGEST_PASTE {
        return router.model.shared.warn("that is too long to paste. A long list can be a file");
    }
    let text = pasted.trim_matches(['\r', '\n']);
    let keys = router.model.focus().screen.keys(&router.model.shared);
    let is_text = text.chars().all(|c| keys.is_text(c));
    let is_typable = !text.chars().any(PlayerName::forbids);
    let whole = router.model.focus().screen.subscribe(ScreenEvent::Pasted(pasted.to_owned()));
    if let Some(msg) = whole.filter(|_| !(is_text && is_typable)) {
        router.send_to_focus(msg);
    } else if !is_text {
        router.model.shared.inform("There is nowhere to paste that here.");
    } else if !is_typable {
        router.model.shared.warn(UNTYPABLE);
    } else {
        for c in text.chars().take(LONGEST_TYPED) {
            press(router, Key::Char(c), None);
        }
    }
}

fn click(router: &mut Router<'_>, position: Position, tap: Option<Tap>) {
    let Some(target) = view::target_at(router.model, position) else { return };
    clear_notices(router.model);
    match target {
        Target::Key(key) => press(router, key, tap),
        Target::KeyBehind(key) => {
            router.model.overlay = None;
            press(router, key, tap);
        }
        // Steady taps in one place would go on to whatever the lobby has there.
        Target::Lobby if tap.is_some_and(|tap| tap.is_repeat) => {}
        Target::Lobby => router.back_to_lobby(),
        Target::Row(row) => router.notify_focus(ScreenEvent::RowClicked(row)),
        Target::RowButton { row, is_second } => {
            router.notify_focus(ScreenEvent::RowButtonClicked { row, is_second });
        }
        Target::Tab(tab) => router.notify_focus(ScreenEvent::TabClicked(tab)),
    }
}
