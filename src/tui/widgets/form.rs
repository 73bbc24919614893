//! Text fields and labelled rows.

use ratatui::{
    layout::{Position, Rect},
    text::Span,
};
use unicode_segmentation::UnicodeSegmentation;

use crate::tui::{
    field::Field,
    key::Key,
    painter::{Painter, Target, take_left},
    text::{columns, line},
};

/// Draws a field, scrolled so that its cursor is in view.
pub(crate) fn field(painter: &mut Painter<'_>, area: Rect, field: &Field, has_focus: bool) {
    let theme = painter.theme;
    let area = Rect { height: area.height.min(1), ..area };
    let [before, after] = field.halves();
    let mut used = 0;
    let overflows = |(_, character): &(usize, &str)| {
        used += columns(character);
        used >= area.width
    };
    let hidden = before.grapheme_indices(true).rev().find(overflows);
    let before = &before[hidden.map_or(0, |(start, character)| start + character.len())..];

    painter.fill(area, theme.text().bg(theme.surface).underlined());
    let style =
        if has_focus && field.is_selected() { theme.selected() } else { theme.text().bold() };
    painter.draw(area, Span::styled(format!("{before}{after}"), style));
    if has_focus {
        painter.cursor = Some(Position::new(area.x + columns(before), area.y));
    }
}

/// Draws a row's label, makes the row clickable as `item`, and returns the room for its value.
pub(crate) fn label(
    painter: &mut Painter<'_>,
    mut row: Rect,
    text: &str,
    item: usize,
    has_focus: bool,
) -> Rect {
    let theme = painter.theme;
    painter.clickable(row, Target::Row(item));
    let (pointer, style) = if has_focus { ("▸", theme.accent()) } else { (" ", theme.text()) };
    painter.draw(take_left(&mut row, 14), line(format!("{pointer} {text}"), style));
    row
}

/// A value that the left and right keys change, with arrows that the mouse can press.
pub(crate) fn choice(painter: &mut Painter<'_>, area: Rect, value: &str, has_focus: bool) {
    let theme = painter.theme;
    let style = if has_focus { theme.selected() } else { theme.text().bold() };
    let inner = stepper(painter, area, columns(value) + 2, has_focus);
    painter.draw(inner, Span::styled(format!(" {value} "), style));
}

/// Draws arrows on both sides of a value of this width, and returns the room between them.
pub(crate) fn stepper(
    painter: &mut Painter<'_>,
    mut area: Rect,
    width: u16,
    has_focus: bool,
) -> Rect {
    let [left, inner, right] = [1, width, 1].map(|width| take_left(&mut area, width));
    for (place, arrow, key) in [(left, "‹", Key::Left), (right, "›", Key::Right)] {
        painter.draw(
            place,
            Span::styled(
                arrow,
                if has_focus { painter.theme.accent() } else { painter.theme.dim() },
            ),
        );
        if has_focus {
            painter.clickable(place, Target::Key(key));
        }
    }
    inner
}
