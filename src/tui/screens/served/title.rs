//! The title behind the dialogs that a guest meets before the lobby.

use ratatui::layout::Rect;

use crate::tui::{games::look, painter::Painter};

/// The title, above where a dialog goes.
pub(super) fn view(painter: &mut Painter<'_>, area: Rect) {
    let space = Rect { y: 1, height: (area.height - 12) / 2, ..area };
    let room = ratatui::layout::Size::new(space.width - 2, space.height.min(area.height / 4));
    painter.draw(space, &(look(Default::default()).title)(room, painter.theme));
}
