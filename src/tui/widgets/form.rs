//! Text fields and labelled rows.

use ratatui::{
    layout::{Position, Rect},
    text::Span,
};
use unicode_segmentation::UnicodeSegmentation;

use crate::tui::{
    canvas::{Canvas, Target, columns, line, take_left},
    field::Field,
    keymap::Key,
};

/// Draws a field, scrolled so that its cursor is in view.
pub(in crate::tui) fn field(canvas: &mut Canvas<'_>, area: Rect, field: &Field, has_focus: bool) {
    let theme = canvas.theme;
    let area = Rect { height: area.height.min(1), ..area };
    let [before, after] = field.halves();
    let mut used = 0;
    let overflows = |(_, character): &(usize, &str)| {
        used += columns(character);
        used >= area.width
    };
    let hidden = before.grapheme_indices(true).rev().find(overflows);
    let before = &before[hidden.map_or(0, |(start, character)| start + character.len())..];

    canvas.fill(area, theme.text().bg(theme.surface).underlined());
    let style =
        if has_focus && field.is_selected() { theme.selected() } else { theme.text().bold() };
    canvas.draw(area, Span::styled(format!("{before}{after}"), style));
    if has_focus {
        canvas.cursor = Some(Position::new(area.x + columns(before), area.y));
    }
}

/// Draws a row's label, makes the row clickable as `item`, and returns the room for its value.
pub(in crate::tui) fn label(
    canvas: &mut Canvas<'_>,
    mut row: Rect,
    text: &str,
    item: usize,
    has_focus: bool,
) -> Rect {
    let theme = canvas.theme;
    canvas.clickable(row, Target::Item(item));
    let (pointer, style) = if has_focus { ("▸", theme.accent()) } else { (" ", theme.text()) };
    canvas.draw(take_left(&mut row, 14), line(format!("{pointer} {text}"), style));
    row
}

/// A value that the left and right keys change, with arrows that the mouse can press.
pub(in crate::tui) fn choice(canvas: &mut Canvas<'_>, area: Rect, value: &str, has_focus: bool) {
    let theme = canvas.theme;
    let style = if has_focus { theme.selected() } else { theme.text().bold() };
    let inner = stepper(canvas, area, columns(value) + 2, has_focus);
    canvas.draw(inner, Span::styled(format!(" {value} "), style));
}

/// Draws arrows on both sides of a value of this width, and returns the room between them.
pub(in crate::tui) fn stepper(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    width: u16,
    has_focus: bool,
) -> Rect {
    let [left, inner, right] = [1, width, 1].map(|width| take_left(&mut area, width));
    for (place, arrow, key) in [(left, "‹", Key::Left), (right, "›", Key::Right)] {
        canvas.draw(
            place,
            Span::styled(arrow, if has_focus { canvas.theme.accent() } else { canvas.theme.dim() }),
        );
        if has_focus {
            canvas.clickable(place, Target::Key(key));
        }
    }
    inner
}
