//! Where the tiles go: as large as fit, each row half a tile to the right of the one above.

use ratatui::layout::{Position, Rect, Size};

use crate::{rules::hex::Spot, tui::middle};

/// Room for a row's number and its edge.
const LEFT_MARGIN: u16 = 5;
/// Room for a row's other edge.
const RIGHT_MARGIN: u16 = 4;
/// A lower tile does not look like a hexagon.
const LEAST_HEXAGON_ROWS: u16 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Hexagons,
    /// Boxes that share their sides, like bricks. They need neither colour nor Unicode.
    Bricks,
    /// A line of text for each row.
    Bare,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub(super) form: Form,
    pub(super) rows: u16,
    /// A tile with its share of the joints. The width is even, so that it has a half.
    pub(super) pitch: Size,
    pub(super) frame: Rect,
}

/// The least room in which a board of this many rows is drawn in hexagons.
pub(crate) const fn room_for_hexagons(rows: u8) -> Size {
    let rows = rows as u16;
    let width = (3 * rows - 1) * LEAST_HEXAGON_ROWS + LEFT_MARGIN + RIGHT_MARGIN;
    Size::new(width, rows * LEAST_HEXAGON_ROWS + 2)
}

impl Grid {
    /// Tiles are hexagons if the terminal `has_shades`, and they are high enough to look like them.
    /// On an upright screen they may be stretched, since only their height can grow there.
    pub(super) fn fit(rows: u8, area: Rect, has_shades: bool, may_stretch: bool) -> Self {
        let rows = u16::from(rows);
        let widest =
            (2 * area.width.saturating_sub(LEFT_MARGIN + RIGHT_MARGIN) / (3 * rows - 1)) & !1;
        let sized = |height: u16| {
            let form = match height {
                1 => Form::Bare,
                LEAST_HEXAGON_ROWS.. if has_shades => Form::Hexagons,
                _ => Form::Bricks,
            };
            let most = match form {
                Form::Bare => 6,
                Form::Hexagons | Form::Bricks => (2 * height + 4).max(10),
            };
            let pitch = Size::new(widest.clamp(2, most), height);
            let mut grid = Self { form, rows, pitch, frame: Rect::ZERO };
            let width = (3 * rows - 1) * pitch.width / 2 + LEFT_MARGIN + RIGHT_MARGIN;
            let whole =
                rows * height + grid.lip() + if form == Form::Bricks { 0 } else { grid.lip() };
            grid.frame = Rect { width, height: whole, ..middle(area, width, whole) };
            // What does not fit comes out of the left margin.
            let excess = width.saturating_sub(area.width).min(LEFT_MARGIN - 1);
            grid.frame.x = grid.frame.x.saturating_sub(excess);
            grid
        };
        let fits = |grid: &Self| {
            let Size { width, height } = grid.pitch;
            let is_in_shape =
                if may_stretch { 2 * width >= 3 * height } else { width >= 2 * height };
            grid.frame.height <= area.height && is_in_shape
        };
        (2..=11).rev().map(sized).find(fits).unwrap_or_else(|| sized(1))
    }

    /// The rows above the first tiles, for the top edge.
    pub(super) const fn lip(self) -> u16 {
        if matches!(self.form, Form::Hexagons) { 1 + self.pitch.height / 6 } else { 1 }
    }

    /// A tile without the joint on its left, or a brick's joint below.
    pub(super) fn tile(self, spot: Spot) -> Rect {
        let row = u16::from(spot.row);
        let column = u16::from(spot.column);
        let Size { width, height } = self.pitch;
        let x = self.frame.x + LEFT_MARGIN + column * width + row * width / 2 + 1;
        let y = self.frame.y + self.lip() + row * height;
        let joint_below = if self.form == Form::Bricks { 1 } else { 0 };
        Rect::new(x, y, width - 1, height - joint_below)
    }

    /// The cell at the middle of a tile.
    pub(super) fn centre(self, spot: Spot) -> Position {
        let tile = self.tile(spot);
        Position::new(tile.x + tile.width / 2, tile.y + tile.height / 2)
    }

    /// The space that the board's slant leaves in the top right of an area, this many rows deep.
    /// It keeps a cell clear of the board on both sides.
    pub(super) fn top_right(self, area: Rect, depth: u16) -> Rect {
        let top = self.frame.y.saturating_sub(1).max(area.y);
        let spot =
            Spot { row: self.row_at(top + depth + self.overhang()), column: self.rows as u8 - 1 };
        let edge_width = if self.form == Form::Hexagons { RIGHT_MARGIN } else { 2 };
        let x = self.tile(spot).right() + edge_width + 1;
        Rect::new(x, top, area.right().saturating_sub(x + 1), depth)
    }

    /// The space that the board's slant leaves in the bottom left, clear of the rows' numbers too.
    pub(super) fn bottom_left(self, area: Rect, depth: u16) -> Rect {
        let y = self.frame.bottom().min(area.bottom()).saturating_sub(depth);
        let clear_until = |row: u8| {
            let first = Spot { row, column: 0 };
            let has_number_near = self.centre(first).y + 1 >= y;
            let clearance = if has_number_near { LEFT_MARGIN + 2 } else { LEFT_MARGIN };
            self.tile(first).x.saturating_sub(clearance)
        };
        let highest_near = self.row_at(y.saturating_sub(1 + self.lip()));
        let right = (highest_near..self.rows as u8).map(clear_until).min().unwrap_or(0);
        Rect::new(area.x + 1, y, right.saturating_sub(area.x + 1), depth)
    }

    /// How far a row's edges can reach above its tiles.
    const fn overhang(self) -> u16 {
        1 + self.pitch.height / 3
    }

    fn row_at(self, y: u16) -> u8 {
        (y.saturating_sub(self.frame.y + self.lip()) / self.pitch.height).min(self.rows - 1) as u8
    }
}

#[cfg(test)]
mod tests {
    use ratatui::{buffer::Buffer, layout::Margin};

    use super::*;
    use crate::{
        data::Settings,
        rules::{BySide, hex::Board},
        tui::{
            Abilities, Depth, Theme,
            game::chain::{LOOK, Picture},
        },
    };

    #[test]
    fn the_corners_keep_clear_of_the_board() {
        let sizes =
            [(60, 17), (70, 19), (80, 20), (80, 21), (86, 35), (100, 26), (117, 30), (156, 50)];
        for (depth, rows) in [Depth::True, Depth::None]
            .into_iter()
            .flat_map(|depth| (4..=8).map(move |rows| (depth, rows)))
        {
            let abilities = Abilities { depth, unicode: true, finger_rows: None };
            let theme = Theme::new(&Settings::default(), abilities, &LOOK.palettes);
            let picture = Picture::of(Board::new(rows).unwrap(), BySide(["Ann", "Bo"]));
            for (width, height) in sizes {
                let area = Rect::new(0, 0, width, height);
                let mut buffer = Buffer::empty(area);
                picture.draw(&mut buffer, &theme, area);
                let grid = picture.grid(&buffer, &theme, area);
                let dice = (4..=8).map(|depth| grid.bottom_left(area, depth));
                for corner in
                    dice.chain([grid.top_right(area, 4)]).filter(|corner| corner.width > 0)
                {
                    let mut around = corner.outer(Margin::new(1, 1)).intersection(area).positions();
                    let is_clear = around.all(|place| buffer[place].symbol() == " ");
                    assert!(is_clear, "{rows} rows in {area}, {depth:?}: {corner}");
                }
            }
        }
    }
}
