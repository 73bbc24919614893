//! A frame's buffer, with what ratatui does not keep: the theme, and what can be clicked. Whatever
//! has nothing to click is a plain ratatui widget, or draws straight on the buffer.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    widgets::Widget,
};

use super::{Abilities, Key, Theme, is_upright};

/// What a click does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Key(Key),
    /// A row of a list or a form, or anything else that the screen numbers in that way.
    Row(usize),
    /// One of a row's two buttons.
    RowButton {
        row: usize,
        is_second: bool,
    },
    Tab(usize),
    /// Goes back to a server's lobby, if it is behind this screen.
    Lobby,
    /// Closes the help, and presses a key on the screen behind it.
    KeyBehind(Key),
}

/// The text field that has the keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Focus {
    pub(crate) area: Rect,
    pub(crate) cursor: Position,
    /// This is `None` for a password.
    pub(crate) text: Option<String>,
}

pub(crate) struct Painter<'a> {
    pub(crate) buffer: &'a mut Buffer,
    pub(crate) theme: &'a Theme,
    finger_rows: Option<u16>,
    targets: Vec<(Rect, Target)>,
    pub(crate) focus: Option<Focus>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(buffer: &'a mut Buffer, theme: &'a Theme, abilities: Abilities) -> Self {
        for cell in &mut buffer.content {
            cell.fg = theme.colours.text;
            cell.bg = theme.colours.background;
        }
        Self { buffer, theme, finger_rows: abilities.finger_rows, targets: Vec::new(), focus: None }
    }

    /// Renders a widget, as `Frame::render_widget` does, but never beyond the buffer.
    pub(crate) fn draw(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Whether the whole screen is [upright](is_upright).
    pub(crate) const fn is_upright(&self) -> bool {
        is_upright(self.buffer.area)
    }

    /// As [`Shared::is_page`](super::Shared::is_page).
    pub(crate) const fn is_page(&self) -> bool {
        self.finger_rows.is_some()
    }

    /// As [`Shared::target_rows`](super::Shared::target_rows).
    pub(crate) fn target_rows(&self) -> u16 {
        self.finger_rows.unwrap_or(1)
    }

    /// Makes an area clickable. Where areas overlap, the later one wins.
    pub(crate) fn clickable(&mut self, area: Rect, target: Target) {
        self.targets.push((area, target));
    }

    /// Takes the mouse and the text cursor away from everything drawn so far.
    pub(crate) fn cover(&mut self) {
        self.targets.clear();
        self.focus = None;
    }

    /// A finger that only just misses a line of text, such as a tab, has hit it.
    pub(crate) fn target_at(&self, position: Position) -> Option<Target> {
        let hit = self.targets.iter().rfind(|(area, _)| area.contains(position));
        let rows_away = |area: &Rect| area.y.abs_diff(position.y);
        let is_near = |area: &Rect| {
            let is_in_line = (area.left()..area.right()).contains(&position.x);
            area.height == 1 && is_in_line && rows_away(area) < self.target_rows()
        };
        let near = self.targets.iter().filter(|(area, _)| is_near(area));
        let (_, target) = hit.or_else(|| near.min_by_key(|(area, _)| rows_away(area)))?;
        Some(*target)
    }
}
