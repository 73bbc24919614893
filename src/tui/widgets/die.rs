//! A die: pips up to six sides, digits above.

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    style::{Color, Style},
    widgets::Widget,
};

use super::{
    SMALL, Stencil, ascii,
    pixels::{FEWEST_ROWS, Pixels, render_as_text},
};
use crate::tui::{
    Theme,
    animation::{ease_out, scatter},
};

const QUARTER_TURNS: f32 = 3.0;
/// Each face's pips on a three-by-three grid, a bit for each place in reading order.
const PIPS: [u16; 6] = [0o020, 0o104, 0o124, 0o505, 0o525, 0o555];

/// A die that is as tall as its area.
#[derive(Clone, Copy)]
pub(crate) struct Die<'a> {
    pub(crate) sides: u8,
    /// `None` before it is rolled.
    pub(crate) face: Option<u8>,
    /// How far through its tumble it is, and any number that makes this tumble its own.
    pub(crate) tumble: Option<(f32, usize)>,
    pub(crate) colour: Color,
    pub(crate) theme: &'a Theme,
}

impl<'a> Die<'a> {
    /// An ordinary die at rest.
    pub(crate) const fn showing(face: u8, colour: Color, theme: &'a Theme) -> Self {
        Self { sides: 6, face: Some(face), tumble: None, colour, theme }
    }

    /// Square, unless its longest number needs more.
    pub(crate) fn width(sides: u8, rows: u16) -> u16 {
        let digits = sides.checked_ilog10().unwrap_or(0) as u16 + 1;
        (2 * rows).max((4 * digits + 1) * Self::digit_scale(rows) + 2)
    }

    fn digit_scale(rows: u16) -> u16 {
        (rows / 4).max(1)
    }

    /// The faces that pass during a tumble come from time alone, never from the game.
    fn passing_face(self, quarter_turns: usize, variety: usize) -> u8 {
        let sides = usize::from(self.sides);
        let stride = (sides * 3 / 8).max(1);
        let start = usize::from(scatter(variety, self.sides.into()));
        ((start + quarter_turns * stride) % sides) as u8 + 1
    }

    /// One side of the die, with its pips or digits left as holes.
    fn side(self, face: Option<u8>, rows: u16) -> Pixels {
        let has_pips = self.sides <= 6;
        let pips = face.filter(|_| has_pips).and_then(|face| PIPS.get(usize::from(face) - 1));
        let grid = PipGrid::for_rows(rows);
        let digits = Stencil::text(SMALL, &label(face));
        let scale = Self::digit_scale(rows);

        // The side is trimmed by a pixel where that is what centres its marks.
        let marks = if has_pips { grid.length() } else { scale };
        let trim = |length: u16| length - (length + marks) % 2;
        let size = Size::new(trim(Self::width(self.sides, rows)), trim((2 * rows).max(1)));
        let margin = size.height.saturating_sub(grid.length()) / 2;
        // Where the pips are a pixel from the edge, a rounded corner would run into them.
        let corner = if has_pips && margin < 2 { 0 } else { (rows / 5).max(1) };

        Pixels::from_fn(size.width, size.height, |x, y| {
            let is_hole = match pips {
                Some(&pips) => {
                    x >= margin && y >= margin && grid.covers(pips, x - margin, y - margin)
                }
                None => digits.covers_centred(scale, size, x, y),
            };
            (!is_hole && !is_corner(x, y, size, corner)).then_some(self.colour)
        })
    }

    fn in_ascii(self, face: Option<u8>, area: Rect, buffer: &mut Buffer) {
        let lines = match face.map(|face| (face, PIPS.get(usize::from(face) - 1))) {
            Some((_, Some(pips))) if self.sides <= 6 && area.height >= 5 => {
                let pip = |bit: u16| if pips >> bit & 1 == 1 { "O" } else { " " };
                [6, 3, 0].map(|row| [row + 2, row + 1, row].map(pip).join(" ")).to_vec()
            }
            _ => vec![label(face)],
        };
        let width = Self::width(self.sides, area.height);
        let style = Style::new().fg(self.colour);
        ascii::outline(area, width, false, &lines, style, buffer);
    }
}

/// The three-by-three grid of pips, measured in pixels.
#[derive(Clone, Copy)]
struct PipGrid {
    pip: u16,
    gap: u16,
}

impl PipGrid {
    fn for_rows(rows: u16) -> Self {
        let pip = (2 * rows / 5).max(1);
        let gap = ((2 * rows).saturating_sub(3 * pip) / 4).max(1);
        Self { pip, gap }
    }

    const fn length(self) -> u16 {
        3 * self.pip + 2 * self.gap
    }

    /// Whether a pixel is on a pip of a face from [`PIPS`].
    fn covers(self, pips: u16, x: u16, y: u16) -> bool {
        let pitch = self.pip + self.gap;
        let (column, row) = (x / pitch, y / pitch);
        let (x, y) = (x % pitch, y % pitch);
        if column >= 3 || row >= 3 || x >= self.pip || y >= self.pip {
            return false;
        }
        let is_rounded_off = self.pip >= 5 && is_corner(x, y, Size::new(self.pip, self.pip), 1);
        let bit = 8 - 3 * row - column;
        !is_rounded_off && (pips >> bit) & 1 == 1
    }
}

fn label(face: Option<u8>) -> String {
    face.map_or("?".to_owned(), |face| face.to_string())
}

fn is_corner(x: u16, y: u16, size: Size, cut: u16) -> bool {
    let from_edge = |place: u16, length: u16| place.min(length.saturating_sub(place + 1));
    from_edge(x, size.width) + from_edge(y, size.height) < cut
}

impl Widget for Die<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if area.height < FEWEST_ROWS {
            let face = self.face.filter(|_| self.tumble.is_none());
            return render_as_text(&label(face), self.colour, area, buffer);
        }
        let Some((progress, variety)) = self.tumble else {
            if self.theme.ascii {
                return self.in_ascii(self.face, area, buffer);
            }
            return self.side(self.face, area.height).lowered().render(area, buffer);
        };
        let turned = ease_out(progress) * QUARTER_TURNS;
        let [leaving, coming] =
            [0, 1].map(|next| self.passing_face(turned as usize + next, variety));
        if self.theme.ascii {
            return self.in_ascii(Some(coming), area, buffer);
        }
        // A rolling cube from the front: one face narrows as the next widens. The last one to
        // come is blank, so that no face seems to settle before the real one.
        let coming = (turned < QUARTER_TURNS - 1.0).then_some(coming);
        let [leaving, coming] = [Some(leaving), coming].map(|face| self.side(face, area.height));
        let width = leaving.width;
        let edge = (f32::from(width) * turned.fract()) as u16;
        let pixels = Pixels::from_fn(width, leaving.height, |x, y| match x.cmp(&edge) {
            std::cmp::Ordering::Less => coming.get((2 * x + 1) * width / (2 * edge), y),
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => leaving.get((x - edge) * width / (width - edge), y),
        });
        pixels.lowered().render(area, buffer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::widgets::testing::{drawn, holes, theme};

    #[test]
    fn every_pip_is_clear_of_the_others_and_of_the_edge_at_every_size() {
        let theme = theme();
        for rows in FEWEST_ROWS..=30 {
            for face in 1..=6 {
                let side = Die::showing(face, Color::Red, &theme).side(Some(face), rows);
                assert_eq!(holes(&side), usize::from(face), "{face} in {rows} rows");
            }
        }
    }

    #[test]
    fn every_digit_is_clear_of_the_others_and_of_the_edge_at_every_size() {
        let theme = theme();
        for rows in FEWEST_ROWS..=30 {
            for (face, digits) in [(8, 1), (57, 2), (200, 3)] {
                let die = Die { sides: face, ..Die::showing(face, Color::Red, &theme) };
                assert_eq!(holes(&die.side(Some(face), rows)), digits, "{face} in {rows} rows");
            }
        }
    }

    #[test]
    fn a_die_too_small_for_a_picture_is_a_number() {
        let theme = theme();
        assert_eq!(drawn(Die::showing(5, Color::Red, &theme), 6, 3).concat().trim(), "5");
    }
}
