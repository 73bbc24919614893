//! A QR code. It is black on white whatever the theme, as scanners expect.

use qrcode::EcLevel;
use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    style::{Color, Style},
    widgets::Widget,
};

use crate::tui::{Theme, middle};

/// The light border round a code, in modules. The standard asks for four, but two are scanned
/// as well, and let the code fit a terminal of 24 rows.
const QUIET_ZONE: u16 = 2;

/// A text that has been encoded, as a square of modules.
#[derive(Debug)]
pub(crate) struct QrCode {
    width: usize,
    modules: Vec<qrcode::Color>,
}

impl QrCode {
    /// A screen has no smudges, so the least error correction, and the smallest code, will do.
    pub(crate) fn encode(text: String) -> Option<Self> {
        let code = qrcode::QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
        Some(Self { width: code.width(), modules: code.into_colors() })
    }
}

pub(crate) struct Qr<'a> {
    pub(crate) code: &'a QrCode,
    pub(crate) theme: &'a Theme,
}

impl Qr<'_> {
    fn modules(&self) -> u16 {
        self.code.width as u16 + 2 * QUIET_ZONE
    }

    /// A module's side, in pixels of half a cell, or 0 if the code does not fit.
    fn scale_for(&self, room: Size) -> u16 {
        let scale = room.width.min(2 * room.height) / self.modules();
        // Without half blocks, a module has to be a whole number of cells.
        if self.theme.ascii { scale / 2 * 2 } else { scale }
    }

    /// The cells that the code takes when it is as large as fits. They are none if it does not fit.
    pub(crate) fn size_in(&self, room: Size) -> Size {
        let side = self.modules() * self.scale_for(room);
        Size::new(side, side.div_ceil(2))
    }

    fn is_light(&self, column: u16, row: u16) -> bool {
        let inside = |place: u16| {
            let place = usize::from(place.checked_sub(QUIET_ZONE)?);
            (place < self.code.width).then_some(place)
        };
        inside(column)
            .zip(inside(row))
            .is_none_or(|(x, y)| self.code.modules[y * self.code.width + x] == qrcode::Color::Light)
    }

    /// The light modules are the ink. With no colours, they are the terminal's text colour.
    fn style(&self) -> Style {
        let (light, dark) = match self.theme.colours.text {
            Color::Rgb(..) => (Color::Rgb(255, 255, 255), Color::Rgb(0, 0, 0)),
            Color::Indexed(_) => (Color::Indexed(231), Color::Indexed(16)),
            _ if self.theme.colours.accent == Color::Reset => (Color::Reset, Color::Reset),
            _ => (Color::White, Color::Black),
        };
        Style::new().fg(light).bg(dark)
    }
}

impl Widget for &Qr<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let scale = self.scale_for(area.as_size());
        let size = self.size_in(area.as_size());
        let area = middle(area, size.width, size.height);
        let style = self.style();
        for place in area.positions() {
            let column = (place.x - area.x) / scale;
            let top = 2 * (place.y - area.y);
            let halves = [top, top + 1].map(|pixel| self.is_light(column, pixel / scale));
            // A reversed space leaves no gap between lines, as a full block can.
            let (symbol, style) = match halves {
                [true, true] => (" ", style.reversed()),
                [true, false] => ("▀", style),
                [false, true] => ("▄", style),
                [false, false] => (" ", style),
            };
            buffer[place].set_symbol(symbol).set_style(style);
        }
    }
}
