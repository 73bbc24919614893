//! Pasted text on a Windows console, which reports it only as keys that all come at once.
//!
//! Taken as keys, a pasted class list would act on the screen, and could even answer yes to a
//! question about removing someone.

use crate::tui::{Key, Msg, key::LONGEST_PASTE};

/// Two typed keys can land together, but three do not.
const SHORTEST_PASTE: usize = 3;

/// Keys that have come with no pause between them.
#[derive(Default)]
pub(super) struct Burst {
    text: String,
}

impl Burst {
    /// Adds a key, or returns false if text cannot hold it.
    pub(super) fn add(&mut self, key: Key) -> bool {
        let c = match key {
            Key::Char(c) => c,
            Key::Enter => '\n',
            Key::Tab => '\t',
            _ => return false,
        };
        // The app refuses a paste of this length, so the rest need not be kept.
        if self.text.len() < LONGEST_PASTE {
            self.text.push(c);
        }
        true
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// A held key can pile up too, so one key over and over is no paste.
    pub(super) fn is_paste(&self) -> bool {
        let first = self.text.chars().next();
        let is_long = self.text.chars().nth(SHORTEST_PASTE - 1).is_some();
        is_long && self.text.chars().any(|c| Some(c) != first)
    }

    /// Ends the burst, and gives the paste or the keys that it was.
    pub(super) fn take(&mut self) -> Vec<Msg> {
        let is_paste = self.is_paste();
        let text = std::mem::take(&mut self.text);
        if is_paste {
            return vec![Msg::Paste(text)];
        }
        let key = |c| match c {
            '\n' => Key::Enter,
            '\t' => Key::Tab,
            c => Key::Char(c),
        };
        text.chars().map(|c| Msg::Key(key(c))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn taken(keys: &[Key]) -> Vec<Msg> {
        let mut burst = Burst::default();
        assert!(keys.iter().all(|key| burst.add(*key)));
        let msgs = burst.take();
        assert!(burst.is_empty());
        msgs
    }

    #[test]
    fn a_list_that_comes_at_once_is_a_paste() {
        let keys = [Key::Char('x'), Key::Char('y'), Key::Tab, Key::Char('ë'), Key::Enter];
        assert!(matches!(&taken(&keys)[..], [Msg::Paste(text)] if text == "xy\të\n"));
    }

    #[test]
    fn two_keys_or_a_held_one_stay_keys() {
        let pair = taken(&[Key::Char('1'), Key::Enter]);
        assert!(matches!(pair[..], [Msg::Key(Key::Char('1')), Msg::Key(Key::Enter)]));
        let held = taken(&[Key::Char(' '); 9]);
        assert_eq!(held.iter().filter(|msg| matches!(msg, Msg::Key(Key::Char(' ')))).count(), 9);
        assert!(!Burst::default().add(Key::Esc));
    }
}
