//! Signals outside the full-screen app, which has its own handling.

/// Ends the process with status 128 + n on signal n, leaving the terminal as it was found: a
/// password prompt may have turned its echo off. A game needs no clean-up, because it is saved at
/// every step.
#[cfg(unix)]
pub(super) fn exit_on_signal() {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

    use crate::runtime::StopSignals;

    let original_mode = tcgetattr(std::io::stdin()).ok();
    let (ready_tx, ready_rx) = std::sync::mpsc::channel();
    // The thread catches the signals itself, so that if it cannot start, they are left to their
    // default handling.
    let _ = std::thread::Builder::new().spawn(move || {
        let Ok(signals) = StopSignals::catch() else { return };
        // The caller is waiting for this message, so sending it cannot fail.
        let _ = ready_tx.send(());
        let Some(signal) = signals.wait() else { return };
        if let Some(mode) = original_mode
            && super::console::is_asking_for_password()
        {
            // The terminal may have closed already.
            let _ = tcsetattr(std::io::stdin(), OptionalActions::Now, &mode);
        }
        signal_hook::low_level::exit(128 + signal);
    });
    // Wait until the signals are caught. If they cannot be, the sender is dropped, which also ends
    // the wait.
    let _ = ready_rx.recv();
}

#[cfg(not(unix))]
pub(super) fn exit_on_signal() {}
