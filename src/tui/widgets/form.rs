//! Text fields and labelled rows.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Position, Rect,
    },
    text::Span,
    widgets::Block,
};
use unicode_segmentation::UnicodeSegmentation;

use super::ColourBlock;
use crate::tui::{Field, Focus, Key, Painter, Target, columns, line};

const LABEL_WIDTH: u16 = 13;

/// Draws a field, scrolled so that its cursor is in view.
pub(crate) fn field(painter: &mut Painter<'_>, area: Rect, field: &Field, has_focus: bool) {
    let theme = painter.theme;
    // A page lays a real input over the field, which needs a finger's room.
    let whole = Rect { height: area.height.min(painter.target_rows()), ..area };
    let area = ColourBlock::text_row(whole).intersection(whole);
    let [before, after] = field.halves();
    let before = tail(&before, area.width.saturating_sub(1));

    painter.draw(area, Block::new().style(theme.text().bg(theme.surface).underlined()));
    let style =
        if has_focus && field.is_selected() { theme.selected() } else { theme.text().bold() };
    painter.draw(area, Span::styled(format!("{before}{after}"), style));
    if has_focus {
        let cursor = Position::new(area.x + columns(before), area.y);
        painter.focus =
            Some(Focus { area: whole, cursor, text: field.shown_text().map(str::to_owned) });
    }
}

/// The last whole characters that fit in a number of columns.
fn tail(text: &str, width: u16) -> &str {
    let mut used = 0;
    for (start, character) in text.grapheme_indices(true).rev() {
        used += columns(character);
        if used > width {
            return &text[start + character.len()..];
        }
    }
    text
}

/// Draws a row's label, makes the row clickable as `item`, and returns the room for its value.
pub(crate) fn label(
    painter: &mut Painter<'_>,
    row: Rect,
    text: &str,
    item: usize,
    has_focus: bool,
) -> Rect {
    let theme = painter.theme;
    painter.clickable(row, Target::Row(item));
    let (pointer, style) = if has_focus { ("▸", theme.accent()) } else { (" ", theme.text()) };
    let [label, value] = row.layout(&Layout::horizontal([Length(LABEL_WIDTH), Fill(1)]));
    painter.draw(label, line(format!("{pointer} {text}"), style));
    value
}

/// A value that the left and right keys change, with arrows that the mouse can press.
pub(crate) fn choice(painter: &mut Painter<'_>, area: Rect, value: &str, has_focus: bool) {
    let theme = painter.theme;
    let style = if has_focus { theme.selected() } else { theme.text().bold() };
    let inner = stepper(painter, area, columns(value) + 2, has_focus);
    painter.draw(inner, Span::styled(format!(" {value} "), style));
}

/// A number that is typed, or changed with the arrows. Returns the room after it.
pub(crate) fn number(
    painter: &mut Painter<'_>,
    area: Rect,
    typed: &Field,
    has_focus: bool,
) -> Rect {
    // There is room for three digits and the cursor, between two spaces.
    const WIDTH: u16 = 6;
    let inner = stepper(painter, area, WIDTH, has_focus);
    field(painter, inner.inner(Margin::new(1, 0)), typed, has_focus);
    let [_, rest] = area.layout(&Layout::horizontal([Length(WIDTH + 2), Fill(1)]));
    rest
}

/// Draws arrows on both sides of a value of this width, and returns the room between them.
fn stepper(painter: &mut Painter<'_>, area: Rect, width: u16, has_focus: bool) -> Rect {
    let [left, inner, right] = area.layout(&Layout::horizontal([1, width, 1]));
    let style = if has_focus { painter.theme.accent() } else { painter.theme.dim() };
    for (place, arrow, key) in [(left, "‹", Key::Left), (right, "›", Key::Right)] {
        painter.draw(place, Span::styled(arrow, style));
        if has_focus {
            painter.clickable(place, Target::Key(key));
        }
    }
    inner
}
