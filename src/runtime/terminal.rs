//! Taking over the terminal, and always giving it back.

use std::{
    io::{self, Write},
    panic, process,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use crossterm::{
    cursor, event, execute, queue,
    style::{Attribute, SetAttribute},
    terminal::{self, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{Frame, Terminal, layout::Size};

use super::backend::FrameBackend;

/// A terminal can claim to be 65,535 cells each way, which would take all memory to draw.
const LARGEST: Size = Size::new(500, 200);

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in full-screen mode. Dropping it restores the terminal.
pub(super) struct Display {
    terminal: Terminal<FrameBackend>,
    mouse: bool,
}

impl Display {
    pub(super) fn enter() -> io::Result<Self> {
        install_panic_hook();
        // This makes crossterm listen for resizes, before the size is first read.
        event::poll(Duration::ZERO)?;
        let mut screen = Self { terminal: Terminal::new(FrameBackend::default())?, mouse: false };
        screen.take_over()?;
        screen.measure()?;
        Ok(screen)
    }

    pub(super) fn take_over(&mut self) -> io::Result<()> {
        // After an outside stop the shell has reset the mode, though crossterm thinks it is raw.
        terminal::disable_raw_mode()?;
        let was_taken = TAKEN.swap(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        self.mouse = false;
        let mut out = io::stdout();
        if !was_taken {
            queue!(out, EnterAlternateScreen)?;
        }
        let _not_on_old_windows = queue!(out, event::EnableBracketedPaste);
        Ok(())
    }

    /// Reads the size, and has the next frame painted in full. `Terminal::clear` would ask the
    /// terminal for its cursor, and the input thread would take the answer.
    pub(super) fn measure(&mut self) -> io::Result<()> {
        let (width, height) = terminal::size()?;
        let size = Size::new(width.min(LARGEST.width), height.min(LARGEST.height));
        self.terminal.backend_mut().size = size;
        self.terminal.resize(size.into())
    }

    pub(super) const fn size(&self) -> Size {
        self.terminal.backend().size
    }

    /// Returns how many bytes the frame took, which is none if nothing has changed.
    pub(super) fn draw(
        &mut self,
        mouse: bool,
        view: impl FnOnce(&mut Frame<'_>),
    ) -> io::Result<usize> {
        self.terminal.draw(view)?;
        // The lock keeps a frame from landing after a panic on another thread has restored.
        let mut out = io::stdout().lock();
        if !TAKEN.load(Ordering::SeqCst) {
            return Ok(0);
        }
        if std::mem::replace(&mut self.mouse, mouse) != mouse {
            set_mouse(&mut out, mouse)?;
        }
        self.terminal.backend_mut().send(&mut out)
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        restore();
    }
}

/// Silent, because the terminal may be gone: printing an error to it would abort the process.
pub(super) fn restore() {
    let mut out = io::stdout().lock();
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = set_mouse(&mut out, false);
        let _ = queue!(out, event::DisableBracketedPaste);
        let reset = SetAttribute(Attribute::Reset);
        let _ = execute!(out, EndSynchronizedUpdate, reset, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// crossterm's command also asks for every movement, which would wake the app for nothing.
#[cfg(unix)]
fn set_mouse(out: &mut impl Write, on: bool) -> io::Result<()> {
    out.write_all(if on { b"\x1b[?1000h\x1b[?1006h" } else { b"\x1b[?1006l\x1b[?1000l" })
}

#[cfg(not(unix))]
fn set_mouse(out: &mut impl Write, on: bool) -> io::Result<()> {
    if on {
        execute!(out, event::EnableMouseCapture)
    } else {
        execute!(out, event::DisableMouseCapture)
    }
}

/// On a panic in any thread: restores the terminal, prints color-eyre's report, and exits.
fn install_panic_hook() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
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
            let mut screen = super::Display::enter().unwrap();
            screen.draw(true, |_| {}).unwrap();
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
