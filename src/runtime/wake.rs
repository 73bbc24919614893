//! Everything that can wake a driver. It sleeps on one channel of these.

use ratatui::layout::Size;

use crate::tui::Msg;

/// 128 + SIGHUP: the terminal has gone.
pub(crate) const HUNG_UP: u8 = 129;

#[derive(Debug)]
pub(crate) enum Wake {
    Msg(Msg),
    Resized(Size),
    /// The process has been continued, perhaps after something else used the terminal.
    #[cfg_attr(not(unix), expect(dead_code))]
    Continued,
    /// A guest's input has ended, though the connection has not.
    EndOfInput,
}

impl Wake {
    pub(crate) const fn quit(status: u8) -> Self {
        Self::Msg(Msg::Quit(status))
    }
}
