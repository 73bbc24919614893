//! A Windows console, which reports whole events.

use std::{
    io,
    sync::{Mutex, mpsc::Sender},
    thread,
    time::{Duration, Instant},
};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::{burst::Burst, presses::Presses};
use crate::{
    runtime::{HUNG_UP, Wake},
    store::lock,
    tui::{Key, Msg},
};

/// Keys that are this close together may be a paste. It cannot be zero, because crossterm would
/// then take the Shift before a capital for the end of the input.
const PAUSE_IN_BURST: Duration = Duration::from_millis(2);
/// A long paste comes in parts, with at most this long between them.
const PAUSE_IN_PASTE: Duration = Duration::from_millis(100);

/// Who is sent the input. A read cannot be interrupted, so one thread serves each listener in turn.
static LISTENER: Mutex<Option<Sender<Wake>>> = Mutex::new(None);

pub(in crate::runtime) fn forward(sender: Sender<Wake>) -> io::Result<()> {
    let is_reading = lock(&LISTENER).replace(sender).is_some();
    if is_reading {
        return Ok(());
    }
    let read_all = || {
        // Reading ends only with an error, when the console has gone.
        let _ = read_events();
        send(Wake::quit(HUNG_UP));
        *lock(&LISTENER) = None;
    };
    thread::Builder::new().name("input".to_owned()).spawn(read_all)?;
    Ok(())
}

fn send(wake: Wake) {
    if let Some(listener) = &*lock(&LISTENER) {
        // A send fails only if the app is already ending.
        let _ = listener.send(wake);
    }
}

fn read_events() -> io::Result<()> {
    let mut presses = Presses::default();
    let mut burst = Burst::default();
    let mut last_key = Instant::now();
    loop {
        let event = event::read()?;
        let is_key = matches!(event, Event::Key(_));
        if is_key {
            last_key = Instant::now();
        }
        match translate(event, &mut presses) {
            Some(Wake::Msg(Msg::Key(key))) if burst.add(key) => {}
            Some(other) => {
                send_burst(&mut burst);
                send(other);
            }
            None => {}
        }
        if burst.is_empty() {
            continue;
        }
        let pause = if burst.is_paste() { PAUSE_IN_PASTE } else { PAUSE_IN_BURST };
        // A mouse that keeps moving must not hold the keys back.
        let has_paused = !is_key && last_key.elapsed() > pause;
        if has_paused || !event::poll(pause)? {
            send_burst(&mut burst);
        }
    }
}

fn send_burst(burst: &mut Burst) {
    for msg in burst.take() {
        send(Wake::Msg(msg));
    }
}

fn translate(event: Event, presses: &mut Presses) -> Option<Wake> {
    let msg = match event {
        Event::Key(event) if presses.counts(key(event), event.is_release()) => Msg::Key(key(event)),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                Msg::Click(Position::new(mouse.column, mouse.row))
            }
            MouseEventKind::ScrollUp => Msg::Key(Key::WheelUp),
            MouseEventKind::ScrollDown => Msg::Key(Key::WheelDown),
            _ => return None,
        },
        // The size in crossterm's event is that of the scroll buffer, and one too large.
        Event::Resize(..) => return Some(Wake::Resized(crossterm::terminal::size().ok()?.into())),
        _ => return None,
    };
    Some(Wake::Msg(msg))
}

fn key(event: KeyEvent) -> Key {
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    // Windows reports AltGr as Ctrl and Alt together, and what it types is text.
    let alt_gr = event.modifiers.contains(KeyModifiers::ALT);
    match event.code {
        KeyCode::Char(c) if control && !alt_gr => Key::with_control(c),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::F(1) => Key::F1,
        _ => Key::Other,
    }
}
