//! Moving through a list, including one too long to hold.

use std::ops::Range;

use super::{Key, Keymap, Shared};
use crate::data::Paged;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Movement {
    By(isize),
    Pages(isize),
    To(usize),
}

/// How far one notch of the wheel moves a list whose rows are high enough to be tapped.
pub(crate) const fn tall_rows_per_notch(shared: &Shared) -> isize {
    if shared.is_page() { 1 } else { 3 }
}

impl<M: 'static> Keymap<M> {
    /// The keys that every list has.
    pub(crate) fn list(self, to_msg: fn(Movement) -> M) -> Self {
        self.list_meaning("move", to_msg)
    }

    /// The same keys, for a list in which moving does something more.
    pub(crate) fn list_meaning(self, meaning: &str, to_msg: fn(Movement) -> M) -> Self {
        self.list_scrolling(meaning, 3, to_msg)
    }

    /// The same keys, for a list whose rows are high enough to be tapped.
    pub(crate) fn tall_list(self, shared: &Shared, to_msg: fn(Movement) -> M) -> Self {
        self.list_scrolling("move", tall_rows_per_notch(shared), to_msg)
    }

    /// `notch` is the rows that one notch of the wheel moves by.
    fn list_scrolling(self, meaning: &str, notch: isize, to_msg: fn(Movement) -> M) -> Self {
        let step = [(Key::Up, -1), (Key::Down, 1), (Key::Char('k'), -1), (Key::Char('j'), 1)];
        let step = step.into_iter().chain([(Key::WheelUp, -notch), (Key::WheelDown, notch)]);
        let step = step.map(|(key, rows)| (key, to_msg(Movement::By(rows))));
        let jump = [
            (Key::PageUp, Movement::Pages(-1)),
            (Key::PageDown, Movement::Pages(1)),
            (Key::Home, Movement::To(0)),
            (Key::End, Movement::To(usize::MAX)),
        ];
        let jump = jump.map(|(key, movement)| (key, to_msg(movement)));
        self.bind(step, 2, meaning).bind(jump, 0, "jump")
    }

    /// The digits from 1, for the first `rows` rows.
    pub(crate) fn digits(self, rows: usize, meaning: &str, to_msg: impl Fn(usize) -> M) -> Self {
        let digits = ('1'..='9').zip(0..rows).map(|(digit, row)| (Key::Char(digit), to_msg(row)));
        self.when(rows > 0, |keys| keys.bind(digits, 0, meaning))
    }
}

/// The chosen row. What is in view follows from it, so there is no scroll position to keep right.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor(pub(crate) usize);

impl Cursor {
    pub(crate) fn go(&mut self, movement: Movement, total: usize, height: u16) {
        let row = match movement {
            Movement::By(rows) => self.0.saturating_add_signed(rows),
            Movement::Pages(pages) => self.0.saturating_add_signed(pages * height as isize),
            Movement::To(row) => row,
        };
        self.0 = row.min(total.saturating_sub(1));
    }

    /// The rows in view, with the cursor as near the middle as the ends allow.
    pub(crate) fn window(self, total: usize, height: u16) -> Range<usize> {
        let height = usize::from(height).min(total);
        let top = self.0.saturating_sub(height / 2).min(total - height);
        top..top + height
    }
}

/// A list that is fetched a slice at a time.
#[derive(Debug)]
pub(crate) struct PagedList<T> {
    pub(crate) cursor: Cursor,
    /// The rows around the cursor, or `None` until the first of them come.
    slice: Option<Paged<T>>,
}

impl<T> Default for PagedList<T> {
    fn default() -> Self {
        Self { cursor: Cursor::default(), slice: None }
    }
}

impl<T> PagedList<T> {
    pub(crate) fn total(&self) -> Option<usize> {
        self.slice.as_ref().map(|slice| slice.total)
    }

    pub(crate) fn get(&self, row: usize) -> Option<&T> {
        let slice = self.slice.as_ref()?;
        slice.rows.get(row.checked_sub(slice.offset)?)
    }

    pub(crate) fn chosen(&self) -> Option<&T> {
        self.get(self.cursor.0)
    }

    /// Moves, and says whether rows have come into view that are not here.
    pub(crate) fn go(&mut self, movement: Movement, height: u16) -> bool {
        let total = self.total().unwrap_or(0);
        self.cursor.go(movement, total, height);
        self.cursor.window(total, height).any(|row| self.get(row).is_none())
    }

    /// The offset and length to fetch: enough around the cursor for the tallest screen.
    pub(crate) const fn wanted(&self) -> (usize, usize) {
        const REACH: usize = 200;
        (self.cursor.0.saturating_sub(REACH), 2 * REACH)
    }

    pub(crate) fn fill(&mut self, slice: Paged<T>) {
        self.cursor.go(Movement::By(0), slice.total, 0);
        self.slice = Some(slice);
    }
}
