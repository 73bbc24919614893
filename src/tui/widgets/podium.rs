//! The first three, on steps.

use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};

use super::{
    letters::{SMALL, Stencil},
    pixels::Pixels,
};
use crate::tui::{
    painter::{Painter, take_bottom},
    text::{fit, line},
};

pub(crate) struct Winner<'a> {
    pub(crate) rank: usize,
    pub(crate) name: &'a str,
    pub(crate) feat: String,
}

pub(crate) fn draw<'a>(
    painter: &mut Painter<'_>,
    area: Rect,
    winners: impl Iterator<Item = Winner<'a>>,
) {
    let (theme, width) = (painter.theme, (area.width.saturating_sub(2) / 3).min(28));
    let [second, first, third] = area
        .layout(&Layout::horizontal([Constraint::Length(width); 3]).flex(Flex::Center).spacing(1));
    let tallest = area.height.saturating_sub(2);
    // A step that nobody has reached yet is still there.
    let vacant = |rank| Winner { rank, name: "", feat: String::new() };
    let mut winners: Vec<Winner<'_>> = winners.take(3).collect();
    winners.extend((winners.len() + 1..=3).map(vacant));
    for (Winner { rank, name, feat }, mut place) in winners.into_iter().zip([first, second, third])
    {
        let lower = rank.clamp(1, 3) as u16 - 1;
        let rows = (tallest - lower * (tallest / 5).max(1).min(tallest / 2)).max(1);
        let (digit, size) = (Stencil::text(SMALL, &rank.to_string()), Size::new(width, 2 * rows));
        let (scale, colour) = (
            (tallest / 6).max(1),
            if name.is_empty() { theme.colours.line } else { theme.glow(2 * lower, 5) },
        );
        let step = Pixels::from_fn(width, size.height, |x, y| {
            (rows < 3 || !digit.covers_centred(scale, size, x, y)).then_some(colour)
        });
        painter.draw(take_bottom(&mut place, rows), &step);
        painter.centre(take_bottom(&mut place, 1), line(feat, theme.text()));
        painter.centre(take_bottom(&mut place, 1), line(fit(name, width), theme.accent()));
    }
}
