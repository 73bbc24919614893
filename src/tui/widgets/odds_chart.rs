//! The odds over a game, filled up or down from the 50% line.

use ratatui::{buffer::Buffer, layout::Rect, text::Line, widgets::Widget};

use super::pixels::Pixels;
use crate::{
    play::Names,
    rules::Side,
    tui::{
        painter::{take_bottom, take_left},
        text::{fit, line},
        theme::{Theme, mark},
    },
};

pub(crate) struct OddsChart<'a> {
    /// The first player's chance at each step.
    pub(crate) shares: &'a [f64],
    /// A step to point at from below, and what to call it.
    pub(crate) pointer: Option<(usize, &'a str)>,
    pub(crate) theme: &'a Theme,
}

impl<'a> OddsChart<'a> {
    pub(crate) const fn of_odds(shares: &'a [f64], theme: &'a Theme) -> Self {
        Self { shares, pointer: None, theme }
    }

    pub(crate) fn legend(names: Names<'_>, width: u16, theme: &Theme) -> Line<'static> {
        let [first, second] = Side::BOTH
            .map(|side| theme.marked(side, fit(names[side], width.saturating_sub(40) / 2)));
        Line::from_iter([
            "Chance to win: ".into(),
            first,
            " above, ".into(),
            second,
            " below".into(),
        ])
    }
}

impl Widget for OddsChart<'_> {
    fn render(self, mut area: Rect, buffer: &mut Buffer) {
        let Self { shares, pointer, theme } = self;
        let mut below = take_bottom(&mut area, u16::from(pointer.is_some()));
        // An odd number of rows, so that the middle one can carry the 50% line.
        area.height -= (1 - area.height % 2).min(area.height);
        below.y = area.bottom();
        let axis = take_left(&mut area, 7);
        if area.is_empty() || shares.is_empty() {
            return;
        }
        let row = |area: Rect, y: u16| Rect { y, height: 1, ..area };
        let middle = area.y + area.height / 2;
        for (side, y) in Side::BOTH.into_iter().zip([area.y, area.bottom() - 1]) {
            line(format!("{} 100%", mark(side)), theme.side(side)).render(row(axis, y), buffer);
        }
        line("   50%", theme.dim()).render(row(axis, middle), buffer);
        line("┄".repeat(area.width.into()), theme.line()).render(row(area, middle), buffer);

        // Where steps share a column, the most lopsided is shown, so no low point is lost.
        let width = usize::from(area.width);
        let reach = |column: usize| {
            let from = column * shares.len() / width;
            let steps = &shares[from..((column + 1) * shares.len() / width).max(from + 1)];
            let leads = steps.iter().map(|share| 2.0 * share - 1.0);
            let lead = leads.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
            (lead * f64::from(area.height)).round() as i32
        };
        let reaches: Vec<i32> = (0..width).map(reach).collect();
        let pixels = Pixels::from_fn(area.width, 2 * area.height, |x, y| {
            let (above, reach) = (i32::from(area.height) - i32::from(y), reaches[usize::from(x)]);
            let side = if above > 0 { Side::First } else { Side::Second };
            let filled = (1..=reach).contains(&above) || (reach + 1..=0).contains(&above);
            filled.then_some(theme.colours.sides[side])
        });
        pixels.render(area, buffer);

        if let Some((step, label)) = pointer {
            let column = (step * width).div_ceil(shares.len()).min(width - 1);
            let text = match column.checked_sub(label.len() + 1) {
                Some(indent) => format!("{:indent$}{label} ↑", ""),
                None => format!("{:column$}↑ {label}", ""),
            };
            line(text, theme.accent()).render(row(area, below.y), buffer);
        }
    }
}
