//! A server with no screen: a line out for each event, and the host's commands in.

use std::{
    io::{self, BufRead, Write},
    panic, process,
    sync::mpsc::Receiver,
    thread,
};

use super::{orders, running::RunningServer};
use crate::{
    plain::Failure,
    play::narrate,
    runtime::GUEST_THREAD,
    service::{RoomHandle, Service},
};

/// Returns the exit status, once a signal has asked the server to stop.
pub(super) fn run(server: &RunningServer, events: Receiver<String>) -> Result<u8, Failure> {
    exit_on_panic();
    let wait_for_signal = catch_signals(server)?;
    let invitation = &server.invitation;
    let mut opening = vec![
        format!("listening on {}", server.address),
        format!("host key {}", invitation.fingerprint),
    ];
    opening.extend(invitation.page().map(|page| format!("web on {page}")));
    opening.extend(invitation.code.iter().map(|code| format!("join code {code}")));
    opening.extend(invitation.ssh_lines());
    // Each stream has a thread of its own, since one that nobody serves must not stop the server.
    thread::Builder::new().spawn(move || print_all(opening.into_iter().chain(events)))?;
    if may_read_input() {
        let host = server.host_without_screen();
        let room = server.shared.room.clone();
        thread::Builder::new().spawn(move || obey_input(&host, &room))?;
    }
    Ok(wait_for_signal())
}

fn print_all(events: impl Iterator<Item = String>) -> io::Result<()> {
    for event in events {
        writeln!(io::stdout(), "{}", narrate::printable(event))?;
    }
    Ok(())
}

fn obey_input(host: &Service, room: &RoomHandle) {
    for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
        let answer = orders::obey(host, String::from_utf8_lossy(&line).trim());
        for line in answer.unwrap_or_else(|failure| vec![format!("error: {failure}")]) {
            room.log(line);
        }
    }
}

/// A server without its room or its writer is no use, and a service manager can start another.
fn exit_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        report(info);
        if thread::current().name() != Some(GUEST_THREAD) {
            process::exit(1);
        }
    }));
}

/// Catches the signals that stop a server. The closure waits for one, and gives its exit status.
#[cfg(unix)]
fn catch_signals(_: &RunningServer) -> io::Result<impl FnOnce() -> u8> {
    let signals = crate::runtime::StopSignals::catch()?;
    Ok(move || signals.wait().map_or(1, |signal| 128 + signal as u8))
}

#[cfg(not(unix))]
fn catch_signals(server: &RunningServer) -> io::Result<impl FnOnce() -> u8> {
    Ok(|| server.runtime.block_on(tokio::signal::ctrl_c()).map_or(1, |()| 130))
}

/// A background job that read its terminal would be stopped, and every guest with it.
fn may_read_input() -> bool {
    #[cfg(unix)]
    return rustix::termios::tcgetpgrp(io::stdin())
        .map_or(true, |group| group == rustix::process::getpgrp());
    #[cfg(not(unix))]
    true
}
