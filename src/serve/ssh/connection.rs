//! One SSH connection's task, which adapts the session to a [`Guest`].

use std::{io, net::IpAddr, sync::Arc, time::Duration};

use russh::{
    ChannelWriteHalf, Disconnect,
    keys::ssh_encoding::Error as EncodingError,
    server::{Config, Handle, Msg, start_stream},
};
use tokio::{
    net::TcpStream,
    sync::{mpsc::UnboundedReceiver, oneshot},
    time::{sleep, timeout, timeout_at},
};

use super::handler::{CodeGate, SshHandler, Start};
use super::session::Session;
use crate::serve::{
    guest::{Guest, Link},
    input::{self, Event},
    server::Server,
};

/// How long a client gets to read its last bytes and hang up.
const LINGER: Duration = Duration::from_secs(2);
/// The number of the stream that SSH clients write to their standard error.
const STANDARD_ERROR: u32 = 1;

struct SshLink<'a> {
    ssh: &'a Handle,
    channel: ChannelWriteHalf<Msg>,
}

impl Link for SshLink<'_> {
    async fn write_text(&self, bytes: Vec<u8>) -> bool {
        self.channel.data_bytes(bytes).await.is_ok()
    }

    async fn write_message(&self, bytes: Vec<u8>) -> bool {
        self.channel.extended_data_bytes(STANDARD_ERROR, bytes).await.is_ok()
    }

    /// Every client refuses to open a channel for a server, and a refusal is an answer.
    async fn answers(&self) -> bool {
        let reply = self.ssh.channel_open_session().await;
        matches!(reply, Ok(_) | Err(russh::Error::ChannelOpenFailure(_)))
    }
}

pub(super) async fn run(server: Arc<Server>, config: Arc<Config>, socket: TcpStream, peer: IpAddr) {
    let Some(mut guest) = Guest::arrive(&server, peer) else {
        // The client may have gone already.
        let _ = socket.try_write(b"The server has too many connections just now. Try again.\r\n");
        return;
    };
    let (socket, gate) = match prepare(socket, &guest) {
        Ok(prepared) => prepared,
        Err(error) => return server.room.log(format!("refused {}: {error}", guest.address())),
    };
    let (input_sender, mut input) = input::channel(server.limits);
    let (start_sender, start) = oneshot::channel();
    let handler = SshHandler::new(gate, input_sender, start_sender);
    let greeting = timeout_at(guest.sign_in_by, start_stream(config, socket, handler));
    let Ok(Ok((ssh, session))) = greeting.await else { return };

    // Dropping the session is the only way to be rid of a client that has stalled.
    let ending = tokio::select! {
        ending = session => ending,
        () = visit(&server, &mut guest, &ssh, start, &mut input) => Ok(()),
    };
    // russh drops such a session before the handler can say anything, so only the host is told.
    if let Err(russh::Error::SshEncoding(EncodingError::CharacterEncoding)) = ending {
        server.room.warn_host(format!(
            "a guest at {} was cut off, because their login name is not in UTF-8. They can \
             connect as guest@, and then type their name",
            guest.address()
        ));
    }
}

/// Returns the socket, and the gate if there is a code to ask for.
fn prepare(socket: TcpStream, guest: &Guest) -> io::Result<(TcpStream, Option<CodeGate>)> {
    // Without this, frames are only slower.
    let _ = socket.set_nodelay(true);
    let Some(check) = guest.code_check() else { return Ok((socket, None)) };
    let socket = socket.into_std()?;
    let gate = CodeGate { check, socket: TcpStream::from_std(socket.try_clone()?)? };
    Ok((TcpStream::from_std(socket)?, Some(gate)))
}

async fn visit(
    server: &Server,
    guest: &mut Guest,
    ssh: &Handle,
    start: oneshot::Receiver<Start>,
    input: &mut UnboundedReceiver<Event>,
) {
    let Ok(Ok(Start { channel, arrival })) = timeout_at(guest.sign_in_by, start).await else {
        let reason = format!("no sign-in within {} seconds", server.limits.sign_in.as_secs());
        let goodbye = ssh.disconnect(Disconnect::ByApplication, reason, String::new());
        // The client may have gone already.
        let _ = timeout(LINGER, goodbye).await;
        return sleep(LINGER).await;
    };
    let link = SshLink { ssh, channel };
    if let Some(status) = guest.attend(Session::new(arrival, server), input, &link).await {
        // The client may have gone, or may never hang up.
        let _ = timeout(LINGER, part(&link.channel, status, input)).await;
    }
}

/// Sends the exit status, and waits for the client to hang up.
async fn part(
    channel: &ChannelWriteHalf<Msg>,
    status: u8,
    input: &mut UnboundedReceiver<Event>,
) -> Result<(), russh::Error> {
    channel.exit_status(status.into()).await?;
    channel.eof().await?;
    channel.close().await?;
    while input.recv().await.is_some() {}
    Ok(())
}
