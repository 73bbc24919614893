//! Looking at one widget in a test.

use std::collections::BTreeSet;

use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};

use super::Pixels;
use crate::{
    data::Settings,
    play::GameKind,
    tui::{Abilities, Depth, Theme, game::look},
};

pub fn theme() -> Theme {
    let abilities = Abilities { depth: Depth::True, unicode: true, finger_rows: None };
    Theme::new(&Settings::default(), abilities, &look(GameKind::Race).palettes)
}

/// The rows of text that a widget draws in an area of this size.
pub fn drawn(widget: impl Widget, width: u16, height: u16) -> Vec<String> {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    widget.render(buffer.area, &mut buffer);
    let row = |y| (0..width).map(|x| buffer[(x, y)].symbol()).collect::<String>();
    (0..height).map(|y| row(y).trim_end().to_owned()).collect()
}

/// A picture as rows of `#` and `.`.
pub fn picture(pixels: &Pixels) -> Vec<String> {
    let dot = |x, y| if pixels.get(x, y).is_some() { '#' } else { '.' };
    (0..pixels.height).map(|y| (0..pixels.width).map(|x| dot(x, y)).collect()).collect()
}

/// Counts the holes that touch neither each other nor the outside, even at a corner.
pub fn holes(pixels: &Pixels) -> usize {
    // A border of one pixel joins all of the outside into one region.
    let places = (-1..=i32::from(pixels.width))
        .flat_map(|x| (-1..=i32::from(pixels.height)).map(move |y| (x, y)));
    let is_blank =
        |&(x, y): &(i32, i32)| x < 0 || y < 0 || pixels.get(x as u16, y as u16).is_none();
    let mut blanks: BTreeSet<_> = places.filter(is_blank).collect();
    let mut regions = 0;
    while let Some(start) = blanks.pop_first() {
        regions += 1;
        let mut reached = vec![start];
        while let Some((x, y)) = reached.pop() {
            let around = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
            reached.extend(around.filter(|place| blanks.remove(place)));
        }
    }
    regions - 1
}
