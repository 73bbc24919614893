//! What every guest has, however they connect: the join code, the limits, and an app.
//!
//! A way of connecting calls [`Guest::arrive`], has any code checked, and then gives
//! [`Guest::attend`] a [`Program`], the client's input and a [`Link`] for its output.

use std::{
    net::IpAddr,
    sync::{Arc, OnceLock, mpsc},
    thread,
    time::Duration,
};

use tokio::{
    sync::{
        mpsc::{Receiver, UnboundedReceiver, channel, unbounded_channel},
        oneshot,
    },
    time::{Instant, sleep, sleep_until, timeout},
};

use super::{
    app::{App, Out, Pipe, Program},
    client::{GuestClient, ProbeAnswer},
    input::{Decoder, Event},
    limits::Slot,
    server::Server,
};
use crate::{
    runtime::{GUEST_THREAD, HUNG_UP, Wake},
    service::{
        Client, Connection, Service,
        room::{Guesser, Request},
    },
    tui::in_capitals,
};

/// A client that takes longer than this to answer loses its seat to another from its device.
const PROBE_PATIENCE: Duration = Duration::from_secs(3);
/// An app that gets this many writes ahead of its client waits, on its own thread.
const WRITES_AHEAD: usize = 2;

/// The way out to a guest's client.
pub(super) trait Link {
    /// Each of these returns false if the client has gone.
    async fn write_text(&self, bytes: Vec<u8>) -> bool;
    /// For what is kept apart from the game's own text, as on standard error.
    async fn write_message(&self, bytes: Vec<u8>) -> bool;
    /// Asks for a sign of life, and waits for it.
    async fn answers(&self) -> bool;
}

/// One connection, from its first byte. Dropping it frees its turns and its place.
pub(super) struct Guest {
    server: Arc<Server>,
    address: String,
    slot: Slot,
    client: Arc<GuestClient>,
    connection: Connection,
    /// The app's end of its channel, until the app starts.
    wakes: Option<mpsc::Receiver<Wake>>,
    probes: UnboundedReceiver<ProbeAnswer>,
    /// When the guest must have a name.
    pub(super) sign_in_by: Instant,
}

/// Checks one guest's tries at the join code.
pub(super) struct CodeCheck {
    code: String,
    address: String,
    connection: Connection,
}

impl CodeCheck {
    /// Waits for this guest's turn. Case, accents and spaces do not matter.
    pub(super) async fn is_right(&self, given: &str) -> bool {
        let guesser = Guesser::Code { address: self.address.clone() };
        let (sender, turn) = oneshot::channel();
        let on_turn = move |outcome| drop(sender.send(outcome));
        self.connection.request_then(Request::TurnToGuess(guesser), on_turn);
        if !matches!(turn.await, Ok(Ok(()))) {
            return false;
        }
        let simplified = |text: &str| in_capitals(text).split_whitespace().collect::<String>();
        let is_right = simplified(given) == simplified(&self.code);
        self.connection.report_guess(is_right);
        if !is_right {
            self.connection.room.log(format!("wrong code from {}", self.address));
        }
        is_right
    }
}

impl Guest {
    /// `None` if the connection is one too many.
    pub(super) fn arrive(server: &Arc<Server>, address: IpAddr) -> Option<Self> {
        let address = address.to_canonical();
        let slot = match server.occupancy.admit(address, &server.limits) {
            Ok(slot) => slot,
            Err(reason) => {
                server.room.log(format!("refused {address}: {reason}"));
                return None;
            }
        };
        let (wake_sender, wakes) = mpsc::channel();
        let (probe_sender, probes) = unbounded_channel();
        let client = Arc::new(GuestClient {
            wakes: wake_sender,
            probes: probe_sender,
            farewell: OnceLock::new(),
        });
        Some(Self {
            server: Arc::clone(server),
            address: address.to_string(),
            slot,
            connection: server.room.connect(client.clone()),
            client,
            wakes: Some(wakes),
            probes,
            sign_in_by: Instant::now() + server.limits.sign_in,
        })
    }

    pub(super) fn address(&self) -> &str {
        &self.address
    }

    pub(super) fn connection(&self) -> Connection {
        self.connection.clone()
    }

    /// `None` if the server asks for no code.
    pub(super) fn code_check(&self) -> Option<CodeCheck> {
        Some(CodeCheck {
            code: self.server.code.clone()?,
            address: self.address.clone(),
            connection: self.connection.clone(),
        })
    }

    /// Runs the guest's app to its end, and returns its exit status. With `None` the client has
    /// gone or stopped answering.
    pub(super) async fn attend(
        &mut self,
        program: impl Program,
        input: &mut UnboundedReceiver<Event>,
        link: &impl Link,
    ) -> Option<u8> {
        let has_terminal = program.has_terminal();
        let mut output = self.start_app(program)?;
        let Self { server, client, connection, probes, .. } = self;
        let status = tokio::select! {
            biased;
            () = pass_input(server, client, has_terminal, input) => None,
            status = pass_output(server, &mut output, link) => status,
            () = answer_probes(probes, link) => None,
            () = stops_answering(server, link) => None,
            () = require_name(server, client, connection, self.sign_in_by) => None,
        };
        self.connection.disconnect();
        status
    }

    fn start_app(&mut self, program: impl Program) -> Option<Receiver<Out>> {
        let most = self.server.limits.guests;
        let is_full = self.slot.become_guest() > most;
        let refusal = is_full.then(|| format!("The server is full: it takes {most} people."));
        let origin = program.origin(self.address.clone());
        let (out, output) = channel(WRITES_AHEAD);
        let app = App {
            service: Service::for_guest(self.connection.clone(), origin),
            client: Arc::clone(&self.client),
            wakes: self.wakes.take()?,
            output: Pipe::new(out, program.has_terminal()),
            crowd: self.server.crowd.clone(),
        };
        let thread = thread::Builder::new().name(GUEST_THREAD.to_owned());
        if thread.spawn(move || app.run(program, refusal)).is_err() {
            self.server.room.warn_host("cannot start a thread for a guest".to_owned());
            return None;
        }
        Some(output)
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.client.send(Wake::quit(HUNG_UP));
        self.connection.disconnect();
    }
}

/// Returns when the client closes its end.
async fn pass_input(
    server: &Server,
    client: &GuestClient,
    has_terminal: bool,
    input: &mut UnboundedReceiver<Event>,
) {
    let limits = server.limits;
    let mut decoder = Decoder::new(client, has_terminal, limits.line_bytes);
    loop {
        let rest_of_key = decoder.patience();
        match timeout(rest_of_key.unwrap_or(limits.idle), input.recv()).await {
            Ok(Some(Event::Bytes(bytes))) => decoder.feed(&bytes),
            Ok(Some(Event::Msg(msg))) => client.send(Wake::Msg(msg)),
            Ok(Some(Event::Resize(size))) => client.send(Wake::Resized(size)),
            Ok(Some(Event::EndOfInput)) => decoder.end(),
            Ok(Some(Event::Flood)) => client.dismiss(&format!(
                "That is too much input: the limit is {} bytes a second.",
                limits.input_a_second
            )),
            Ok(Some(Event::Closed) | None) => return,
            Err(_) if rest_of_key.is_some() => decoder.flush(),
            Err(_) => client.dismiss(&format!(
                "Nothing has been typed for {} minutes. Your games are kept.",
                limits.idle.as_secs() / 60
            )),
        }
    }
}

/// Returns the app's exit status, or `None` if the client stops taking output.
async fn pass_output(server: &Server, output: &mut Receiver<Out>, link: &impl Link) -> Option<u8> {
    let stall = server.limits.stall;
    loop {
        let written = match output.recv().await {
            Some(Out::Text(bytes)) => timeout(stall, link.write_text(bytes)).await,
            Some(Out::Message(bytes)) => timeout(stall, link.write_message(bytes)).await,
            Some(Out::Exit(status)) => return Some(status),
            None => return Some(1),
        };
        if written != Ok(true) {
            server.room.log("dropped a connection that had stopped reading".to_owned());
            return None;
        }
    }
}

async fn answer_probes(probes: &mut UnboundedReceiver<ProbeAnswer>, link: &impl Link) {
    while let Some(answer) = probes.recv().await {
        answer(timeout(PROBE_PATIENCE, link.answers()).await == Ok(true));
    }
}

/// Returns once the client has left a heartbeat unanswered for too long.
async fn stops_answering(server: &Server, link: &impl Link) {
    loop {
        sleep(server.limits.heartbeat).await;
        if timeout(server.limits.stall, link.answers()).await != Ok(true) {
            return server.room.log("dropped a connection that had stopped answering".to_owned());
        }
    }
}

/// Dismisses a guest who has no name by the deadline. It never returns, since the app ends the
/// visit once it has restored the terminal.
async fn require_name(server: &Server, client: &GuestClient, connection: &Connection, by: Instant) {
    sleep_until(by).await;
    // A guest who waits for the host's approval has done their part.
    while connection.view().awaits_approval {
        sleep(server.limits.sign_in).await;
    }
    if connection.view().me.is_none() {
        let seconds = server.limits.sign_in.as_secs();
        client.dismiss(&format!("Nobody signed in within {seconds} seconds."));
    }
    std::future::pending().await
}
