//! Which of a Windows console's key reports are presses.

use crate::tui::Key;

#[derive(Default)]
pub(super) struct Presses {
    /// The keys that are down, oldest first. Shift can make a key's release report a different
    /// character from its press, so a release is matched only by the number of keys down.
    down: Vec<Key>,
}

impl Presses {
    /// Whether a report counts as a key press. A release usually does not, but a character typed as
    /// an Alt code is reported only as a release, with no key down.
    pub(super) fn counts(&mut self, key: Key, is_release: bool) -> bool {
        if is_release {
            return self.down.pop().is_none() && matches!(key, Key::Char(c) if !c.is_ascii());
        }
        // A held key repeats its press.
        if self.down.last() != Some(&key) {
            self.down.push(key);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_counts_only_as_an_alt_code() {
        let mut presses = Presses::default();
        for (key, is_release, counts) in [
            // This is the release of the Enter that started the program.
            (Key::Enter, true, false),
            (Key::Esc, false, true),
            (Key::Esc, false, true),
            (Key::Esc, true, false),
            (Key::Char('Ж'), false, true),
            (Key::Char('ж'), true, false),
            (Key::Char('ë'), true, true),
        ] {
            assert_eq!(presses.counts(key, is_release), counts, "{key}");
        }
    }
}
