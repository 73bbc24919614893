//! What ratatui's `Layout` does not give.

use ratatui::layout::{Constraint, Flex, Layout, Rect};

/// Whether an area is taller than it is wide, as on a phone. A cell is twice as tall as it is wide.
pub(crate) const fn is_upright(area: Rect) -> bool {
    area.height > area.width / 2
}

/// A screen's top row, for its title bar, and the rest.
pub(crate) fn header_and_body(screen: Rect) -> [Rect; 2] {
    screen.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]))
}

/// A board's area, and below it a caption's. The caption keeps its usual rows however little it
/// says, so that the board stays where it is.
pub(crate) fn board_and_caption(area: Rect, caption_rows: u16) -> [Rect; 2] {
    let usual_rows = if area.width < 80 || area.height >= 28 { 3 } else { 2 };
    let rows = caption_rows.max(usual_rows);
    area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]))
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

/// Single rows for a list, down one column and then the next. There are as few columns as hold
/// `count` items, and none is narrower than `least_width`. A short list gets a gap between its rows.
pub(crate) fn in_columns(area: Rect, least_width: u16, count: usize) -> Vec<Rect> {
    const GAP: u16 = 2;
    let most_columns = usize::from((area.width + GAP) / (least_width + GAP)).max(1);
    let is_short = count <= most_columns * usize::from(area.height / 2);
    let pitch = if is_short { 2 } else { 1 };
    let most_rows = usize::from(area.height).div_ceil(pitch).max(1);
    let columns = count.div_ceil(most_rows).clamp(1, most_columns);
    let rows = count.div_ceil(columns).min(most_rows);

    let widest = Constraint::Max(least_width * 3 / 2);
    let layout = Layout::horizontal(vec![widest; columns]).spacing(GAP).flex(Flex::SpaceAround);
    let column_rows = |column: Rect| column.rows().step_by(pitch).take(rows);
    area.layout_vec(&layout).into_iter().flat_map(column_rows).collect()
}
