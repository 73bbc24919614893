//! A server with no screen: a line out for each event, and the host's commands in.

use std::{
    io::{self, BufRead, Write},
    panic, process,
    sync::mpsc::Receiver,
    thread,
};

use super::{orders, server::RunningServer};
use crate::{
    plain::Failure,
    play::narrate,
    runtime::GUEST_THREAD,
    service::{RoomHandle, Service},
};

/// Returns the exit status, once a signal has asked the server to stop.
pub(super) fn run(server: &RunningServer, events: Receiver<String>) -> Result<u8, Failure> {
    exit_on_panic();
    let signal = {
        let _in_the_runtime = server.runtime.enter();
        signal()?
    };
    let invitation = &server.invitation;
    let mut opening = vec![
        format!("listening on {}", server.address),
        format!("host key {}", invitation.fingerprint),
    ];
    opening.extend(invitation.code.iter().map(|code| format!("join code {code}")));
    opening.extend(invitation.ssh_lines());
    // Each stream has a thread of its own, since one that nobody serves must not stop the server.
    thread::Builder::new().spawn(move || print_all(opening.into_iter().chain(events)))?;
    if may_read_input() {
        let host = server.host_without_screen();
        let room = server.shared.room.clone();
        thread::Builder::new().spawn(move || obey_input(&host, &room))?;
    }
    Ok(server.runtime.block_on(signal))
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

#[cfg(unix)]
fn signal() -> io::Result<impl Future<Output = u8>> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use tokio::signal::unix::{SignalKind, signal};

    let [hup, int, quit, term] =
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM].map(|number| signal(SignalKind::from_raw(number)));
    let (mut hup, mut int, mut quit, mut term) = (hup?, int?, quit?, term?);
    // Once this is caught, a file size limit is an ordinary write error.
    drop(signal(SignalKind::from_raw(SIGXFSZ))?);
    Ok(async move {
        let number = tokio::select! {
            _ = hup.recv() => SIGHUP,
            _ = int.recv() => SIGINT,
            _ = quit.recv() => SIGQUIT,
            _ = term.recv() => SIGTERM,
        };
        128 + number as u8
    })
}

#[cfg(not(unix))]
fn signal() -> io::Result<impl Future<Output = u8>> {
    Ok(async { tokio::signal::ctrl_c().await.map_or(1, |()| 130) })
}

/// A background job that read its terminal would be stopped, and every guest with it.
fn may_read_input() -> bool {
    #[cfg(unix)]
    return rustix::termios::tcgetpgrp(io::stdin())
        .map_or(true, |group| group == rustix::process::getpgrp());
    #[cfg(not(unix))]
    true
}
