//! ASCII-only output. Views draw in Unicode, and one pass over the finished frame converts it.

use ratatui::{buffer::Buffer, layout::Rect, style::Style, widgets::Widget};

use crate::tui::{line, middle};

/// Names are left as they were typed: any stand-in would lose what they say.
pub(crate) fn convert(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let plain = match cell.symbol() {
            "─" => '-',
            "│" | "↕" => '|',
            "↔" => '-',
            "┬" | "┴" | "├" | "┤" | "┼" => '+',
            "▒" => '%',
            "╭" | "╮" | "╰" | "╯" => '+',
            "━" | "═" | "▰" => '=',
            "█" | "■" | "┃" | "┏" | "┓" | "┗" | "┛" => '#',
            "▀" => '"',
            "▄" => ',',
            "●" | "•" => '*',
            "○" => 'o',
            "△" => 'A',
            "★" => '!',
            "▲" | "↑" => '^',
            "×" => 'x',
            "↓" | "▼" => 'v',
            "←" | "‹" => '<',
            "→" | "›" | "▸" => '>',
            "·" | "┄" | "▱" => '.',
            "░" => ':',
            "…" => '~',
            "╱" => '/',
            "╲" => '\\',
            _ => continue,
        };
        cell.set_char(plain);
    }
}

/// A coin or a die as an outline with text in it, since half blocks have no good stand-in.
pub(crate) fn outline(
    area: Rect,
    width: u16,
    round: bool,
    lines: &[String],
    style: Style,
    buffer: &mut Buffer,
) {
    // Odd each way where there is room to spare, so that the text has a middle to sit in.
    let odd = |length: u16, least: u16| if length > least { (length - 1) | 1 } else { length };
    let area = middle(area, odd(width.max(2), 6), odd(area.height, 4));
    let inner = usize::from(area.width.saturating_sub(2));
    let first_line = usize::from(area.height).saturating_sub(lines.len()) / 2;
    for (index, row) in area.rows().enumerate() {
        let text = index.checked_sub(first_line).and_then(|line| lines.get(line));
        let text = text.map_or("", String::as_str);
        let rim = "-".repeat(if round { inner.saturating_sub(2) } else { inner });
        let drawn = match (row.y == area.y, row.bottom() == area.bottom(), round) {
            (true, _, _) => format!(".{rim}."),
            (_, true, _) => format!("'{rim}'"),
            (_, _, true) => format!("({text:^inner$})"),
            (_, _, false) => format!("|{text:^inner$}|"),
        };
        line(drawn, style).centered().render(row, buffer);
    }
}
