//! Signals outside the full-screen app, which has its own handling.

/// Ends the process with status 128 + n on signal n, leaving the terminal as it was found: a
/// password prompt may have turned its echo off. Games need no more, being saved at every step.
#[cfg(unix)]
pub(super) fn exit_on_signal() {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::{
        consts::{SIGINT, SIGQUIT, SIGTERM, SIGXFSZ},
        iterator::Signals,
    };

    let caught =
        [SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].into_iter().chain(crate::runtime::hang_up_signal());
    let Ok(mut signals) = Signals::new(caught) else {
        return;
    };
    let found = tcgetattr(std::io::stdin()).ok();
    let _default_handling_otherwise = std::thread::Builder::new().spawn(move || {
        // Once SIGXFSZ is caught, a file size limit is an ordinary write error.
        let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) else { return };
        if let Some(found) = found.filter(|_| super::console::is_asking_for_password()) {
            let _may_have_closed = tcsetattr(std::io::stdin(), OptionalActions::Now, &found);
        }
        signal_hook::low_level::exit(128 + signal);
    });
}

#[cfg(not(unix))]
pub(super) fn exit_on_signal() {}
