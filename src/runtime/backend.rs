//! A ratatui backend that gathers each frame in memory and sends it in one synchronized write, so
//! that it cannot tear.
//!
//! Unlike `CrosstermBackend` it writes nothing for a frame that changes nothing, names the 16
//! basic colours by the codes that 16-colour terminals know, and sends no colour unless one
//! changes, so that `NO_COLOR` leaves bold and reverse alone.

use std::io::{self, Write};

use crossterm::{
    cursor::{Hide, MoveRight, MoveTo, Show},
    queue,
    style::Print,
    terminal::{self, BeginSynchronizedUpdate, Clear, EndSynchronizedUpdate},
};
use ratatui::{
    backend::{Backend, ClearType, WindowSize},
    buffer::Cell,
    layout::{Position, Size},
    style::{Color, Modifier},
};
use unicode_width::UnicodeWidthStr;

/// Every attribute that ratatui has, with its SGR code.
const ATTRIBUTES: [(Modifier, u8); 9] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::SLOW_BLINK, 5),
    (Modifier::RAPID_BLINK, 6),
    (Modifier::REVERSED, 7),
    (Modifier::HIDDEN, 8),
    (Modifier::CROSSED_OUT, 9),
];

/// The first SGR code for a text colour.
const FOREGROUND: usize = 30;
/// The first SGR code for a background colour.
const BACKGROUND: usize = 40;

#[rustfmt::skip]
pub(crate) const BASIC: [Color; 16] = {
    use Color::*;
    [
        Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray,
        DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White,
    ]
};

#[derive(Debug, Default)]
pub(super) struct FrameBackend {
    pub(super) size: Size,
    frame: Vec<u8>,
    /// Where the cursor should be shown, if anywhere.
    cursor: Option<Position>,
    /// The value of `cursor` that was last sent to the terminal.
    cursor_sent: Option<Position>,
}

/// The colours and attributes in force.
#[derive(Clone, Copy, Default, PartialEq)]
struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl FrameBackend {
    pub(super) fn send(&mut self, out: &mut impl Write) -> io::Result<usize> {
        let mut bytes = Vec::new();
        if !self.frame.is_empty() || self.cursor != self.cursor_sent {
            queue!(bytes, BeginSynchronizedUpdate, Hide)?;
            bytes.append(&mut self.frame);
            if let Some(Position { x, y }) = self.cursor {
                queue!(bytes, MoveTo(x, y), Show)?;
            }
            queue!(bytes, EndSynchronizedUpdate)?;
            self.cursor_sent = self.cursor;
        }
        out.write_all(&bytes)?;
        out.flush()?;
        Ok(bytes.len())
    }

    fn change_pen(&mut self, mut from: Pen, to: Pen) -> io::Result<()> {
        if from == to {
            return Ok(());
        }
        self.frame.extend(b"\x1b[");
        let loses_attribute = !to.modifier.contains(from.modifier);
        // The Linux console makes a colour bright by turning bold on, which only a reset undoes.
        let is_bright = |pen: Pen| BASIC[8..].contains(&pen.fg);
        let loses_brightness = is_bright(from) && !is_bright(to);
        if loses_attribute || loses_brightness || to == Pen::default() {
            self.frame.extend(b"0;");
            from = Pen::default();
        }
        for (attribute, code) in ATTRIBUTES {
            if (to.modifier - from.modifier).contains(attribute) {
                write!(self.frame, "{code};")?;
            }
        }
        if from.fg != to.fg {
            self.write_colour(to.fg, FOREGROUND)?;
        }
        if from.bg != to.bg {
            self.write_colour(to.bg, BACKGROUND)?;
        }
        self.frame.pop_if(|last| *last == b';');
        self.frame.push(b'm');
        Ok(())
    }

    /// Writes the SGR parameters that select a colour. `base` is [`FOREGROUND`] or [`BACKGROUND`].
    fn write_colour(&mut self, colour: Color, base: usize) -> io::Result<()> {
        match colour {
            Color::Rgb(r, g, b) => write!(self.frame, "{};2;{r};{g};{b};", base + 8),
            Color::Indexed(index) => write!(self.frame, "{};5;{index};", base + 8),
            _ => {
                let offset = match BASIC.iter().position(|&basic| basic == colour) {
                    Some(normal @ 0..8) => normal,
                    Some(bright) => 60 + bright - 8,
                    // This selects the terminal's default colour.
                    None => 9,
                };
                write!(self.frame, "{};", base + offset)
            }
        }
    }
}

impl Backend for FrameBackend {
    type Error = io::Error;

    fn draw<'a, I>(&mut self, changes: I) -> io::Result<()>
    where
        I: Iterator<Item = (u16, u16, &'a Cell)>,
    {
        let mut pen = Pen::default();
        let mut next_position = None;
        let mut already_blanked = None;
        for (x, y, cell) in changes {
            if already_blanked.take() == Some((x, y)) {
                continue;
            }
            match next_position {
                Some((column, row)) if row == y && column == x => {}
                Some((column, row)) if row == y && column < x => {
                    queue!(self.frame, MoveRight(x - column))?
                }
                _ => queue!(self.frame, MoveTo(x, y))?,
            }
            let symbol = cell.symbol();
            // A plain space shows only its background, so the rest of the pen can stay as it is.
            let is_blank = symbol == " " && (cell.modifier - Modifier::BOLD).is_empty();
            let wanted = if is_blank && (pen.modifier - Modifier::BOLD).is_empty() {
                Pen { bg: cell.bg, ..pen }
            } else {
                Pen { fg: cell.fg, bg: cell.bg, modifier: cell.modifier }
            };
            self.change_pen(pen, wanted)?;
            // Terminals give an emoji with U+FE0F either one cell or two. ratatui blanks the second
            // cell afterwards, which erases a two-cell emoji, so here it is blanked beforehand.
            if symbol.contains('\u{fe0f}') && symbol.width() == 2 {
                queue!(self.frame, Print("  "), MoveTo(x, y))?;
                already_blanked = Some((x + 1, y));
            }
            self.frame.extend(symbol.as_bytes());
            pen = wanted;
            // Terminals disagree on the width of emoji and accents, so the cursor's position is
            // known only after Latin text, box-drawing characters and blocks.
            let is_narrow = symbol.chars().all(|c| c < '\u{300}' || ('─'..='▟').contains(&c));
            next_position = is_narrow.then_some((x + 1, y));
        }
        self.change_pen(pen, Pen::default())
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        self.cursor = None;
        Ok(())
    }

    /// The cursor shows once it has been given a position.
    fn show_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(self.cursor.unwrap_or_default())
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.cursor = Some(position.into());
        Ok(())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.frame.clear();
        queue!(self.frame, Clear(terminal::ClearType::All))
    }

    /// A full-screen viewport only ever clears everything.
    fn clear_region(&mut self, _: ClearType) -> io::Result<()> {
        self.clear()
    }

    fn size(&self) -> io::Result<Size> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }

    /// Nothing is written to the terminal until [`send`](Self::send).
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(cells: &[(&'static str, Color)]) -> String {
        let cells: Vec<Cell> = cells
            .iter()
            .map(|&(symbol, colour)| Cell::new(symbol).set_fg(colour).clone())
            .collect();
        drawn(&cells)
    }

    /// The output for a row of cells, with `^` for each escape character.
    fn drawn(cells: &[Cell]) -> String {
        let mut backend = FrameBackend::default();
        backend.draw((0..).zip(cells).map(|(x, cell)| (x, 0, cell))).unwrap();
        String::from_utf8(backend.frame).unwrap().replace('\x1b', "^")
    }

    #[test]
    fn a_bright_colour_is_left_by_a_reset() {
        assert_eq!(written(&[("a", Color::White), ("b", Color::Gray)]), "^[1;1H^[97ma^[0;37mb^[0m");
    }

    #[test]
    fn dim_and_italic_are_turned_on_and_off() {
        let cells = [
            ("a", Modifier::DIM),
            ("b", Modifier::DIM | Modifier::ITALIC),
            ("c", Modifier::ITALIC),
        ]
        .map(|(symbol, modifier)| Cell::new(symbol).set_style(modifier).clone());
        assert_eq!(drawn(&cells), "^[1;1H^[2ma^[3mb^[0;3mc^[0m");
    }

    #[test]
    fn every_modifier_has_a_code() {
        // ratatui lists its modifiers in the order of their SGR codes.
        for (code, modifier) in (1..).zip(Modifier::all().iter()) {
            let cell = Cell::new("a").set_style(modifier).clone();
            assert_eq!(drawn(&[cell]), format!("^[1;1H^[{code}ma^[0m"));
        }
    }

    #[test]
    fn nothing_is_written_over_half_an_emoji() {
        assert_eq!(
            written(&["❤️", " ", "a"].map(|symbol| (symbol, Color::Reset))),
            "^[1;1H  ^[1;1H❤️^[1;3Ha"
        );
    }
}
