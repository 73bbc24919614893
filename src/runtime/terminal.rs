//! Taking over the terminal, and always giving it back.

use std::{
    io::{self, Write},
    panic, process,
    sync::atomic::{AtomicBool, Ordering},
};

use crossterm::{
    cursor, execute, queue,
    style::{Attribute, SetAttribute},
    terminal::{self, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::layout::Size;

use super::display::Output;

// Bracketed paste stops pasted text from acting as keys. A Windows console's events cannot carry
// the brackets, so there `input/burst.rs` does that job.
const BRACKETED_PASTE_ON: &str = if cfg!(unix) { "\x1b[?2004h" } else { "" };
const BRACKETED_PASTE_OFF: &str = if cfg!(unix) { "\x1b[?2004l" } else { "" };

static TAKEN: AtomicBool = AtomicBool::new(false);

/// A guard that keeps the terminal in full-screen mode. Dropping it restores the terminal.
pub(super) struct FullScreen;

impl FullScreen {
    pub(super) fn enter() -> io::Result<(Self, Size)> {
        install_panic_hook();

        Ok((Self, take_over()?))
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

/// Standard output, for as long as the terminal is taken.
pub(super) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Holding the lock stops a frame from being written after a panic on another thread has
        // restored the terminal.
        let mut out = io::stdout().lock();
        if TAKEN.load(Ordering::SeqCst) {
            out.write_all(bytes)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

impl Output for Stdout {
    #[cfg(not(unix))]
    fn set_mouse(&mut self, on: bool) -> io::Result<()> {
        if on {
            execute!(self, crossterm::event::EnableMouseCapture)
        } else {
            execute!(self, crossterm::event::DisableMouseCapture)
        }
    }
}

/// Puts the terminal in raw, full-screen mode, and returns its size.
pub(super) fn take_over() -> io::Result<Size> {
    // If another process stopped this one, the shell has since reset the terminal's mode, though
    // crossterm thinks that it is still raw.
    terminal::disable_raw_mode()?;
    let was_taken = TAKEN.swap(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    let mut out = io::stdout();
    if !was_taken {
        queue!(out, EnterAlternateScreen)?;
    }
    out.write_all(BRACKETED_PASTE_ON.as_bytes())?;
    terminal::size().map(Size::from)
}

/// Restores the terminal. Errors are ignored, because the terminal may be gone, and printing an
/// error to it would abort the process.
pub(super) fn restore() {
    let mut out = io::stdout().lock();
    let _ = Stdout.set_mouse(false);
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = out.write_all(BRACKETED_PASTE_OFF.as_bytes());
        let reset = SetAttribute(Attribute::Reset);
        let _ = execute!(out, EndSynchronizedUpdate, reset, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Makes a panic in any thread but a guest's restore the terminal, print color-eyre's report, and
/// exit.
fn install_panic_hook() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if std::thread::current().name() == Some(super::worker::GUEST_THREAD) {
            return;
        }
        restore();
        report(info);
        super::window::keep_until_read();
        process::exit(1);
    }));
}

#[cfg(all(test, unix))]
mod tests {
    use std::{env, io::Read};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    const CHILD: &str = "NAMERACE_TEST_CHILD";

    /// The test runs itself again in a pty, where it panics on a second thread.
    #[test]
    fn a_panic_restores_the_terminal() {
        if env::var_os(CHILD).is_some() {
            color_eyre::install().unwrap();
            let _full_screen = super::FullScreen::enter().unwrap();
            super::Output::set_mouse(&mut super::Stdout, true).unwrap();
            crossterm::execute!(super::Stdout, crossterm::cursor::Hide).unwrap();
            let _ = std::thread::spawn(|| panic!("on purpose")).join();
            unreachable!("the hook exits");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let before = pty.master.get_termios();
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["a_panic_restores_the_terminal", "--nocapture"]);
        command.env(CHILD, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        // Reading a pty ends in an error once the child has closed it.
        let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
        assert_eq!(child.wait().unwrap().exit_code(), 1);
        assert_eq!(pty.master.get_termios(), before);

        let mut parser = vt100::Parser::default();
        parser.process(&output);
        let screen = parser.screen();
        assert!(screen.contents().contains("on purpose"));
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}
