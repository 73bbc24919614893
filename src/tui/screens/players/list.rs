//! A panel of names, each with a note if it has a password.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
    widgets::{List, ListState, StatefulWidget},
};

use crate::{
    play::PlayerName,
    tui::{Cursor, Painter, Target, Theme, columns, fit_name, widgets::Thumb},
};

/// A name, and whether it has a password.
type Row<'a> = (&'a PlayerName, bool);

pub(super) fn view(
    title: &str,
    rows: &[Row<'_>],
    cursor: Cursor,
    area: Rect,
    painter: &mut Painter<'_>,
) {
    let theme = painter.theme;
    let block = theme.panel(title);
    let inside = block.inner(area);
    painter.draw(area, block);

    let window = cursor.window(rows.len(), inside.height);
    let lines = rows[window.clone()].iter().map(|&row| line(row, rows, inside.width, theme));
    let list = List::new(lines).highlight_style(theme.selected());
    let mut state = ListState::default().with_selected(cursor.0.checked_sub(window.start));
    StatefulWidget::render(list, inside, painter.buffer, &mut state);
    painter.draw(area, Thumb { window: &window, total: rows.len(), theme });
    for (index, row) in window.zip(inside.rows()) {
        painter.clickable(row, Target::Row(index));
    }
}

fn line(
    (name, has_password): Row<'_>,
    rows: &[Row<'_>],
    width: u16,
    theme: &Theme,
) -> Line<'static> {
    let note = if has_password { "password " } else { "" };
    let room = width.saturating_sub(columns(note));
    let others = rows.iter().map(|(other, _)| other.as_str());
    let name = format!(" {}", fit_name(name.as_str(), room.saturating_sub(2), others));
    let gap = " ".repeat(room.saturating_sub(columns(&name)).into());
    Line::from_iter([Span::styled(name, theme.text()), gap.into(), Span::styled(note, theme.dim())])
}
