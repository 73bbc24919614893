//! A sheet of ice over dark water. It thins with each throw in the pot, and breaks from the middle.

use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};

use crate::tui::{Theme, animation::scatter, line, theme::Ink, widgets::Pixels};

pub(super) struct Ice<'a> {
    /// The throws that it is bearing.
    pub(super) load: u8,
    /// The share of its width that has broken.
    pub(super) broken: f32,
    pub(super) theme: &'a Theme,
}

impl Ice<'_> {
    fn is_broken_at(&self, x: u16, width: u16) -> bool {
        f32::from((2 * x).abs_diff(width)) < self.broken * f32::from(width + 1)
    }

    /// Whether a hairline passes through a pixel. They zigzag down, and come with the load.
    fn is_cracked_at(&self, x: u16, y: u16, width: u16) -> bool {
        (0..3 * usize::from(self.load)).any(|crack| {
            let start = width / 8 + scatter(crack + 40, width * 3 / 4);
            let drift: u16 =
                (0..y).map(|step| scatter(crack * 31 + usize::from(step), 3).min(1)).sum();
            x == if crack % 2 == 0 { start + drift } else { start.saturating_sub(drift) }
        })
    }

    fn in_lines(&self, area: Rect, buffer: &mut Buffer) {
        let piece = |x: u16| match self.is_broken_at(x, area.width) {
            true => ["╲", "╱", "╲", "╱", " "][usize::from(scatter(x.into(), 5))],
            false => ["═", "─", "┄"][usize::from(self.load).min(2)],
        };
        let style = if self.broken > 0.0 { self.theme.alarm() } else { self.theme.accent() };
        line((0..area.width).map(piece).collect::<String>(), style).render(area, buffer);
        if let Some(row) = area.rows().nth(1) {
            line("~  ".repeat(area.width.into()), self.theme.dim()).render(row, buffer);
        }
    }
}

impl Widget for Ice<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if area.height < 2 || !self.theme.has_shades() {
            return self.in_lines(area, buffer);
        }
        let theme = self.theme;
        let width = area.width;
        let height = 2 * area.height;
        let thickness = (height * (5 - u16::from(self.load.min(2))) / 8).max(2);
        let frost = theme.wash(Ink::Text, 1.0);
        let body = theme.wash(Ink::Accent, 0.8);
        let water = theme.wash(Ink::Line, 0.55);
        let hairline = theme.wash(Ink::Line, 1.0);
        let icicle = theme.wash(Ink::Accent, 0.55);
        let pixels = Pixels::from_fn(width, height, |x, y| {
            if self.is_broken_at(x, width) {
                // Floes, each sunk to a depth of its own.
                let top = scatter(usize::from(x / 4), height - 1);
                let is_floe = x % 4 < 3 && (top..top + 2).contains(&y);
                return if is_floe { Some(body) } else { (y > 0).then_some(water) };
            }
            let hangs = if x % 3 == 1 { scatter(x.into(), height - thickness) } else { 0 };
            Some(match y {
                _ if y >= thickness + hangs => water,
                _ if y >= thickness => icicle,
                _ if self.is_cracked_at(x, y, width) => hairline,
                0 => frost,
                _ => body,
            })
        });
        pixels.render(area, buffer);
    }
}
