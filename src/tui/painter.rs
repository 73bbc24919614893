//! A frame's buffer, with what ratatui does not keep: the theme, and what can be clicked. Whatever
//! has nothing to click is a plain ratatui widget, or draws straight on the buffer.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    widgets::Widget,
};

use super::{Key, Theme, is_upright};

/// What a click does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Key(Key),
    /// A row of a list or a form, or anything else that the screen numbers in that way.
    Row(usize),
    Tab(usize),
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
    targets: Vec<(Rect, Target)>,
    pub(crate) focus: Option<Focus>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(buffer: &'a mut Buffer, theme: &'a Theme) -> Self {
        for cell in &mut buffer.content {
            cell.fg = theme.colours.text;
            cell.bg = theme.colours.background;
        }
        Self { buffer, theme, targets: Vec::new(), focus: None }
    }

    /// Renders a widget, as `Frame::render_widget` does, but never beyond the buffer.
    pub(crate) fn draw(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Whether the whole screen is [upright](is_upright).
    pub(crate) const fn is_upright(&self) -> bool {
        is_upright(self.buffer.area)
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

    pub(crate) fn target_at(&self, position: Position) -> Option<Target> {
        let (_, target) = self.targets.iter().rfind(|(area, _)| area.contains(position))?;
        Some(*target)
    }
}
