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

/// On and off. A Windows console's events cannot carry a paste's brackets.
const BRACKETED_PASTE: [&str; 2] =
    if cfg!(unix) { ["\x1b[?2004h", "\x1b[?2004l"] } else { ["", ""] };

static TAKEN: AtomicBool = AtomicBool::new(false);

/// While this lives the terminal is in full-screen mode. Dropping it restores the terminal.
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
        // The lock keeps a frame from landing after a panic on another thread has restored.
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

/// Returns the terminal's size.
pub(super) fn take_over() -> io::Result<Size> {
    // After an outside stop the shell has reset the mode, though crossterm thinks it is raw.
    terminal::disable_raw_mode()?;
    let was_taken = TAKEN.swap(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    let mut out = io::stdout();
    if !was_taken {
        queue!(out, EnterAlternateScreen)?;
    }
    out.write_all(BRACKETED_PASTE[0].as_bytes())?;
    terminal::size().map(Size::from)
}

/// Silent, because the terminal may be gone: printing an error to it would abort the process.
pub(super) fn restore() {
    let mut out = io::stdout().lock();
    let _ = Stdout.set_mouse(false);
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = out.write_all(BRACKETED_PASTE[1].as_bytes());
        let reset = SetAttribute(Attribute::Reset);
        let _ = execute!(out, EndSynchronizedUpdate, reset, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// On a panic in any thread but a guest's: restores the terminal, prints color-eyre's report, and exits.
fn install_panic_hook() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if std::thread::current().name() == Some(super::worker::GUEST_THREAD) {
            return;
        }
        restore();
        report(info);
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
            crate::runtime::display::Display::new(super::Stdout)
                .unwrap()
                .draw(true, |_| {})
                .unwrap();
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
        let _ends_in_an_error = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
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
