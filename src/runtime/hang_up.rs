//! Respecting `nohup`.

use std::{ffi::c_int, fs, io::IsTerminal};

use signal_hook::consts::SIGHUP;

/// SIGHUP, unless the process was started with it ignored. A handler would undo that, and the
/// process would end at logout after all.
pub(crate) fn hang_up_signal() -> Option<c_int> {
    // Asking for a signal's action takes unsafe code, but Linux also lists it in a file. Elsewhere
    // the sign is that nohup never leaves standard output on a terminal.
    let is_ignored = ignored_signals()
        .map_or_else(|| !std::io::stdout().is_terminal(), |mask| mask & (1 << (SIGHUP - 1)) != 0);
    (!is_ignored).then_some(SIGHUP)
}

/// A bit for each signal, counted from 1.
fn ignored_signals() -> Option<u128> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
