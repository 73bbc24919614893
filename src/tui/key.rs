//! The keys that the app tells apart.

use std::fmt;

/// A key press, reduced to what the app tells apart. The wheel counts as two keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Char(char),
    Enter,
    Esc,
    Tab,
    BackTab,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    Backspace,
    Delete,
    F1,
    /// Ctrl-U.
    ClearLine,
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-D.
    EndOfInput,
    /// Ctrl-Z. In raw mode it is only a key, so the runtime stops the process itself.
    Suspend,
    WheelUp,
    WheelDown,
    Other,
}

/// A paste is cut to this many bytes, which hold a thousand names.
pub(crate) const LONGEST_PASTE: usize = 32_768;

pub(crate) const SPACE: Key = Key::Char(' ');
pub(crate) const SPACE_OR_ENTER: &[Key] = &[SPACE, Key::Enter];
pub(crate) const BACK: &[Key] = &[Key::Esc, Key::Char('q')];
/// The letter that opens Name Chain's lessons, on every screen that leads to them.
pub(crate) const LESSONS: char = 'e';
/// What switches between two tabs.
pub(crate) const SWITCH: &[Key] =
    &[Key::Tab, Key::Left, Key::Right, Key::Char('h'), Key::Char('l')];

impl Key {
    /// What a letter is with Ctrl held. Windows reports the letter that the key would type: a capital
    /// under Caps Lock, and here the Cyrillic or Greek one under those layouts.
    pub(crate) fn with_control(letter: char) -> Self {
        match letter.to_lowercase().next().unwrap_or(letter) {
            'c' | 'с' | 'ψ' => Self::Interrupt,
            'd' | 'в' | 'δ' => Self::EndOfInput,
            'z' | 'я' | 'ζ' => Self::Suspend,
            'u' | 'г' | 'θ' => Self::ClearLine,
            'h' | 'р' | 'η' => Self::Backspace,
            'j' | 'о' | 'ξ' => Self::Enter,
            _ => Self::Other,
        }
    }

    /// The key that is displayed under this name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        use Key::*;
        let special = [
            SPACE, Enter, Esc, Tab, BackTab, Up, Down, Left, Right, PageUp, PageDown, Home, End,
            Backspace, Delete, F1,
        ];
        let as_character = || name.parse().ok().map(Char);
        special.into_iter().find(|key| key.to_string() == name).or_else(as_character)
    }

    pub(crate) const fn is_wheel(self) -> bool {
        matches!(self, Self::WheelUp | Self::WheelDown)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            SPACE => "space",
            Self::Char(c) => return c.fmt(f),
            Self::Enter => "enter",
            Self::Esc => "esc",
            Self::Tab => "tab",
            Self::BackTab => "shift-tab",
            Self::Up => "↑",
            Self::Down => "↓",
            Self::Left => "←",
            Self::Right => "→",
            Self::PageUp => "pgup",
            Self::PageDown => "pgdn",
            Self::Home => "home",
            Self::End => "end",
            Self::Backspace => "backspace",
            Self::Delete => "del",
            Self::F1 => "F1",
            Self::ClearLine => "ctrl-u",
            Self::Interrupt => "ctrl-c",
            Self::EndOfInput => "ctrl-d",
            Self::Suspend => "ctrl-z",
            Self::WheelUp | Self::WheelDown => "wheel",
            Self::Other => "that key",
        })
    }
}

/// A page knows a key by its name.
impl serde::Serialize for Key {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_c_interrupts_under_caps_lock_and_other_layouts() {
        for letter in ['c', 'C', '\u{441}', '\u{421}', 'Ψ'] {
            assert_eq!(Key::with_control(letter), Key::Interrupt, "{letter}");
        }
        assert_eq!(Key::with_control('м'), Key::Other);
    }
}
