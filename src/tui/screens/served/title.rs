//! The title behind the dialogs that a guest meets before the lobby.

use ratatui::layout::{Rect, Size};

use crate::{
    play::GameKind,
    tui::{games::look, painter::Painter},
};

/// The title, above where a dialog goes.
pub(super) fn view(painter: &mut Painter<'_>, area: Rect) {
    let space = Rect { y: 1, height: (area.height - 12) / 2, ..area };
    let room = Size::new(space.width - 2, space.height.min(area.height / 4));
    let title = (look(GameKind::default()).title)(room, painter.theme);
    painter.draw(space, &title);
}
