//! What a client may ask of SSH itself: to be let in, and one session. All else is refused.

use std::io;

use russh::{
    Channel, ChannelId, ChannelWriteHalf, MethodKind, Pty,
    keys::HashAlg,
    server::{Auth, ChannelOpenHandle, Handler, Msg, Response, Session, VerifiedPublicKey},
};
use tokio::{io::Interest, net::TcpStream, sync::oneshot};

use super::session::{Arrival, Terminal};
use crate::serve::{
    app::screen_size,
    guest::CodeCheck,
    input::{Event, InputSender},
};

const CODE_TRIES: u8 = 3;

/// A session that is ready for its app.
pub(super) struct Start {
    pub(super) channel: ChannelWriteHalf<Msg>,
    pub(super) arrival: Arrival,
}

/// What stands between a client and a server that has a join code.
pub(super) struct CodeGate {
    pub(super) check: CodeCheck,
    /// A second handle on the connection. russh reads nothing while a code waits for its turn, so
    /// it would not notice the client leaving.
    pub(super) socket: TcpStream,
}

pub(super) struct SshHandler {
    /// `None` once the code has been given, or if there is none.
    gate: Option<CodeGate>,
    wrong_codes: u8,
    input: InputSender,
    arrival: Arrival,
    has_opened: bool,
    /// These two are kept until the app starts.
    channel: Option<ChannelWriteHalf<Msg>>,
    start: Option<oneshot::Sender<Start>>,
}

type Done = Result<(), russh::Error>;

impl CodeGate {
    async fn is_right(&self, given: &str) -> Result<bool, russh::Error> {
        tokio::select! {
            biased;
            () = self.client_leaves() => Err(russh::Error::Disconnect),
            is_right = self.check.is_right(given) => Ok(is_right),
        }
    }

    async fn client_leaves(&self) {
        let is_open = |ready: tokio::io::Ready| !ready.is_read_closed();
        while self.socket.ready(Interest::READABLE).await.is_ok_and(is_open) {
            // Any bytes are for russh to read. This only waits for the next thing to happen.
            let nothing = || Err::<(), _>(io::ErrorKind::WouldBlock.into());
            let _ = self.socket.try_io(Interest::READABLE, nothing);
        }
    }
}

impl SshHandler {
    pub(super) fn new(
        gate: Option<CodeGate>,
        input: InputSender,
        start: oneshot::Sender<Start>,
    ) -> Self {
        Self {
            gate,
            wrong_codes: 0,
            input,
            arrival: Arrival::default(),
            has_opened: false,
            channel: None,
            start: Some(start),
        }
    }

    fn pass_on(&mut self, event: Event) -> Done {
        self.input.send(event);
        Ok(())
    }

    fn start(&mut self, id: ChannelId, command: Option<&[u8]>, session: &mut Session) -> Done {
        let Some(channel) = self.channel.take() else { return session.channel_failure(id) };
        let command = command.map(|command| String::from_utf8_lossy(command).into_owned());
        let arrival = Arrival { command, ..self.arrival.clone() };
        if let Some(start) = self.start.take() {
            // The time for signing in may have run out.
            let _ = start.send(Start { channel, arrival });
        }
        session.channel_success(id)
    }

    fn let_in(&mut self, user: &str) -> Auth {
        self.gate = None;
        user.clone_into(&mut self.arrival.name);
        Auth::Accept
    }
}

/// All of it is in the prompt, since a quiet client shows nothing else.
fn ask_for_code(prompt: &'static str) -> Auth {
    Auth::Partial {
        name: "".into(),
        instructions: "".into(),
        prompts: vec![(prompt.into(), true)].into(),
    }
}

impl Handler for SshHandler {
    type Error = russh::Error;

    /// Any key will do: it is noted, not checked against a list.
    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, russh::Error> {
        self.arrival.key = Some(key.public_key.fingerprint(HashAlg::Sha256).to_string());
        let to_the_code = Auth::Reject {
            proceed_with_methods: Some([MethodKind::KeyboardInteractive][..].into()),
            partial_success: false,
        };
        Ok(if self.gate.is_some() { to_the_code } else { self.let_in(user) })
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, russh::Error> {
        let Some(gate) = &self.gate else { return Ok(self.let_in(user)) };
        let Some(given) = response.and_then(|mut answers| answers.next()) else {
            return Ok(ask_for_code("Join code: "));
        };
        if gate.is_right(&String::from_utf8_lossy(&given)).await? {
            return Ok(self.let_in(user));
        }
        self.wrong_codes = self.wrong_codes.saturating_add(1);
        Ok(match self.wrong_codes {
            ..CODE_TRIES => ask_for_code("That is not the code on the host's screen. Join code: "),
            _ => Auth::Reject {
                proceed_with_methods: Some([MethodKind::PublicKey][..].into()),
                partial_success: false,
            },
        })
    }

    /// Any later channel is refused by dropping its handle.
    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Done {
        if !std::mem::replace(&mut self.has_opened, true) {
            // Input comes by way of `data`, and an unread half would fill up and stop it.
            self.channel = Some(channel.split().1);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Done {
        self.arrival.terminal = Some(Terminal {
            name: term.chars().take(100).collect(),
            size: screen_size(columns, rows),
        });
        session.channel_success(id)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Done {
        if let Some(name) = ["COLORTERM", "NO_COLOR"].into_iter().find(|known| *known == name) {
            self.arrival.variables.insert(name, value.chars().take(100).collect());
        }
        session.channel_success(id)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Done {
        self.start(id, None, session)
    }

    async fn exec_request(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> Done {
        self.start(id, Some(command), session)
    }

    async fn subsystem_request(&mut self, id: ChannelId, _: &str, session: &mut Session) -> Done {
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Done {
        session.channel_failure(id)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Done {
        self.pass_on(Event::Resize(screen_size(columns, rows)))
    }

    async fn data(&mut self, _: ChannelId, data: &[u8], _: &mut Session) -> Done {
        self.pass_on(Event::Bytes(data.to_vec()))
    }

    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Done {
        self.pass_on(Event::EndOfInput)
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Done {
        self.pass_on(Event::Closed)
    }
}
