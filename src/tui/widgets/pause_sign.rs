//! What a server's screens show while the host has paused everyone.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    widgets::Widget,
};

use super::Sign;
use crate::{
    play::narrate::EYES_ON_THE_BOARD,
    tui::{Theme, line, middle},
};

/// On an upright screen the sign keeps to this shape, so that its lines stay together.
const COLUMNS_TO_A_ROW: u16 = 3;

pub(crate) struct PauseSign<'a> {
    /// What it says after the same words in ordinary letters.
    pub(crate) remark: &'a str,
    pub(crate) theme: &'a Theme,
}

impl Widget for PauseSign<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let room = middle(area, area.width, area.width / COLUMNS_TO_A_ROW + 8);
        let [letters, words] =
            room.inner(Margin::new(1, 1)).layout(&Layout::vertical([Fill(1), Length(1)]));
        Sign(&[(EYES_ON_THE_BOARD.to_uppercase(), self.theme.colours.accent)])
            .render(letters, buffer);
        let text = format!("{EYES_ON_THE_BOARD}. {}", self.remark);
        line(text, self.theme.text()).centered().render(words, buffer);
    }
}
