//! A Windows console, which reports whole events.

use std::{io, sync::mpsc::Sender, thread};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::presses::Presses;
use crate::{
    runtime::{HUNG_UP, Wake},
    tui::{Key, Msg},
};

pub(in crate::runtime) fn forward(sender: Sender<Wake>) -> io::Result<()> {
    let read_all = move || {
        let mut presses = Presses::default();
        // A send fails only if the app is already ending.
        while let Ok(event) = event::read() {
            if let Some(wake) = translate(event, &mut presses) {
                let _ = sender.send(wake);
            }
        }
        let _ = sender.send(Wake::quit(HUNG_UP));
    };
    thread::Builder::new().name("input".to_owned()).spawn(read_all)?;
    Ok(())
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
        Event::Resize(width, height) => return Some(Wake::Resized((width, height).into())),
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
