//! A server with no screen: a line out for each event, and the host's commands in.

use std::{
    io::{self, BufRead, Write},
    sync::{Arc, mpsc::Receiver},
    thread,
};

use super::listener::RunningServer;
use crate::{
    plain::Failure,
    play::{PlayerName, narrate, tournament::Tournament},
    service::Service,
};

const COMMANDS: &str =
    "the commands are: tournament GAME [tactics] MINUTES, end, remove NAME, allow NAME, reset NAME";

/// Returns the exit status, once a signal has asked the server to stop.
pub(super) fn run(
    server: &RunningServer,
    events: Receiver<String>,
    service: Service,
) -> Result<u8, Failure> {
    let signal = {
        let _in_the_runtime = server.runtime.enter();
        signal()?
    };
    let invitation = &server.invitation;
    let mut opening = vec![
        format!("listening on {}", server.address),
        format!("host key {}", invitation.fingerprint),
    ];
    opening.extend(
        invitation
            .code
            .iter()
            .map(|code| format!("join code {code}"))
            .chain(invitation.ssh_lines()),
    );
    // On threads of their own, since a stream that nobody serves must not stop the server.
    thread::Builder::new().spawn(move || {
        opening
            .into_iter()
            .chain(events)
            .try_for_each(|event| writeln!(io::stdout(), "{}", narrate::printable(event)))
    })?;
    let room = Arc::clone(&server.shared.room);
    thread::Builder::new().spawn(move || {
        let lines = may_read_input().then(|| io::stdin().lock().lines());
        for line in lines.into_iter().flatten().map_while(Result::ok) {
            obey(&service, &line).unwrap_or_else(|failure| room.log(format!("error: {failure}")));
        }
    })?;
    Ok(server.runtime.block_on(signal))
}

fn obey(service: &Service, line: &str) -> Result<(), Failure> {
    let (command, rest) = narrate::first_word(line);
    let name = || rest.parse::<PlayerName>().map_err(Failure::usage);
    match command {
        "" => {}
        "tournament" => {
            let (variant, minutes) =
                service.settings().0.named_variant(rest).map_err(Failure::usage)?;
            let length = Tournament::parse_length(minutes).map_err(Failure::usage)?;
            service.start_tournament(variant, length)?;
        }
        "end" => service.end_tournament()?,
        "remove" => service.remove_guest(&name()?)?,
        "allow" => service.let_back(&name()?)?,
        "reset" => service.reset_password(&name()?)?,
        _ => return Err(Failure::usage(COMMANDS)),
    }
    Ok(())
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
