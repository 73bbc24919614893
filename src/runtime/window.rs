//! A console window that Windows opens for the game, as it does for a double click.
//!
//! Such a window closes as soon as the game ends, and would take an error away with it unread.
//! Other systems leave a terminal open, so there nothing here has any effect.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use super::{input, wake::Wake};
use crate::tui::{Key, Msg};

/// Keys count for nothing this long, since the last ones may have been meant for the game.
const TIME_TO_NOTICE: Duration = Duration::from_millis(500);

static IS_OURS: AtomicBool = AtomicBool::new(false);

/// Notes whether the window is the game's own. Call this before anything is printed: a new window
/// is blank, whereas a shell's has its prompt and the command.
pub(crate) fn note_if_ours() {
    let is_console = || io::stdin().is_terminal() && io::stderr().is_terminal();
    IS_OURS.store(cfg!(windows) && is_console() && is_blank(), Ordering::SeqCst);
}

/// Waits for Enter if the window is the game's own and has anything in it.
pub(crate) fn keep_until_read() {
    if IS_OURS.swap(false, Ordering::SeqCst) && !is_blank() {
        // If the console has gone, there is nobody to wait for.
        let _ = wait_for_enter();
    }
}

fn is_blank() -> bool {
    #[cfg(windows)]
    return crossterm::cursor::position().is_ok_and(|position| position == (0, 0));
    #[cfg(not(windows))]
    false
}

fn wait_for_enter() -> io::Result<()> {
    let (sender, wakes) = mpsc::channel();
    input::forward(sender)?;
    thread::sleep(TIME_TO_NOTICE);
    wakes.try_iter().for_each(drop);
    writeln!(io::stderr(), "\nPress Enter to close this window.")?;
    wakes.iter().find(|wake| matches!(wake, Wake::Msg(Msg::Key(Key::Enter))));
    Ok(())
}
