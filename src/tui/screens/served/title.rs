//! The title above the dialogs that a guest meets before the lobby.

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    widgets::Widget,
};

use crate::{
    play::GameKind,
    tui::{Theme, game::look},
};

/// Draws the title as large as fits in the rows that a dialog leaves above it.
pub(super) fn view(dialog: Size, area: Rect, buffer: &mut Buffer, theme: &Theme) {
    let rows_above = area.height.saturating_sub(dialog.height) / 2;
    // The top row stays empty, so that the letters do not touch the screen's edge.
    let space = Rect { y: area.y + 1, height: rows_above.saturating_sub(1), ..area };
    let room = Size::new(space.width - 2, space.height.min(area.height / 4));
    let title = (look(GameKind::default()).title)(room, theme);
    title.render(space, buffer);
}
