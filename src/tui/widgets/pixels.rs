//! Pictures in half blocks, which make a cell two roughly square pixels.

use ratatui::{
    buffer::{Buffer, Cell},
    layout::Rect,
    style::{Color, Style},
    widgets::Widget,
};

use crate::tui::{line, middle};

/// In fewer rows than this, a picture of a coin or a die cannot be made out.
pub(crate) const FEWEST_ROWS: u16 = 4;

/// Draws a face as text on a patch of colour, for an area under [`FEWEST_ROWS`].
pub(super) fn render_as_text(face: &str, colour: Color, area: Rect, buffer: &mut Buffer) {
    let style = Style::new().fg(colour).bold().reversed();
    line(format!(" {face:1} "), style).centered().render(middle(area, area.width, 1), buffer);
}

/// Detail is left as holes rather than drawn in a second colour, so it survives `NO_COLOR`.
#[derive(Clone, Debug)]
pub(crate) struct Pixels {
    pub(crate) width: u16,
    pub(crate) height: u16,
    dots: Vec<Option<Color>>,
}

impl Pixels {
    pub(crate) fn from_fn(
        width: u16,
        height: u16,
        dot: impl Fn(u16, u16) -> Option<Color>,
    ) -> Self {
        let mut dots = Vec::with_capacity(usize::from(width) * usize::from(height));
        for y in 0..height {
            dots.extend((0..width).map(|x| dot(x, y)));
        }
        Self { width, height, dots }
    }

    #[inline]
    pub(crate) fn get(&self, x: u16, y: u16) -> Option<Color> {
        let index = usize::from(y) * usize::from(self.width) + usize::from(x);
        self.dots.get(index).copied().flatten().filter(|_| x < self.width)
    }

    /// Puts the spare half row of an odd height above the picture, where it keeps the picture off
    /// a border or a title.
    pub(crate) fn lowered(&self) -> Self {
        let spare = self.height % 2;
        Self::from_fn(self.width, self.height + spare, |x, y| self.get(x, y.checked_sub(spare)?))
    }

    /// The height in cells.
    pub(crate) const fn rows(&self) -> u16 {
        self.height.div_ceil(2)
    }
}

/// Drawn in the middle of the area.
impl Widget for &Pixels {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = middle(area, self.width, self.rows());
        for (y, row) in (0..).step_by(2).zip(rows_of(buffer, area)) {
            for (x, cell) in (0..).zip(row) {
                match (self.get(x, y), self.get(x, y + 1)) {
                    (Some(top), Some(bottom)) if top == bottom => cell.set_symbol("█").set_fg(top),
                    (Some(top), Some(bottom)) => cell.set_symbol("▀").set_fg(top).set_bg(bottom),
                    (Some(top), None) => cell.set_symbol("▀").set_fg(top),
                    (None, Some(bottom)) => cell.set_symbol("▄").set_fg(bottom),
                    (None, None) => cell,
                };
            }
        }
    }
}

/// The cells of an area, a row at a time, which is far quicker than finding each by its place.
fn rows_of(buffer: &mut Buffer, area: Rect) -> impl Iterator<Item = &mut [Cell]> {
    let whole = buffer.area;
    let area = area.intersection(whole);
    let left = usize::from(area.x - whole.x);
    let right = left + usize::from(area.width);
    let top = usize::from(area.y - whole.y);
    let rows = buffer.content.chunks_mut(whole.width.max(1).into());
    rows.skip(top).take(area.height.into()).filter_map(move |row| row.get_mut(left..right))
}
