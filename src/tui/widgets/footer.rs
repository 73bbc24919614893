//! The row of keys at the foot of every screen. Each hint is also a button.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Flex, Layout, Margin, Offset, Rect,
    },
    text::{Line, Span},
    widgets::Block,
};

use crate::tui::{Hint, Key, Legend, Painter, Target, Theme, columns};

const WIDE_GAP: u16 = 3;
const NARROW_GAP: u16 = 2;

/// Draws as many hints as fit, in order. The help key always has its place.
pub(crate) fn draw(painter: &mut Painter<'_>, row: Rect, legend: &Legend, offers_help: bool) {
    let theme = painter.theme;
    painter.draw(row, Block::new().style(theme.text().bg(theme.surface)));
    let row = row.inner(Margin::new(1, 0));

    let hints = legend.named_hints();
    let widths: Vec<u16> = hints.iter().map(|hint| hint_line(hint, theme).width() as u16).collect();
    let width_with = |gap: u16| widths.iter().map(|width| width + gap).sum::<u16>();

    let has_room_for_word = width_with(NARROW_GAP) + columns("? help") < row.width;
    let meaning = if has_room_for_word { "help" } else { "" };
    let help = Hint::of(legend.help_key(), meaning);
    let help_width = columns(hint_line(&help, theme).to_string().trim_end());
    let help_width = if offers_help { help_width } else { 0 };
    let [room, help_place] = row.layout(&Layout::horizontal([Fill(1), Length(help_width)]));
    button(painter, help_place, &help);

    let gap = if width_with(WIDE_GAP) <= room.width { WIDE_GAP } else { NARROW_GAP };
    let mut x = room.x;
    for (hint, &width) in hints.iter().zip(&widths) {
        if x + width < room.right() {
            button(painter, Rect { x, width, ..room }, hint);
            x += width + gap;
        }
    }
}

/// Draws hints side by side in the middle of a row.
pub(crate) fn links(painter: &mut Painter<'_>, row: Rect, hints: &[Hint]) {
    let widths = hints.iter().map(|hint| hint_line(hint, painter.theme).width() as u16);
    let places = Layout::horizontal(widths).spacing(NARROW_GAP).flex(Flex::Center).split(row);
    for (hint, &place) in hints.iter().zip(places.iter()) {
        button(painter, place, hint);
    }
}

/// Draws a hint. A click on one of its keys presses that key, and a click on its words the last.
pub(super) fn button(painter: &mut Painter<'_>, place: Rect, hint: &Hint) {
    painter.draw(place, hint_line(hint, painter.theme));
    if hint.digits().is_some() {
        return;
    }
    let mut rest = place;
    for &key in hint.keys.iter().take(hint.named) {
        painter.clickable(rest, Target::Key(key));
        let past_key = Offset::new(columns(&key.to_string()).into(), 0);
        rest = rest.offset(past_key).intersection(place);
    }
}

/// Such as "↑↓ move" or "y/n answer".
fn hint_line<'a>(hint: &'a Hint, theme: &Theme) -> Line<'a> {
    let names: Vec<String> = hint.keys.iter().take(hint.named).map(Key::to_string).collect();
    let are_arrows = names.iter().all(|name| !name.is_ascii());
    let separator = if are_arrows { "" } else { "/" };
    let keys = hint.digits().unwrap_or_else(|| names.join(separator));
    Line::from_iter([Span::styled(keys, theme.accent()), " ".into(), hint.meaning.as_str().into()])
}
