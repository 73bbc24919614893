//! Drawing a board in whichever form fits.

use ratatui::{buffer::Buffer, layout::Rect, text::Span, widgets::Widget};

use super::{
    bricks,
    grid::{Form, Grid},
    hexagons,
    tile::Picture,
};
use crate::{
    play::narrate,
    rules::hex::Spot,
    tui::{Key, Painter, Target, Theme, is_upright},
};

impl Picture<'_> {
    pub(crate) fn draw(&self, buffer: &mut Buffer, theme: &Theme, area: Rect) {
        self.draw_on(buffer, theme, self.grid(buffer, theme, area), area);
    }

    /// As [`draw`](Self::draw), and a click on a spot of the rolled row presses its digit.
    pub(crate) fn offer(&self, painter: &mut Painter<'_>, area: Rect) {
        let grid = self.grid(painter.buffer, painter.theme, area);
        self.draw_on(painter.buffer, painter.theme, grid, area);
        let Some(lit) = self.lit else { return };
        for spot in self.board.spots() {
            // A click on another row presses Space, which brings up a reminder of the choices.
            let key = if spot.row == lit { narrate::choice(spot.into()).1 } else { ' ' };
            painter.clickable(grid.tile(spot), Target::Key(Key::Char(key)));
        }
    }

    pub(super) fn grid(&self, buffer: &Buffer, theme: &Theme, area: Rect) -> Grid {
        Grid::fit(self.board.rows(), area, theme.has_shades(), is_upright(buffer.area))
    }

    fn draw_on(&self, buffer: &mut Buffer, theme: &Theme, grid: Grid, area: Rect) {
        let tiles = self.tiles(grid.pitch.width - 1);
        match grid.form {
            Form::Hexagons => hexagons::draw(buffer, theme, grid, &tiles),
            Form::Bricks | Form::Bare => bricks::draw(buffer, theme, grid, &tiles, self.lit),
        }
        // The rows' numbers are the first thing to go from a narrow area.
        if grid.frame.x + 1 < area.x {
            return;
        }
        for row in 0..self.board.rows() {
            let first = Spot { row, column: 0 };
            let gap = if grid.form == Form::Hexagons { 6 } else { 5 };
            let place = Rect::new(grid.tile(first).x - gap, grid.centre(first).y, 2, 1);
            let (pointer, style) =
                if self.lit == Some(row) { ("▸", theme.accent()) } else { (" ", theme.dim()) };
            Span::styled(format!("{}{pointer}", row + 1), style).render(place, buffer);
        }
    }
}
