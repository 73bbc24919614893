//! The grid of two dice: every pair of faces, with the event's pairs marked.

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    text::Line,
    widgets::Widget,
};

use crate::{
    play::lab::Value,
    rules::Side,
    tui::{Theme, line, middle, theme::Ink, widgets::Pixels},
};

/// The columns that one number takes.
const CELL: u16 = 3;

/// A grid that is too large for its numbers has a dot for each pair.
pub(super) struct Grid<'a> {
    /// The value for each first face and each second.
    pub(super) values: &'a [Vec<Value>],
    pub(super) event: &'a [Value],
    pub(super) side: Side,
    pub(super) theme: &'a Theme,
}

impl Grid<'_> {
    /// The rows that a grid of these dice takes in some room, unless even its dots would not fit.
    pub(super) fn rows(sides: usize, room: Size) -> Option<u16> {
        let sides = sides as u16;
        if Self::has_room_for_numbers(sides, room.height, room.width) {
            return Some(sides + 1);
        }
        Some(sides.div_ceil(2)).filter(|&rows| rows <= room.height && sides <= room.width)
    }

    const fn has_room_for_numbers(sides: u16, rows: u16, width: u16) -> bool {
        sides < rows && CELL * (sides + 1) <= width
    }

    fn in_numbers(&self, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let face = |face: usize| line(format!("{face:>2} "), theme.accent());
        let heading =
            line("   ", theme.text()).into_iter().chain((1..=self.values.len()).flat_map(face));
        let row = |(first, values): (usize, &Vec<Value>)| {
            let cell = |value: &Value| {
                let is_in_event = self.event.contains(value);
                let style =
                    if is_in_event { theme.side(self.side).bold().reversed() } else { theme.dim() };
                line(format!("{value:>2} "), style)
            };
            face(first).into_iter().chain(values.iter().flat_map(cell)).collect()
        };
        let lines = [Line::from_iter(heading)].into_iter().chain((1..).zip(self.values).map(row));
        for (line, place) in lines.zip(area.rows()) {
            line.render(place, buffer);
        }
    }

    fn in_dots(&self, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let sides = self.values.len() as u16;
        let scale = (area.width.min(2 * area.height) / sides).max(1);
        let others = theme.has_shades().then(|| theme.wash(Ink::Line, 0.6));
        let dot = |x: u16, y: u16| {
            let value = &self.values[usize::from(y / scale)][usize::from(x / scale)];
            if self.event.contains(value) { Some(theme.colours.sides[self.side]) } else { others }
        };
        Pixels::from_fn(sides * scale, sides * scale, dot).render(area, buffer);
    }
}

impl Widget for Grid<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let sides = self.values.len() as u16;
        if Self::has_room_for_numbers(sides, area.height, area.width) {
            self.in_numbers(middle(area, CELL * (sides + 1), sides + 1), buffer);
        } else {
            self.in_dots(area, buffer);
        }
    }
}
