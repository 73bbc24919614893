//! Large letters, from the bitmaps in `assets/art`.

use ratatui::{layout::Size, style::Color};

use super::pixels::Pixels;
use crate::tui::{Theme, animation::scatter};

/// A font's first line has each glyph's name over its first column. Spaces part the glyphs.
pub(crate) const BOLD: &str = include_str!("../../../assets/art/bold.txt");
pub(crate) const SMALL: &str = include_str!("../../../assets/art/small.txt");
pub(crate) const COIN: &str = include_str!("../../../assets/art/coin.txt");

/// Rows of `#` and `.`.
pub(crate) struct Stencil(Vec<String>);

impl Stencil {
    /// A character that the font lacks would be a space, and so fails any test that draws it. Check
    /// text from a user with [`can_spell`](Self::can_spell) first.
    pub(crate) fn text(font: &str, text: &str) -> Self {
        debug_assert!(Self::can_spell(font, text), "a font cannot spell {text:?}");
        let mut lines = font.lines();
        let names = lines.next().unwrap_or_default();
        let starts: Vec<_> = text.chars().map(|c| names.find(c).filter(|_| c != ' ')).collect();
        let row = |line: &str| {
            let glyph = |start: &Option<usize>| line.get((*start)?..)?.split(' ').next();
            starts.iter().map(|start| glyph(start).unwrap_or(".")).collect::<Vec<_>>().join(".")
        };
        Self(lines.map(row).collect())
    }

    pub(crate) fn can_spell(font: &str, text: &str) -> bool {
        text.chars().all(|c| font.lines().next().is_some_and(|names| names.contains(c)))
    }

    /// Hangs icicles from the bottom row.
    pub(crate) fn frozen(mut self) -> Self {
        let eaves = self.0.last().cloned().unwrap_or_default();
        let longest = self.height() * 2 / 5;
        for depth in 0..longest {
            let hangs = |(x, dot)| dot == '#' && x % 2 == 0 && scatter(x, longest) >= depth;
            self.0.push(eaves.char_indices().map(|at| if hangs(at) { '#' } else { '.' }).collect());
        }
        self
    }

    /// Hangs a chain of links below the letters.
    pub(crate) fn chained(mut self) -> Self {
        let width = usize::from(self.width());
        for pattern in [".", ".####..", "#....##", ".####.."] {
            self.0.push(pattern.chars().cycle().take(width).collect());
        }
        self
    }

    pub(crate) fn width(&self) -> u16 {
        self.0.first().map_or(0, |row| row.len() as u16)
    }

    pub(crate) fn height(&self) -> u16 {
        self.0.len() as u16
    }

    fn covers(&self, x: u16, y: u16) -> bool {
        self.0.get(usize::from(y)).and_then(|row| row.as_bytes().get(usize::from(x))) == Some(&b'#')
    }

    /// Whether a pixel is covered when this is enlarged and centred on a picture of that size.
    pub(crate) fn covers_centred(&self, scale: u16, picture: Size, x: u16, y: u16) -> bool {
        let inside = |place: u16, whole: u16, own: u16| {
            place.checked_sub(whole.saturating_sub(own * scale) / 2).map(|place| place / scale)
        };
        let x = inside(x, picture.width, self.width());
        let y = inside(y, picture.height, self.height());
        x.zip(y).is_some_and(|(x, y)| self.covers(x, y))
    }

    /// How many times over this fits in a space measured in cells.
    pub(crate) fn scale_for(&self, space: Size) -> u16 {
        (space.width / self.width().max(1)).min(2 * space.height / self.height().max(1))
    }

    /// `colour` is given the unscaled column and the scaled row.
    pub(crate) fn paint(&self, scale: u16, colour: impl Fn(u16, u16) -> Option<Color>) -> Pixels {
        Pixels::from_fn(self.width() * scale, self.height() * scale, |x, y| {
            self.covers(x / scale, y / scale).then(|| colour(x / scale, y)).flatten()
        })
    }

    /// As large as fits, in the theme's gradient. It is empty if nothing fits.
    pub(crate) fn glowing(&self, space: Size, theme: &Theme) -> Pixels {
        let scale = self.scale_for(space);
        let rows = (self.height() * scale).div_ceil(2);
        let shades: Vec<Color> = (0..rows).map(|row| theme.glow(row, rows)).collect();
        self.paint(scale, |_, y| shades.get(usize::from(y / 2)).copied())
    }

    /// The columns that the first `count` characters of a text take.
    pub(crate) fn advance(font: &str, text: &str, count: usize) -> u16 {
        Self::text(font, &text.chars().take(count).collect::<String>()).width()
    }
}

/// A game's title: its own drawing, unless the bold font would fill the space much better.
pub(crate) fn title(
    art: &str,
    words: &str,
    finish: fn(Stencil) -> Stencil,
    space: Size,
    theme: &Theme,
) -> Pixels {
    let stencils = [Stencil(art.lines().map(str::to_owned).collect()), Stencil::text(BOLD, words)];
    let [drawn, typeset] = stencils.map(finish);
    let width = |stencil: &Stencil| stencil.width() * stencil.scale_for(space);
    let chosen = if 4 * width(&typeset) > 5 * width(&drawn) { typeset } else { drawn };
    chosen.glowing(space, theme)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bold_font_has_its_own_glyph_for_every_letter_and_digit() {
        let glyph = |c: char| Stencil::text(BOLD, &c.to_string()).0;
        let glyphs: std::collections::HashSet<_> =
            ('A'..='Z').chain('1'..='9').map(glyph).collect();
        assert_eq!(glyphs.len(), 26 + 9);
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic = "cannot spell"]
    fn a_missing_glyph_fails_a_test() {
        Stencil::text(BOLD, "4 of 5");
    }
}
