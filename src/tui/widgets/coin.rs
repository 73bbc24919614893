//! The coin.

use std::f32::consts::PI;

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    style::Style,
    widgets::Widget,
};

use super::{
    ascii,
    letters::{COIN, Stencil},
    pixels::Pixels,
};
use crate::{
    play::narrate,
    rules::Side,
    tui::{animation::ease_out, theme::Theme},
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

impl Widget for Coin<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let size = 2 * area.height;
        let face = self.face.filter(|_| self.spin.is_none()).map(narrate::coin);
        let squash = self.spin.map_or(1.0, |spin| (ease_out(spin) * HALF_TURNS * PI).cos().abs());
        let colour = self.theme.colours.coin;
        if self.theme.ascii {
            let width = (f32::from(size) * squash) as u16;
            let label = face.unwrap_or_default().to_uppercase();
            return ascii::outline(area, width, true, &[label], Style::new().fg(colour), buffer);
        }
        let letter = Stencil::text(COIN, face.map_or("", |face| &face[..1]));
        let radius = f32::from(size) / 2.0;
        let across = (radius * squash).max(1.0);
        let scale = (size / 10).max(1);
        let pixels = Pixels::from_fn(size, size, |x, y| {
            let (dx, dy) = (f32::from(x) + 0.5 - radius, f32::from(y) + 0.5 - radius);
            let inside = (dx / across).powi(2) + (dy / radius).powi(2) <= 1.0;
            let stamped = letter.covers_centred(scale, Size::new(size, size), x, y);
            (inside && !stamped).then_some(colour)
        });
        pixels.render(area, buffer);
    }
}
