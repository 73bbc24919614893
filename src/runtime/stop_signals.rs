//! The signals that stop a command or a headless server.

use std::{
    ffi::c_int,
    fs,
    io::{self, IsTerminal},
};

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ},
    iterator::Signals,
};

pub(crate) struct StopSignals(Signals);

impl StopSignals {
    pub(crate) fn catch() -> io::Result<Self> {
        let caught = [SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].into_iter().chain(hang_up_signal());
        Signals::new(caught).map(Self)
    }

    /// Waits for a signal to stop, and returns its number.
    pub(crate) fn wait(mut self) -> Option<c_int> {
        // Once SIGXFSZ is caught, a file size limit is an ordinary write error.
        self.0.forever().find(|&signal| signal != SIGXFSZ)
    }
}

/// SIGHUP, unless the process was started with it ignored. A handler would undo that, and the
/// process would end at logout after all.
fn hang_up_signal() -> Option<c_int> {
    // Asking for a signal's action takes unsafe code, but Linux also lists it in a file. Elsewhere
    // the sign is that nohup never leaves standard output on a terminal.
    let is_ignored = ignored_signals()
        .map_or_else(|| !io::stdout().is_terminal(), |mask| mask & (1 << (SIGHUP - 1)) != 0);
    (!is_ignored).then_some(SIGHUP)
}

/// A bit for each signal, counted from 1.
fn ignored_signals() -> Option<u128> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
