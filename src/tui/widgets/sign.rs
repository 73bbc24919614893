//! Lines of text in the small large letters, for the back of a room.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint::Length, Flex, Layout, Rect, Size},
    style::{Color, Style},
    text::Span,
    widgets::Widget,
};

use super::{SMALL, Stencil};
use crate::tui::middle;

/// Each line has a colour. The lines share the largest size at which they all fit, wrapped if need
/// be. Where even the smallest is too large, the first lines are left out.
pub(crate) struct Sign<'a>(pub(crate) &'a [(String, Color)]);

/// A character that the font lacks is written as ordinary text, in a gap of this many pixels.
const GAP_FOR_TEXT: u16 = 3;
/// The rows that a line takes at the smallest size.
const LINE_ROWS: u16 = 3;

fn glyph(character: char) -> Option<Stencil> {
    let text = character.to_string();
    Stencil::can_spell(SMALL, &text).then(|| Stencil::text(SMALL, &text))
}

/// A character's width in pixels, without the pixel that follows it.
fn width_of(character: char) -> u16 {
    glyph(character).map_or(GAP_FOR_TEXT, |glyph| glyph.width())
}

fn line_width(text: &str) -> u16 {
    text.chars().map(|character| width_of(character) + 1).sum::<u16>().saturating_sub(1)
}

/// Breaks text into lines of at most `width` pixels: at spaces, colons and dots, or else anywhere.
fn wrap(text: &str, width: u16) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.replace(':', "\n:").replace(' ', "\n ").replace('.', ".\n").lines() {
        let pieces = if line_width(word.trim()) <= width {
            vec![word.to_owned()]
        } else {
            word.chars().map(String::from).collect()
        };
        for piece in pieces {
            match lines.last_mut() {
                Some(last) if line_width(&format!("{last}{piece}")) <= width => *last += &piece,
                _ => lines.push(piece.trim_start().to_owned()),
            }
        }
    }
    lines
}

/// Whether wrapping has had to break a word.
fn breaks_a_word(text: &str, width: u16) -> bool {
    text.split([' ', ':', '.']).any(|word| line_width(word) > width)
}

/// The lines wrapped for letters of one size, if they fit.
fn arrange(lines: &[(String, Color)], room: Size, scale: u16) -> Option<Vec<(String, Color)>> {
    let width = room.width / scale;
    if scale > 1 && lines.iter().any(|(text, _)| breaks_a_word(text, width)) {
        return None;
    }
    let wrapped = |(text, colour): &(String, Color)| {
        let colour = *colour;
        wrap(text, width).into_iter().map(move |line| (line, colour))
    };
    let lines: Vec<_> = lines.iter().flat_map(wrapped).collect();
    (lines.len() <= usize::from(room.height / (LINE_ROWS * scale))).then_some(lines)
}

impl Widget for Sign<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let largest = |first: usize| {
            let at_scale = |scale| Some((arrange(&self.0[first..], area.as_size(), scale)?, scale));
            (1..=6).rev().find_map(at_scale)
        };
        let Some((lines, scale)) = (0..self.0.len()).find_map(largest) else { return };
        let rows =
            Layout::vertical(vec![Length(LINE_ROWS * scale); lines.len()]).flex(Flex::SpaceEvenly);
        for ((text, colour), &row) in lines.iter().zip(rows.split(area).iter()) {
            let mut x = middle(row, line_width(text) * scale, row.height).x;
            for character in text.chars() {
                let place = Rect { x, width: width_of(character) * scale, ..row }.intersection(row);
                match glyph(character) {
                    Some(glyph) => glyph.paint(scale, |_, _| Some(*colour)).render(place, buffer),
                    None => {
                        let style = Style::new().fg(*colour).bold();
                        let text = Span::styled(character.to_string(), style).into_centered_line();
                        text.render(middle(place, place.width, 1), buffer);
                    }
                }
                x += place.width + scale;
            }
        }
    }
}
