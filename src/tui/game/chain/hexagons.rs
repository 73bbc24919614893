//! The board painted as a honeycomb.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Color, Style},
    text::Span,
    widgets::Widget,
};

use super::{
    grid::Grid,
    tile::{Face, Tile},
};
use crate::{
    rules::{Side, hex::Spot},
    tui::{
        Theme,
        theme::{Ink, mark},
        widgets::Pixels,
    },
};

/// How far a side's edge reaches beyond the tiles, in pixels.
const EDGE: f32 = 3.2;

struct Paint {
    fill: Color,
    text: Color,
    /// The priority and the colour of the joints round the tile.
    rim: Option<(u8, Color)>,
}

fn paint(tile: &Tile, theme: &Theme) -> Paint {
    let colours = &theme.colours;
    let (fill, text) = match tile.face {
        Face::Empty => (theme.wash(Ink::Line, 0.42), colours.dim),
        Face::Open if tile.is_pointed => (colours.accent, colours.background),
        Face::Open => (theme.wash(Ink::Accent, 0.25), colours.text),
        Face::Best => (colours.accent, colours.background),
        Face::Worse if tile.is_pointed => (colours.alarm, colours.background),
        Face::Worse => (theme.wash(Ink::Accent, 0.18), colours.text),
        Face::Needed(side) => (theme.wash(Ink::Side(side), 0.4), colours.text),
        Face::Taken(side) => (colours.sides[side], colours.background),
        Face::Faded(side) => (theme.wash(Ink::Side(side), 0.25), colours.sides[side]),
    };
    // The higher number wins a joint that two tiles share. Only a chain or a route is outlined in
    // the colour of text.
    let rim = match tile.face {
        _ if tile.is_on_route => Some((2, colours.text)),
        Face::Open => Some((1, colours.accent)),
        _ => None,
    };
    Paint { fill, text, rim }
}

pub(super) fn draw(buffer: &mut Buffer, theme: &Theme, grid: Grid, tiles: &[Tile]) {
    let rows = i32::from(grid.rows);
    let paints: Vec<Paint> = tiles.iter().map(|tile| paint(tile, theme)).collect();
    let edges = Side::BOTH.map(|side| theme.wash(Ink::Side(side), 0.7));
    let index = |(row, column): (i32, i32)| {
        ((0..rows).contains(&row) && (0..rows).contains(&column))
            .then(|| (row * rows + column) as usize)
    };
    let pixel = 1.0 / f32::from(grid.pitch.width);
    let pixels = Pixels::from_fn(grid.frame.width, 2 * grid.frame.height, |x, y| {
        let near = nearest(grid, x, y);
        let (distance, own) = near[0];
        if distance > 0.5 - 0.45 * pixel {
            let touching = near
                .iter()
                .filter(|other| other.0 < 0.5 + 0.75 * pixel)
                .filter_map(|other| index(other.1));
            let rim = touching.clone().filter_map(|tile| paints[tile].rim).max_by_key(|rim| rim.0);
            if rim.is_some() || touching.count() > 0 {
                return rim.map(|rim| rim.1);
            }
        }
        if let Some(tile) = index(own) {
            return Some(paints[tile].fill);
        }
        let reach =
            near.iter().find(|other| index(other.1).is_some()).map_or(f32::MAX, |tile| tile.0);
        match ((0..rows).contains(&own.0), (0..rows).contains(&own.1)) {
            (true, _) => (reach < 0.5 + EDGE * pixel).then_some(edges[1]),
            (false, _) => (reach < 0.5 + (EDGE + 0.5) * pixel).then_some(edges[0]),
        }
    });
    pixels.render(grid.frame, buffer);

    for (tile, paint) in tiles.iter().zip(&paints) {
        let style = Style::new().fg(paint.text).bg(paint.fill).bold();
        let row = Rect { y: grid.centre(tile.spot).y, height: 1, ..grid.tile(tile.spot) };
        Span::styled(&tile.label, style).into_centered_line().render(row, buffer);
        if let Some(tag) = &tile.tag {
            let row_above = Rect { y: row.y - 1, ..row };
            Span::styled(tag, style).into_centered_line().render(row_above, buffer);
        }
    }
    marks(buffer, theme, grid, edges);
}

/// Each edge carries its side's mark: in the notches above and below, and beside each row.
fn marks(buffer: &mut Buffer, theme: &Theme, grid: Grid, edges: [Color; 2]) {
    let last = grid.rows as u8 - 1;
    let mut put = |x, y, side: Side| {
        let style = Style::new().fg(theme.colours.background).bg(edges[side as usize]);
        Span::styled(mark(side), style).render(Rect::new(x, y, 1, 1), buffer);
    };
    for at in 0..=last {
        let [left, right] = [0, last].map(|column| Spot { row: at, column });
        put(grid.tile(left).x - 3, grid.centre(left).y, Side::Second);
        put(grid.tile(right).right() + 2, grid.centre(right).y, Side::Second);
        if at > 0 {
            let [top, bottom] = [0, last].map(|row| grid.tile(Spot { row, column: at }));
            put(top.x - 1, top.y - 1, Side::First);
            put(bottom.x - 1, bottom.bottom(), Side::First);
        }
    }
}

/// The four places of the endless honeycomb round a pixel, nearest first. A distance is in tile
/// widths and follows the hexagon, so a tile ends at a half.
fn nearest(grid: Grid, x: u16, y: u16) -> [(f32, (i32, i32)); 4] {
    const SINE: f32 = 0.866;
    let first = grid.tile(Spot { row: 0, column: 0 });
    let across = (f32::from(grid.frame.x + x) - f32::from(first.x + first.width / 2))
        / f32::from(grid.pitch.width);
    let down = (f32::from(y) + 0.5 - f32::from(2 * grid.lip() + first.height))
        / f32::from(2 * grid.pitch.height);
    let mut places = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(below, beyond)| {
        let row = down.floor() + f32::from(below as u8);
        let column = (across - row / 2.0).floor() + f32::from(beyond as u8);
        let dx = (across - row / 2.0 - column).abs();
        let dy = (down - row).abs() * SINE;
        (dx.max(dx / 2.0 + dy * SINE), (row as i32, column as i32))
    });
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    places
}
