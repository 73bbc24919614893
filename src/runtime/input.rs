//! The thread that reads the keyboard and the mouse.

use std::{io, sync::mpsc::Sender, thread, time::Duration};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::wake::{HUNG_UP, Wake};
use crate::tui::{keymap::Key, message::Msg};

/// How long a lone Esc is held, in case it is the start of a sequence split across reads.
const REJOIN: Duration = Duration::from_millis(50);

pub(super) fn forward(sender: Sender<Wake>) -> io::Result<()> {
    let read_all = move || {
        let send = |wake| drop(sender.send(wake));
        while event::read().and_then(|event| translate(event, &send)).is_ok() {}
        send(Wake::quit(HUNG_UP));
    };
    thread::Builder::new().name("input".to_owned()).spawn(read_all).map(drop)
}

fn translate(event: Event, send: &impl Fn(Wake)) -> io::Result<()> {
    let press = |key| send(Wake::Msg(Msg::Key(key)));
    match event {
        // Windows reports releases too.
        Event::Key(event) if event.kind == KeyEventKind::Release => {}
        Event::Key(KeyEvent { code: KeyCode::Esc, .. }) => return after_escape(send),
        Event::Key(event) => {
            // Esc and a quick key after it arrive as that key with Alt, which nothing uses.
            let with_alt = event.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT;
            if with_alt && cfg!(unix) && matches!(event.code, KeyCode::Char(_) | KeyCode::Enter) {
                press(Key::Esc);
            }
            press(key(event));
        }
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                send(Wake::Msg(Msg::Click(Position::new(mouse.column, mouse.row))));
            }
            MouseEventKind::ScrollUp => press(Key::WheelUp),
            MouseEventKind::ScrollDown => press(Key::WheelDown),
            _ => {}
        },
        Event::Paste(text) => send(Wake::Msg(Msg::Paste(text))),
        Event::Resize(width, height) => send(Wake::Resized((width, height).into())),
        Event::FocusGained | Event::FocusLost => {}
    }
    Ok(())
}

fn after_escape(send: &impl Fn(Wake)) -> io::Result<()> {
    let next = || event::poll(REJOIN)?.then(event::read).transpose();
    let character = |event: &Event| event.as_key_event().and_then(|key| key.code.as_char());
    let mut following = next()?;
    // A loop rather than recursion: a held Esc must not grow the stack.
    while following.as_ref().and_then(Event::as_key_event).is_some_and(|k| k.code == KeyCode::Esc) {
        send(Wake::Msg(Msg::Key(Key::Esc)));
        following = next()?;
    }
    if !following.as_ref().and_then(character).is_some_and(|c| c == '[' || c == 'O') {
        send(Wake::Msg(Msg::Key(Key::Esc)));
        return following.map_or(Ok(()), |event| translate(event, send));
    }
    let mut sequence = String::new();
    while !sequence.ends_with(|c| ('@'..='~').contains(&c))
        && let Some(c) = next()?.as_ref().and_then(character)
    {
        sequence.push(c);
    }
    if sequence == "200~" {
        // A paste whose opening was split: what follows is text, not commands.
        let mut text = String::new();
        while let Some(event) = next()? {
            text.extend(character(&event));
        }
        send(Wake::Msg(Msg::Paste(text)));
    } else if let Some(key) = rejoined(&sequence) {
        send(Wake::Msg(Msg::Key(key)));
    }
    Ok(())
}

fn rejoined(sequence: &str) -> Option<Key> {
    Some(match sequence {
        "A" => Key::Up,
        "B" => Key::Down,
        "C" => Key::Right,
        "D" => Key::Left,
        "H" | "1~" | "7~" => Key::Home,
        "F" | "4~" | "8~" => Key::End,
        "P" | "11~" => Key::F1,
        "Z" => Key::BackTab,
        "3~" => Key::Delete,
        "5~" => Key::PageUp,
        "6~" => Key::PageDown,
        _ => return None,
    })
}

fn key(event: KeyEvent) -> Key {
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    // Windows reports AltGr as Ctrl and Alt together, and what it types is text.
    let alt_gr = cfg!(windows) && event.modifiers.contains(KeyModifiers::ALT);
    match event.code {
        KeyCode::Char(c) if control && !alt_gr => Key::with_control(c),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Enter => Key::Enter,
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
