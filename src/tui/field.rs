//! A line of text being typed. Unlike tui-input, it can offer selected text and mask a password.

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;

use super::Key;

/// Room for a name that is too long, so that it is refused rather than quietly cut.
const MAX_BYTES: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Insert(char),
    Backspace,
    Delete,
    Left,
    Right,
    Home,
    End,
    Clear,
}

impl Edit {
    pub(crate) const fn of(key: Key) -> Option<Self> {
        Some(match key {
            Key::Char(c) => Self::Insert(c),
            Key::Backspace => Self::Backspace,
            Key::Delete => Self::Delete,
            Key::Left => Self::Left,
            Key::Right => Self::Right,
            Key::Home => Self::Home,
            Key::End => Self::End,
            Key::ClearLine => Self::Clear,
            _ => return None,
        })
    }
}

#[derive(Clone, Default)]
pub(crate) struct Field {
    text: String,
    /// The cursor, as a byte offset into the text.
    cursor: usize,
    /// Offered text is selected: typing replaces it.
    selected: bool,
    masked: bool,
}

impl Field {
    pub(crate) fn offering(text: impl ToString) -> Self {
        let text = text.to_string();
        Self { cursor: text.len(), selected: !text.is_empty(), text, masked: false }
    }

    /// A field whose text is to be changed and not replaced, so typing adds to it.
    pub(crate) fn holding(text: impl ToString) -> Self {
        Self { selected: false, ..Self::offering(text) }
    }

    pub(crate) fn masked() -> Self {
        Self { masked: true, ..Self::default() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The text, unless it is a password.
    pub(crate) fn shown_text(&self) -> Option<&str> {
        (!self.masked).then_some(&self.text)
    }

    pub(crate) const fn is_selected(&self) -> bool {
        self.selected
    }

    /// The text before and after the cursor, as it may be shown.
    pub(crate) fn halves(&self) -> [String; 2] {
        let shown = |half: &str| {
            if self.masked { "•".repeat(half.graphemes(true).count()) } else { half.to_owned() }
        };
        let (before, after) = self.text.split_at(self.cursor);
        [shown(before), shown(after)]
    }

    pub(crate) fn edit(&mut self, edit: Edit) {
        let replaces = matches!(edit, Edit::Insert(_) | Edit::Backspace | Edit::Delete);
        if edit == Edit::Clear || self.selected && replaces {
            self.text.clear();
            self.cursor = 0;
        }
        self.selected = false;
        let (before, after) = self.text.split_at(self.cursor);
        let previous = self.cursor - before.graphemes(true).next_back().map_or(0, str::len);
        let next = self.cursor + after.graphemes(true).next().map_or(0, str::len);
        match edit {
            Edit::Insert(c) if self.text.len() < MAX_BYTES => {
                self.text.insert(self.cursor, c);
                self.cursor += c.len_utf8();
            }
            Edit::Backspace => {
                self.text.replace_range(previous..self.cursor, "");
                self.cursor = previous;
            }
            Edit::Delete => self.text.replace_range(self.cursor..next, ""),
            Edit::Left => self.cursor = previous,
            Edit::Right => self.cursor = next,
            Edit::Home => self.cursor = 0,
            Edit::End => self.cursor = self.text.len(),
            Edit::Insert(_) | Edit::Clear => {}
        }
    }
}

/// `Debug` is written by hand, so that a password cannot end up in a debug dump.
impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Field").field(&self.halves()).finish()
    }
}
