//! Reads a terminal's bytes as keys, clicks and pastes. An unfinished sequence never swallows the
//! keys that follow it.

use std::time::Duration;

use ratatui::layout::Position;
use termina::{
    Event, Parser,
    event::{KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEventKind},
};

use crate::tui::{Key, Msg, key::LONGEST_PASTE};

const ESC: u8 = 0x1b;
const INTERRUPT: u8 = 0x03;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// No key's sequence is longer than this many bytes.
const LONGEST_SEQUENCE: usize = 32;

#[derive(Default)]
pub(crate) struct KeyReader {
    parser: Parser,
    /// The bytes since the last whole key.
    pending: Vec<u8>,
    /// Whether the last byte was a carriage return.
    follows_return: bool,
}

impl KeyReader {
    pub(crate) fn feed(&mut self, bytes: &[u8], mut send: impl FnMut(Msg)) {
        for &byte in bytes {
            let is_pasting = self.pending.starts_with(PASTE_START);
            // Some terminals send Enter as CR LF, and some as CR NUL.
            let follows_return = self.follows_return;
            self.follows_return = byte == b'\r';
            if follows_return && !is_pasting && matches!(byte, b'\n' | 0) {
                continue;
            }
            let ends_sequence = byte == ESC || self.pending.len() >= LONGEST_SEQUENCE;
            if byte == INTERRUPT || (ends_sequence && !is_pasting) {
                self.flush(&mut send);
            }
            self.pending.push(byte);
            if !self.pending.starts_with(PASTE_START) {
                self.parser.parse(&[byte], true);
                self.deliver(&mut send);
            } else if self.pending.ends_with(PASTE_END) {
                self.pending.truncate(self.pending.len() - PASTE_END.len());
                self.flush(&mut send);
            } else if self.pending.len() >= PASTE_START.len() + LONGEST_PASTE + PASTE_END.len() {
                // The last few bytes are kept, since they may be the start of the closing bracket.
                self.pending.remove(PASTE_START.len() + LONGEST_PASTE);
            }
        }
    }

    /// How long to wait for the rest of a sequence before calling [`flush`](Self::flush).
    pub(crate) fn patience(&self) -> Option<Duration> {
        let milliseconds = match &self.pending[..] {
            [] => return None,
            pending if pending.starts_with(PASTE_START) => 1000,
            // A lone Esc may be the start of an arrow key that was split across reads.
            [ESC] => 50,
            _ => 200,
        };
        Some(Duration::from_millis(milliseconds))
    }

    /// Gives up on an unfinished sequence: a lone Esc is that key, and a paste ends with the
    /// text received so far.
    pub(crate) fn flush(&mut self, mut send: impl FnMut(Msg)) {
        let pending = std::mem::take(&mut self.pending);
        self.parser = Parser::default();
        match pending.strip_prefix(PASTE_START) {
            Some(text) => send(Msg::Paste(String::from_utf8_lossy(text).into_owned())),
            None if pending == [ESC] => send(Msg::Key(Key::Esc)),
            None => {}
        }
    }

    fn deliver(&mut self, send: &mut impl FnMut(Msg)) {
        // The keypad sends these sequences if an earlier program left it in application mode.
        if let [ESC, b'O', code @ (b'M' | b'j'..=b'y')] = self.pending[..] {
            *self = Self::default();
            let key = if code == b'M' { Key::Enter } else { Key::Char(char::from(code - 0x40)) };
            send(Msg::Key(key));
            return;
        }
        while let Some(event) = self.parser.pop() {
            self.pending.clear();
            match event {
                Event::Key(event) if event.kind != KeyEventKind::Release => {
                    // Esc and a quick key after it arrive as that key with Alt. The app has no Alt
                    // keys, so both keys are sent.
                    let has_alt = event.modifiers - Modifiers::SHIFT == Modifiers::ALT;
                    if has_alt && matches!(event.code, KeyCode::Char(_) | KeyCode::Enter) {
                        send(Msg::Key(Key::Esc));
                    }
                    send(Msg::Key(key(event)));
                }
                Event::Mouse(mouse) => match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => {
                        send(Msg::Click(Position::new(mouse.column, mouse.row)))
                    }
                    MouseEventKind::ScrollUp => send(Msg::Key(Key::WheelUp)),
                    MouseEventKind::ScrollDown => send(Msg::Key(Key::WheelDown)),
                    _ => {}
                },
                _ => {}
            }
        }
    }
}

fn key(event: KeyEvent) -> Key {
    match event.code {
        KeyCode::Char(c) if event.modifiers.contains(Modifiers::CONTROL) => Key::with_control(c),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Enter => Key::Enter,
        KeyCode::Escape => Key::Esc,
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
        KeyCode::Function(1) => Key::F1,
        _ => Key::Other,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Each chunk is followed by a pause.
    fn read(chunks: &[&[u8]]) -> String {
        let mut reader = KeyReader::default();
        let mut messages = Vec::new();
        let mut record = |msg| {
            messages.push(match msg {
                Msg::Key(key) => key.to_string(),
                Msg::Paste(text) => format!("<{}>", text.len()),
                other => format!("{other:?}"),
            })
        };
        for chunk in chunks {
            for &byte in *chunk {
                reader.feed(&[byte], &mut record);
            }
            reader.flush(&mut record);
        }
        messages.join(" ")
    }

    #[test]
    fn keys_are_read_however_they_are_split() {
        assert_eq!(
            read(&["é\x1b[A\x1bOP\r\x1b\x1b[Cq\x1bx".as_bytes(), b"\x1b"]),
            "é ↑ F1 enter esc → q esc x esc"
        );
        assert_eq!(read(&[b"\x1bOq\x1bOM\x1bOk"]), "1 enter +");
    }

    #[test]
    fn enter_is_one_key_however_a_terminal_sends_it() {
        assert_eq!(read(&[b"a\r\nb\r\0c\r", b"\n"]), "a enter b enter c enter");
        assert_eq!(read(&[b"\r\r\n\n"]), "enter enter enter");
    }

    #[test]
    fn nothing_unfinished_swallows_later_keys() {
        assert_eq!(read(&[b"\x1b[200~abc", b"q"]), "<3> q");
        assert_eq!(
            read(&[b"\x1b[200~abc\x03", b"\x1b[1\x03", b"\x1b]", b"q"]),
            "<3> ctrl-c ctrl-c q"
        );
        assert_eq!(read(&[&[PASTE_START, &[b'q'; 99_999], PASTE_END, b"x"].concat()]), "<32768> x");
    }

    proptest! {
        #![proptest_config(crate::play::testing::seeded(3000))]

        #[test]
        fn ctrl_c_gets_through_any_rubbish(
            rubbish in prop::collection::vec(
                prop_oneof![any::<u8>(), prop::sample::select(b"\x1b\x1b[[<;;00129Mm~uRO]".to_vec())],
                0..40,
            ),
        ) {
            prop_assert!(read(&[&[&rubbish[..], b"\x03"].concat()]).ends_with("ctrl-c"));
        }
    }
}
