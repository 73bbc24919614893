//! What ratatui's `Layout` does not give.

use ratatui::layout::{Constraint, Flex, Layout, Rect};

/// Whether an area is taller than it is wide, as on a phone. A cell is twice as tall as it is wide.
pub(crate) const fn is_upright(area: Rect) -> bool {
    area.height > area.width / 2
}

/// The middle of an area, no larger than it. An odd row or column goes below or to the right, as it
/// does for a centred `Line`, so that pictures line up with their captions.
pub(crate) fn middle(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    let x = area.x + (area.width - width) / 2;
    let y = area.y + (area.height - height) / 2;
    Rect::new(x, y, width, height)
}

/// Two squares side by side in the middle of an area, for two dice or a coin and a die.
pub(crate) fn pair(area: Rect) -> [Rect; 2] {
    // A square is twice as many columns wide as it is rows high.
    let with_margins = area.width / 5;
    let with_gap = (2 * area.width / 9).min(5);
    // Under four rows a coin or a die cannot be made out, so the gap goes first.
    let touching = (area.width / 4).min(4);
    let rows = with_margins.max(with_gap).max(touching).min(area.height);

    let both = middle(area, 4 * rows + rows / 2, rows);
    both.layout(&Layout::horizontal([Constraint::Length(2 * rows); 2]).flex(Flex::SpaceBetween))
}
