//! One connection's task: it carries bytes between the client and its app, and keeps the limits.

use std::{
    net::IpAddr,
    sync::{Arc, OnceLock, atomic::Ordering, mpsc},
    thread,
    time::Duration,
};

use russh::{
    ChannelWriteHalf,
    server::{Handle, Msg as SshMsg},
};
use tokio::{
    net::TcpStream,
    sync::mpsc::{UnboundedReceiver, channel, unbounded_channel},
    time::{Instant, sleep, sleep_until, timeout, timeout_at},
};

use super::{
    client::{GuestClient, answers},
    guest::{self, Arrival, Out},
    handler::{Event, Server, SshHandler},
    limits::Limits,
};
use crate::{
    runtime::{GUEST_THREAD, HUNG_UP, KeyReader, Wake},
    service::{Service, lock, room::Client},
    tui::message::Msg,
};

/// How long a client gets to read its last bytes and hang up.
const LINGER: Duration = Duration::from_secs(2);

/// Runs when dropped, so that a task which is cut short or panics still lets go of its place.
struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

pub(super) async fn run(server: Arc<Server>, socket: TcpStream, address: IpAddr) {
    let count = |change: isize| {
        let mut arriving = lock(&server.arriving);
        let here = arriving.remove(&address).unwrap_or(0).saturating_add_signed(change);
        arriving.extend((here > 0).then_some((address, here)));
        here
    };
    let (arriving, is_crowded) = (OnDrop(|| _ = count(-1)), count(1) > server.limits.arriving);
    if is_crowded {
        let _may_have_gone = socket
            .try_write(b"Too many connections from your address are signing in. Try again.\r\n");
        return server
            .room
            .log(format!("refused {address}: too many of its connections are signing in"));
    }
    let _only_slower_without = socket.set_nodelay(true);
    let (deadline, (sender, mut events)) =
        (Instant::now() + server.limits.sign_in, unbounded_channel());
    let handler = SshHandler::new(Arc::clone(&server), address, sender);
    let Ok(Ok((ssh, session))) = timeout_at(
        deadline,
        russh::server::start_stream(Arc::clone(&server.config), socket, handler),
    )
    .await
    else {
        return;
    };

    let attend = async {
        match timeout_at(deadline, events.recv()).await {
            Ok(Some(Event::Start(channel, arrival))) => {
                drop(arriving);
                tokio::select! {
                    () = attend(&server, &ssh, &channel, arrival, &mut events, deadline) => {}
                    () = stops_answering(&ssh, server.limits) => {}
                }
            }
            _ => {
                let reason =
                    format!("no sign-in within {} seconds", server.limits.sign_in.as_secs());
                let _may_have_gone = timeout(
                    LINGER,
                    ssh.disconnect(russh::Disconnect::ByApplication, reason, String::new()),
                )
                .await;
                sleep(LINGER).await;
            }
        }
    };
    // Dropping the session is the only way to be rid of a client that has stalled.
    tokio::select! {
        _ = session => {}
        () = attend => {}
    }
}

/// Returns once the client has left a question unanswered for too long.
async fn stops_answering(ssh: &Handle, limits: Limits) {
    loop {
        sleep(limits.heartbeat).await;
        if timeout(limits.stall, answers(ssh)).await != Ok(true) {
            return;
        }
    }
}

async fn attend(
    server: &Arc<Server>,
    ssh: &Handle,
    channel: &ChannelWriteHalf<SshMsg>,
    arrival: Arrival,
    events: &mut UnboundedReceiver<Event>,
    sign_in_by: Instant,
) {
    let (limits, (sender, wakes), (out, mut output)) =
        (server.limits, mpsc::channel(), channel_of_frames());
    let runtime = tokio::runtime::Handle::current();
    let line = Arc::new(GuestClient {
        wakes: sender.clone(),
        ssh: ssh.clone(),
        runtime,
        farewell: OnceLock::new(),
    });
    let connection = server.room.connect(line.clone());
    let is_full = server.guests.fetch_add(1, Ordering::Relaxed) >= limits.guests;
    let _leaves = OnDrop(|| {
        line.send(Wake::quit(HUNG_UP));
        server.room.disconnect(connection);
        server.guests.fetch_sub(1, Ordering::Relaxed);
    });
    let request = match &arrival.command {
        _ if is_full => Err((1, format!("The server is full: it takes {} people.", limits.guests))),
        Some(command) if command.len() > limits.line_bytes => {
            Err((2, format!("A command can have {} bytes.", limits.line_bytes)))
        }
        command => (server.parse)(command.as_deref().unwrap_or_default()),
    };
    let mut input = Input {
        line: &line,
        keys: arrival.terminal.as_ref().map(|_| KeyReader::default()),
        pending: Vec::new(),
    };
    let (service, app_line) =
        (Service::for_guest(&server.room, connection, arrival.origin.clone()), Arc::clone(&line));
    let app =
        move || guest::run(&arrival, request, service, (sender, wakes), &out, &app_line.farewell);
    if thread::Builder::new().name(GUEST_THREAD.to_owned()).spawn(app).is_err() {
        return server.room.log("warning: cannot start a thread for a guest".to_owned());
    }

    let (mut sign_in_by, mut last_input) = (Some(sign_in_by), Instant::now());
    let status = loop {
        let patience = input.keys.as_ref().and_then(KeyReader::patience);
        tokio::select! {
            biased;
            event = events.recv() => {
                last_input = Instant::now();
                match event {
                    Some(Event::Input(bytes)) => input.feed(&bytes, limits.line_bytes),
                    Some(Event::Resize(size)) => line.send(Wake::Resized(size)),
                    Some(Event::EndOfInput) => input.end(),
                    Some(Event::Flood) => line.close(&format!(
                        "That is too much input: the limit is {} bytes a second.",
                        limits.input_a_second
                    )),
                    Some(Event::Start(..) | Event::Closed) | None => return,
                }
            }
            out = output.recv() => {
                let write = async {
                    match out {
                        Some(Out::Text(bytes)) => channel.data_bytes(bytes).await.map(|()| None),
                        Some(Out::Message(bytes)) => {
                            channel.extended_data_bytes(1, bytes).await.map(|()| None)
                        }
                        Some(Out::Exit(status)) => Ok(Some(status)),
                        None => Ok(Some(1)),
                    }
                };
                match timeout(limits.stall, write).await {
                    Ok(Ok(None)) => {}
                    Ok(Ok(Some(status))) => break status,
                    _ => {
                        let event = "dropped a connection that had stopped reading";
                        return server.room.log(event.to_owned());
                    }
                }
            }
            () = sleep_until(last_input + patience.unwrap_or_default()), if patience.is_some() => {
                input.flush();
            }
            () = sleep_until(sign_in_by.unwrap_or(last_input)), if sign_in_by.is_some() => {
                sign_in_by = None;
                if !server.room.has_joined(connection) {
                    let seconds = limits.sign_in.as_secs();
                    line.close(&format!("Nobody signed in within {seconds} seconds."));
                }
            }
            () = sleep_until(last_input + limits.idle) => {
                last_input = Instant::now();
                let minutes = limits.idle.as_secs() / 60;
                line.close(&format!(
                    "Nothing has been typed for {minutes} minutes. Your games are kept."
                ));
            }
        }
    };
    server.room.disconnect(connection);
    let part = async {
        let _may_have_gone =
            (channel.exit_status(status.into()).await, channel.eof().await, channel.close().await);
        while events.recv().await.is_some() {}
    };
    let _may_never_hang_up = timeout(LINGER, part).await;
}

/// An app that gets ahead of its client waits, on its own thread.
fn channel_of_frames() -> (tokio::sync::mpsc::Sender<Out>, tokio::sync::mpsc::Receiver<Out>) {
    channel(2)
}

/// A terminal's bytes go to the app as keys. Without one they go as whole lines.
struct Input<'a> {
    line: &'a GuestClient,
    keys: Option<KeyReader>,
    pending: Vec<u8>,
}

impl Input<'_> {
    fn feed(&mut self, bytes: &[u8], longest: usize) {
        if let Some(keys) = &mut self.keys {
            return keys.feed(bytes, |msg| self.line.send(Wake::Msg(msg)));
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.pending.extend(piece);
            if self.pending.len() > longest {
                self.pending.clear();
                return self.line.close(&format!("A line can have {longest} bytes."));
            } else if piece.ends_with(b"\n") {
                self.flush();
            }
        }
    }

    fn flush(&mut self) {
        match &mut self.keys {
            Some(keys) => keys.flush(|msg| self.line.send(Wake::Msg(msg))),
            None if self.pending.is_empty() => {}
            None => {
                let text = String::from_utf8_lossy(&std::mem::take(&mut self.pending))
                    .trim_end_matches(['\r', '\n'])
                    .to_owned();
                self.line.send(Wake::Msg(Msg::Paste(text + "\n")));
            }
        }
    }

    fn end(&mut self) {
        self.flush();
        self.line.send(Wake::EndOfInput);
    }
}
