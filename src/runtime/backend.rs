//! A ratatui backend that gathers each frame in memory and sends it in one write.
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

const ATTRIBUTES: [(Modifier, u8); 3] =
    [(Modifier::BOLD, 1), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)];

#[rustfmt::skip]
const BASIC: [Color; 16] = {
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
    /// The same, as the terminal last heard it.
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
        out.write_all(&bytes).and_then(|()| out.flush()).map(|()| bytes.len())
    }

    fn change_pen(&mut self, mut from: Pen, to: Pen) -> io::Result<()> {
        if from == to {
            return Ok(());
        }
        self.frame.extend(b"\x1b[");
        // The Linux console makes a colour bright by turning bold on, and only a reset turns it off.
        let is_bright = |pen: Pen| BASIC[8..].contains(&pen.fg);
        if !to.modifier.contains(from.modifier)
            || to == Pen::default()
            || is_bright(from) && !is_bright(to)
        {
            self.frame.extend(b"0;");
            from = Pen::default();
        }
        for (attribute, code) in ATTRIBUTES {
            if (to.modifier - from.modifier).contains(attribute) {
                write!(self.frame, "{code};")?;
            }
        }
        for (old, new, base) in [(from.fg, to.fg, 30), (from.bg, to.bg, 40)] {
            match (new, BASIC.iter().position(|&basic| basic == new)) {
                _ if old == new => Ok(()),
                (Color::Rgb(r, g, b), _) => write!(self.frame, "{};2;{r};{g};{b};", base + 8),
                (Color::Indexed(index), _) => write!(self.frame, "{};5;{index};", base + 8),
                (_, Some(index)) => write!(self.frame, "{};", base + index % 8 + index / 8 * 60),
                (_, None) => write!(self.frame, "{};", base + 9),
            }?;
        }
        self.frame.pop_if(|last| *last == b';');
        self.frame.push(b'm');
        Ok(())
    }
}

impl Backend for FrameBackend {
    type Error = io::Error;

    fn draw<'a, I>(&mut self, changes: I) -> io::Result<()>
    where
        I: Iterator<Item = (u16, u16, &'a Cell)>,
    {
        let (mut pen, mut at) = (Pen::default(), None);
        let mut covered = None;
        for (x, y, cell) in changes {
            if covered.take() == Some((x, y)) {
                continue;
            }
            match at {
                Some((column, row)) if row == y && column == x => {}
                Some((column, row)) if row == y && column < x => {
                    queue!(self.frame, MoveRight(x - column))?
                }
                _ => queue!(self.frame, MoveTo(x, y))?,
            }
            let symbol = cell.symbol();
            // The ink of a plain space cannot be seen, so there is no need to change it.
            let is_blank = symbol == " " && (cell.modifier - Modifier::BOLD).is_empty();
            let wanted = if is_blank && (pen.modifier - Modifier::BOLD).is_empty() {
                Pen { bg: cell.bg, ..pen }
            } else {
                Pen { fg: cell.fg, bg: cell.bg, modifier: cell.modifier }
            };
            self.change_pen(pen, wanted)?;
            // Terminals give such an emoji one cell or two. ratatui blanks the second afterwards,
            // which erases it on the latter, so here that is done beforehand.
            if symbol.contains('\u{fe0f}') && symbol.width() == 2 {
                queue!(self.frame, Print("  "), MoveTo(x, y))?;
                covered = Some((x + 1, y));
            }
            self.frame.extend(symbol.as_bytes());
            pen = wanted;
            // Terminals disagree on the width of emoji and accents, so only these are trusted.
            let is_narrow = symbol.chars().all(|c| c < '\u{300}' || ('─'..='▟').contains(&c));
            at = is_narrow.then_some((x + 1, y));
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

    /// Nothing leaves until [`send`](Self::send).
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
        let mut backend = FrameBackend::default();
        backend.draw((0..).zip(&cells).map(|(x, cell)| (x, 0, cell))).unwrap();
        String::from_utf8(backend.frame).unwrap().replace('\x1b', "^")
    }

    #[test]
    fn a_bright_colour_is_left_by_a_reset() {
        assert_eq!(written(&[("a", Color::White), ("b", Color::Gray)]), "^[1;1H^[97ma^[0;37mb^[0m");
    }

    #[test]
    fn nothing_is_written_over_half_an_emoji() {
        assert_eq!(
            written(&["❤️", " ", "a"].map(|symbol| (symbol, Color::Reset))),
            "^[1;1H  ^[1;1H❤️^[1;3Ha"
        );
    }
}
