//! The coin.

use std::f32::consts::PI;

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    style::Style,
    widgets::Widget,
};

use super::{
    Stencil, ascii,
    letters::COIN,
    pixels::{FEWEST_ROWS, Pixels, render_as_text},
};
use crate::{
    play::narrate,
    rules::Side,
    tui::{Theme, animation::ease_out, theme::Ink},
};

const HALF_TURNS: f32 = 3.0;

/// A coin that is as tall as its area, and twice as many cells wide.
pub(crate) struct Coin<'a> {
    /// The side that it picked, once it has landed.
    pub(crate) face: Option<Side>,
    /// How far through its spin it is. A spinning coin shows no face.
    pub(crate) spin: Option<f32>,
    pub(crate) theme: &'a Theme,
}

impl Coin<'_> {
    /// A disc with a darker rim, and `initial` left as a hole. `squash` is the share of its width
    /// that shows as it turns.
    fn pixels(&self, rows: u16, initial: &str, squash: f32) -> Pixels {
        let theme = self.theme;
        // The font's lower case is the same letters, small enough for the smallest coin.
        let glyph = if rows > FEWEST_ROWS { initial.to_owned() } else { initial.to_lowercase() };
        let letter = Stencil::text(COIN, &glyph);
        let scale = (2 * rows / 9).max(1);
        // The disc is trimmed by a pixel where that is what centres its letter.
        let diameter = 2 * rows - scale % 2;
        let size = Size::new(diameter, diameter);

        let radius = f32::from(diameter) / 2.0;
        let half_width = (radius * squash).max(1.0);
        // On the smallest coin, a rim would leave too little face round the letter.
        let has_rim = theme.has_shades() && rows > FEWEST_ROWS;
        let rim = if has_rim { theme.wash(Ink::Coin, 0.7) } else { theme.colours.coin };
        Pixels::from_fn(diameter, diameter, |x, y| {
            let across = f32::from(x) + 0.5 - radius;
            let down = f32::from(y) + 0.5 - radius;
            let is_inside = |inset: f32| {
                half_width > inset
                    && (across / (half_width - inset)).hypot(down / (radius - inset)) <= 1.0
            };
            if !is_inside(0.0) || letter.covers_centred(scale, size, x, y) {
                return None;
            }
            Some(if is_inside(1.0) { theme.colours.coin } else { rim })
        })
    }
}

impl Widget for Coin<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let face = self.face.filter(|_| self.spin.is_none()).map_or("", narrate::coin);
        let initial = face.get(..1).unwrap_or_default();
        let squash = self.spin.map_or(1.0, |spin| (ease_out(spin) * HALF_TURNS * PI).cos().abs());
        let colour = self.theme.colours.coin;
        if area.height < FEWEST_ROWS {
            render_as_text(initial, colour, area, buffer);
        } else if self.theme.ascii {
            let width = (f32::from(2 * area.height) * squash) as u16;
            let label = face.to_uppercase();
            ascii::outline(area, width, true, &[label], Style::new().fg(colour), buffer);
        } else {
            self.pixels(area.height, initial, squash).lowered().render(area, buffer);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::widgets::testing::{drawn, holes, picture, theme};

    #[test]
    fn the_smallest_coin_is_round_with_a_thin_letter() {
        let theme = theme();
        let coin = Coin { face: Some(Side::First), spin: None, theme: &theme };
        let heads = ["..###..", ".#####.", "##.#.##", "##...##", "##.#.##", ".#####.", "..###.."];
        assert_eq!(picture(&coin.pixels(4, "H", 1.0)), heads);
    }

    #[test]
    fn the_letter_is_centred_and_clear_of_the_edge_at_every_size() {
        let theme = theme();
        let coin = Coin { face: None, spin: None, theme: &theme };
        for rows in FEWEST_ROWS..=30 {
            for initial in ["H", "T"] {
                let pixels = coin.pixels(rows, initial, 1.0);
                assert_eq!(holes(&pixels), 1, "{initial} in {rows} rows");
                let is_symmetric = |row: &String| row.chars().eq(row.chars().rev());
                assert!(picture(&pixels).iter().all(is_symmetric), "{initial} in {rows} rows");
            }
        }
    }

    #[test]
    fn a_coin_too_small_for_a_picture_is_a_letter() {
        let theme = theme();
        let coin = Coin { face: Some(Side::Second), spin: None, theme: &theme };
        assert_eq!(drawn(coin, 6, 3).concat().trim(), "T");
    }
}
