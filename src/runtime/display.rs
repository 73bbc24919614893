//! Where a driver's frames go, and the usual place for them: a terminal, local or remote.

use std::io::{self, Write};

use crossterm::{Command, clipboard::CopyToClipboard};
use ratatui::{Terminal, layout::Size};

use super::backend::FrameBackend;
use crate::tui::{Model, view::view};

/// A terminal can claim to be 65,535 cells each way, which would take all memory to draw.
const LARGEST: Size = Size::new(500, 200);

/// A terminal that is already in full-screen mode.
pub(crate) trait Output: Write {
    /// Turns mouse reports on or off. crossterm's command for this also asks for every movement,
    /// which would wake the app for nothing.
    fn set_mouse(&mut self, on: bool) -> io::Result<()> {
        self.write_all(if on { b"\x1b[?1000h\x1b[?1006h" } else { b"\x1b[?1006l\x1b[?1000l" })
    }
}

/// Whatever shows an app to its user.
pub(crate) trait Display {
    /// Makes the next frame a full repaint, and returns the size that is used.
    fn resize(&mut self, size: Size) -> io::Result<Size>;

    /// Returns how many bytes the frame took, which is none if nothing has changed.
    fn draw(&mut self, model: &Model) -> io::Result<usize>;

    /// Offers text to the user's clipboard.
    fn copy(&mut self, text: &str) -> io::Result<()>;
}

pub(crate) struct TerminalDisplay<O> {
    terminal: Terminal<FrameBackend>,
    output: O,
    /// Whether the terminal was last told to report the mouse.
    mouse: bool,
}

impl<O: Output> TerminalDisplay<O> {
    pub(crate) fn new(output: O) -> io::Result<Self> {
        Ok(Self { terminal: Terminal::new(FrameBackend::default())?, output, mouse: false })
    }

    /// Something else has used the terminal, which no longer reports the mouse.
    pub(super) const fn forget_mouse(&mut self) {
        self.mouse = false;
    }
}

impl<O: Output> Display for TerminalDisplay<O> {
    /// This avoids `Terminal::clear`, which asks the terminal for its cursor: the input thread would
    /// take the answer.
    fn resize(&mut self, size: Size) -> io::Result<Size> {
        let size = Size::new(size.width.min(LARGEST.width), size.height.min(LARGEST.height));
        self.terminal.backend_mut().size = size;
        self.terminal.resize(size.into())?;
        Ok(size)
    }

    fn draw(&mut self, model: &Model) -> io::Result<usize> {
        self.terminal.draw(|frame| view(model, frame))?;
        let mouse = model.shared.settings.mouse;
        if self.mouse != mouse {
            self.mouse = mouse;
            self.output.set_mouse(mouse)?;
        }
        self.terminal.backend_mut().send(&mut self.output)
    }

    /// A terminal takes the text by OSC 52, if it allows that.
    fn copy(&mut self, text: &str) -> io::Result<()> {
        let mut sequence = String::new();
        CopyToClipboard::to_clipboard_from(text)
            .write_ansi(&mut sequence)
            .map_err(io::Error::other)?;
        self.output.write_all(sequence.as_bytes())?;
        self.output.flush()
    }
}
