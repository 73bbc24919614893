//! The app's frames, as runs of changed cells for the page to draw.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use anstyle::{Ansi256Color, RgbColor};
use anstyle_lossy::palette::WIN10_CONSOLE;
use ratatui::{
    buffer::{Buffer, Cell},
    layout::Size,
    style::{Color, Modifier},
};
use unicode_width::UnicodeWidthStr;

use super::protocol::{Controls, Field, Frame, Piece, Style, Update};
use crate::{
    runtime::{BASIC_COLOURS, Display},
    serve::app::Pipe,
    tui::{Focus, Model, view},
};

/// Unchanged cells between two changes are sent again if they are no more than this many, because
/// that is shorter than starting another run.
const SHORT_GAP: usize = 2;

pub(super) struct PageDisplay {
    output: Pipe,
    /// The frame that the page has, or `None` if it is to be sent whole.
    sent: Option<Buffer>,
    size: Size,
    /// The number that the page knows each style by.
    styles: HashMap<(Color, Color, Modifier), usize>,
    controls: Option<Controls>,
}

impl PageDisplay {
    pub(super) fn new(output: Pipe) -> Self {
        Self { output, sent: None, size: Size::ZERO, styles: HashMap::new(), controls: None }
    }

    fn send(&mut self, update: &Update<'_>) -> io::Result<usize> {
        let bytes = update.encode();
        self.output.write_all(&bytes)?;
        Ok(bytes.len())
    }

    /// Adds the cells that differ from those that the page has.
    fn add_changes(&mut self, cells: &[Cell], frame: &mut Frame) {
        let sent = self.sent.take().unwrap_or_default().content;
        let has_changed = |index: usize| sent.get(index) != cells.get(index);
        let mut index = 0;
        while let Some(start) = (index..cells.len()).find(|&index| has_changed(index)) {
            let mut run = vec![Piece::Number(start)];
            let mut style = None;
            index = start;
            while (index..cells.len()).take(SHORT_GAP + 1).any(has_changed) {
                let cell = &cells[index];
                let number = self.style_number(cell, frame);
                if style.replace(number) != Some(number) {
                    run.push(Piece::Number(number));
                }
                index += add_symbol(&mut run, cell.symbol());
            }
            frame.runs.push(run);
        }
    }

    fn style_number(&mut self, cell: &Cell, frame: &mut Frame) -> usize {
        let next = self.styles.len();
        *self.styles.entry((cell.fg, cell.bg, cell.modifier)).or_insert_with(|| {
            frame.styles.push(style(cell));
            next
        })
    }
}

impl Display for PageDisplay {
    fn resize(&mut self, size: Size) -> io::Result<Size> {
        self.size = size;
        self.sent = None;
        Ok(size)
    }

    fn draw(&mut self, model: &Model) -> io::Result<usize> {
        let mut buffer = Buffer::empty(self.size.into());
        let focus = view::render(model, &mut buffer);
        blank_covered_cells(&mut buffer.content);

        let size = self.sent.is_none().then_some([self.size.width, self.size.height]);
        let mut frame = Frame { size, ..Frame::default() };
        self.add_changes(&buffer.content, &mut frame);
        self.sent = Some(buffer);
        let controls = Some(controls(model, focus));
        if controls != self.controls {
            self.controls.clone_from(&controls);
            frame.controls = controls;
        }

        if frame.runs.is_empty() && frame.controls.is_none() {
            return Ok(0);
        }
        self.send(&Update::Frame(&frame))
    }

    fn copy(&mut self, text: &str) -> io::Result<()> {
        self.send(&Update::Copy(text)).map(drop)
    }
}

/// Empties the cells that a wide character covers. They then never start a run, and count as
/// changed once they are uncovered.
fn blank_covered_cells(cells: &mut [Cell]) {
    let mut covered = 0;
    for cell in cells {
        if covered > 0 {
            covered -= 1;
            cell.reset();
            cell.set_symbol("");
        } else {
            covered = width(cell.symbol()) - 1;
        }
    }
}

/// The cells that a symbol takes.
fn width(symbol: &str) -> usize {
    if symbol.len() == 1 { 1 } else { symbol.width().max(1) }
}

/// Adds a symbol to a run, and returns how many cells it takes.
fn add_symbol(run: &mut Vec<Piece>, symbol: &str) -> usize {
    let cells = width(symbol);
    if cells > 1 || symbol.chars().count() != 1 {
        run.push(Piece::Cluster(symbol.to_owned(), cells));
    } else if let Some(Piece::Text(text)) = run.last_mut() {
        text.push_str(symbol);
    } else {
        run.push(Piece::Text(symbol.to_owned()));
    }
    cells
}

fn style(cell: &Cell) -> Style {
    let mut ink = css(cell.fg).unwrap_or_else(|| "#ddd".to_owned());
    let mut paper = css(cell.bg).unwrap_or_else(|| "#111".to_owned());
    if cell.modifier.contains(Modifier::REVERSED) {
        std::mem::swap(&mut ink, &mut paper);
    }
    Style(
        ink,
        paper,
        cell.modifier.contains(Modifier::BOLD),
        cell.modifier.contains(Modifier::UNDERLINED),
    )
}

/// Returns `None` for a terminal's default colour.
fn css(colour: Color) -> Option<String> {
    let indexed = |index| anstyle_lossy::xterm_to_rgb(Ansi256Color(index), WIN10_CONSOLE);
    let RgbColor(red, green, blue) = match colour {
        Color::Rgb(red, green, blue) => RgbColor(red, green, blue),
        Color::Indexed(index) => indexed(index),
        named => indexed(BASIC_COLOURS.iter().position(|&basic| basic == named)? as u8),
    };
    Some(format!("#{red:02x}{green:02x}{blue:02x}"))
}

/// What the page offers beside the picture.
fn controls(model: &Model, focus: Option<Focus>) -> Controls {
    let legend = view::legend(model);
    let colours = view::theme(model).colours;
    let field = focus.map(|Focus { area, text, .. }| Field {
        place: [area.x, area.y, area.width, area.height],
        text,
    });
    Controls {
        moment: model.moment.number,
        screen: model.screen_number(),
        colours: [colours.background, colours.text, colours.accent].map(css),
        buttons: legend.buttons().cloned().collect(),
        resting_label: legend.resting_label,
        field,
    }
}
