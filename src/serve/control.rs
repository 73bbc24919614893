//! `namerace host`: a command for a running server, from another process on the same machine.
//!
//! The command goes as one line. The answer is an exit status on a line of its own, and then any
//! text to show.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    os::unix::net,
    sync::Arc,
    time::Duration,
};

use tokio::net::{UnixListener, UnixStream};

use super::orders;
use crate::{
    data::{Class, Error},
    plain::Failure,
    service::Service,
    store::Store,
};

const LONGEST_COMMAND: u64 = 4096;
/// How long the server waits for a command, and then for its answer to be taken.
const PATIENCE: Duration = Duration::from_secs(5);

/// Returns the server's answer.
pub(crate) fn send(store: &Store, command: &str) -> Result<String, Failure> {
    let mut stream = store.connect_to_server().map_err(|error| name_hosted_class(store, error))?;
    // A server that refuses this user hangs up first, and its answer says why.
    let _ = writeln!(stream, "{command}");
    let mut answer = String::new();
    let read = stream.read_to_string(&mut answer);
    match answer.split_once('\n') {
        Some(("0", text)) => Ok(text.to_owned()),
        Some(("2", reason)) => Err(Failure::usage(reason)),
        Some((_, reason)) => Err(Failure::refused(reason)),
        None => {
            Err(read.err().map_or(Failure::refused("the server did not answer"), Failure::from))
        }
    }
}

/// Says which class is being hosted, if the command has missed it.
fn name_hosted_class(store: &Store, error: Error) -> Failure {
    let is_hosted = |class: &Class| store.of_class(Some(class)).connect_to_server().is_ok();
    match store.classes().unwrap_or_default().into_iter().find(is_hosted) {
        Some(Class { name, .. }) => Failure::refused(format_args!(
            "{error}. The class {name} is being hosted, and needs its name after --class"
        )),
        None => error.into(),
    }
}

pub(super) async fn listen(socket: net::UnixListener, host: Service) -> io::Result<()> {
    socket.set_nonblocking(true)?;
    let listener = UnixListener::from_std(socket)?;
    let host = Arc::new(host);
    loop {
        match listener.accept().await {
            // The command's sender sees for themselves if this fails.
            Ok((stream, _)) => drop(take_command(stream, Arc::clone(&host))),
            Err(_) => tokio::time::sleep(PATIENCE).await,
        }
    }
}

/// Anyone on the machine can connect to an abstract socket, so the server checks who it is.
fn take_command(stream: UnixStream, host: Arc<Service>) -> io::Result<()> {
    let user = stream.peer_cred()?.uid();
    let mut stream = stream.into_std()?;
    if user != 0 && user != rustix::process::geteuid().as_raw() {
        return write!(stream, "1\nonly root and the user who runs the server can command it");
    }
    tokio::task::spawn_blocking(move || answer(&stream, &host));
    Ok(())
}

fn answer(mut stream: &net::UnixStream, host: &Service) -> io::Result<()> {
    stream.set_nonblocking(false)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let mut line = String::new();
    BufReader::new(stream.take(LONGEST_COMMAND)).read_line(&mut line)?;
    match orders::obey(host, line.trim()) {
        Ok(lines) => write!(stream, "0\n{}", lines.join("\n")),
        Err(Failure::Usage(reason)) => write!(stream, "2\n{reason}"),
        Err(failure) => write!(stream, "1\n{failure}"),
    }
}
