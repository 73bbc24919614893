//! Confetti, for a win.

use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};

use crate::{
    rules::Side,
    tui::{Theme, animation::scatter},
};

const SHAPES: [&str; 5] = ["▀", "▄", "•", "★", "·"];
/// The area gets a piece for this many cells.
const CELLS_FOR_A_PIECE: usize = 7;

/// Pieces land only on blank cells, so confetti that is drawn last hides nothing.
pub(crate) struct Confetti<'a> {
    /// How far a shower has got, from 0 to 1. With `None` the pieces hang still.
    pub(crate) fall: Option<f32>,
    pub(crate) theme: &'a Theme,
}

impl Widget for Confetti<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let palette = &self.theme.colours;
        let colours =
            [palette.accent, palette.sides[Side::First], palette.sides[Side::Second], palette.text];
        let height = f32::from(area.height);
        for piece in 0..area.area() as usize / CELLS_FOR_A_PIECE {
            let pick = |which: usize, limit: u16| scatter(5 * piece + which, limit);
            let mut y = f32::from(pick(0, area.height));
            if let Some(fall) = self.fall {
                // Every piece starts above the area, and is fast enough to end below it.
                let speed = 2.0 + f32::from(pick(1, 100)) / 100.0;
                y += height * (speed * fall - 1.0);
            }
            let place = (area.x + pick(2, area.width), area.y + y as u16);
            if (0.0..height).contains(&y)
                && let Some(cell) = buffer.cell_mut(place).filter(|cell| cell.symbol() == " ")
            {
                cell.set_symbol(SHAPES[usize::from(pick(3, 5))])
                    .set_fg(colours[usize::from(pick(4, 4))]);
            }
        }
    }
}
