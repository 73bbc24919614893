//! The board in lines and text, for small spaces and modest terminals.

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Block, Widget},
};

use super::{
    grid::{Form, Grid},
    tile::{Face, Tile},
};
use crate::{
    rules::{Side, hex::Spot},
    tui::{
        Theme,
        theme::{Ink, mark},
    },
};

fn style(tile: &Tile, form: Form, theme: &Theme) -> Style {
    match tile.face {
        Face::Empty => theme.dim().bg(theme.wash(Ink::Line, 0.2)),
        Face::Open if tile.is_pointed => theme.selected(),
        Face::Open => theme.accent().bg(theme.wash(Ink::Accent, 0.2)),
        Face::Best => theme.selected(),
        Face::Worse if tile.is_pointed => theme.alarm().underlined(),
        Face::Worse => theme.text(),
        Face::Faded(side) => theme.side(side),
        Face::Needed(side) | Face::Taken(side) => {
            let style = theme.side(side).bold();
            let tinted = style.bg(theme.wash(Ink::Side(side), 0.25));
            if tile.is_on_route {
                style.reversed()
            } else if tile.is_new && (form == Form::Bare || tile.tag.is_none()) {
                // There is no room to say so in a word.
                tinted.underlined()
            } else {
                tinted
            }
        }
    }
}

pub(super) fn draw(
    buffer: &mut Buffer,
    theme: &Theme,
    grid: Grid,
    tiles: &[Tile],
    lit: Option<u8>,
) {
    if grid.form == Form::Bricks {
        mortar(buffer, theme, grid, tiles, lit);
    }
    edges(buffer, theme, grid);
    for tile in tiles {
        let place = grid.tile(tile.spot);
        let row = Rect { y: grid.centre(tile.spot).y, height: 1, ..place };
        let is_blank = tile.label.is_empty() && grid.form == Form::Bare;
        Block::new().style(style(tile, grid.form, theme)).render(place, buffer);
        let label = if is_blank { "·" } else { &tile.label };
        Line::raw(label).centered().render(row, buffer);
        if let Some(tag) = tile.tag.as_ref().filter(|_| grid.form == Form::Bricks) {
            let row_above = Rect { y: row.y - 1, ..row };
            // The tag lies on the line between two rows, so a new name's says which it means.
            let arrow = if tile.is_new { "↓" } else { "" };
            Span::styled(format!("{arrow}{tag}"), theme.accent())
                .into_centered_line()
                .render(row_above, buffer);
        }
    }
}

/// The lines round every tile, joined where they meet.
fn mortar(buffer: &mut Buffer, theme: &Theme, grid: Grid, tiles: &[Tile], lit: Option<u8>) {
    // A bit each for a line that leaves up, down, left and right.
    const LINES: [&str; 16] =
        [" ", "│", "│", "│", "─", "╯", "╮", "┤", "─", "╰", "╭", "├", "─", "┴", "┬", "┼"];
    let frame = grid.frame;
    let mut cells = vec![(0, false); frame.area() as usize];
    let index = |Position { x, y }| {
        usize::from(y - frame.y) * usize::from(frame.width) + usize::from(x - frame.x)
    };
    for tile in tiles {
        let inside = grid.tile(tile.spot);
        let (left, right) = (inside.x - 1, inside.right());
        let (top, bottom) = (inside.y - 1, inside.bottom());
        let outline = Rect::new(left, top, inside.width + 2, inside.height + 2);
        for place @ Position { x, y } in
            outline.positions().filter(|&place| !inside.contains(place))
        {
            let is_upright = x == left || x == right;
            let is_level = y == top || y == bottom;
            let ways = [
                is_upright && y > top,
                is_upright && y < bottom,
                is_level && x > left,
                is_level && x < right,
            ];
            let (cell_ways, is_lit) = &mut cells[index(place)];
            *cell_ways |= (0..4).filter(|&way| ways[way]).map(|way| 1 << way).sum::<usize>();
            *is_lit |= lit == Some(tile.spot.row);
        }
    }
    for (place, (ways, is_lit)) in frame.positions().zip(cells).filter(|(_, (ways, _))| *ways > 0) {
        let style = match place.y {
            y if y == frame.y || y == frame.bottom() - 1 => theme.side(Side::First),
            _ if is_lit => theme.accent(),
            _ => theme.line(),
        };
        Span::styled(LINES[ways], style).render(Rect::new(place.x, place.y, 1, 1), buffer);
    }
}

fn edges(buffer: &mut Buffer, theme: &Theme, grid: Grid) {
    let last = grid.rows as u8 - 1;
    let mut put = |x, y, side| {
        Span::styled(mark(side), theme.side(side).bold()).render(Rect::new(x, y, 1, 1), buffer)
    };
    for at in 0..=last {
        let [top, bottom] = [0, last].map(|row| Spot { row, column: at });
        put(grid.centre(top).x, grid.tile(top).y - 1, Side::First);
        put(grid.centre(bottom).x, grid.tile(bottom).bottom(), Side::First);
        let [left, right] = [0, last].map(|column| Spot { row: at, column });
        put(grid.tile(left).x - 2, grid.centre(left).y, Side::Second);
        put(grid.tile(right).right() + 1, grid.centre(right).y, Side::Second);
    }
}
