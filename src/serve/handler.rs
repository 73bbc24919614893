//! What a client may ask of SSH itself: to be let in, and one session. All else is refused.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, atomic::AtomicUsize},
    time::Instant,
};

use ratatui::layout::Size;
use russh::{
    Channel, ChannelId, ChannelWriteHalf, MethodKind, Pty,
    keys::HashAlg,
    server::{Auth, ChannelOpenHandle, Config, Handler, Msg, Response, Session, VerifiedPublicKey},
};
use tokio::sync::mpsc::UnboundedSender;

use super::{
    guest::{Arrival, Request, Terminal},
    limits::{Allowance, Limits},
};
use crate::service::{
    Origin, lock,
    room::{Room, Throttle},
};

/// Each cell takes memory, so a guest's screen is kept smaller than the local one can be.
const LARGEST: Size = Size::new(300, 100);
/// What a resize counts as, since it repaints the whole screen.
const RESIZE_BYTES: usize = 100;
const CODE_TRIES: u8 = 3;

/// What all connections share.
pub(super) struct Server {
    pub(super) room: Arc<Room>,
    pub(super) config: Arc<Config>,
    pub(super) code: Option<String>,
    pub(super) limits: Limits,
    pub(super) parse: fn(&str) -> Result<Request, (u8, String)>,
    pub(super) codes: Mutex<Throttle>,
    pub(super) arriving: Mutex<HashMap<IpAddr, usize>>,
    pub(super) guests: AtomicUsize,
}

/// What the handler passes on to the connection's task.
pub(super) enum Event {
    Start(ChannelWriteHalf<Msg>, Arrival),
    Input(Vec<u8>),
    Resize(Size),
    EndOfInput,
    Flood,
    Closed,
}

pub(super) struct SshHandler {
    server: Arc<Server>,
    events: UnboundedSender<Event>,
    allowance: Allowance,
    arrival: Arrival,
    wrong_codes: u8,
    has_opened: bool,
    /// Until the app starts.
    channel: Option<ChannelWriteHalf<Msg>>,
}

type Done = Result<(), russh::Error>;

impl SshHandler {
    pub(super) fn new(
        server: Arc<Server>,
        address: IpAddr,
        events: UnboundedSender<Event>,
    ) -> Self {
        let origin = Origin { address: address.to_canonical().to_string(), key: None };
        let arrival = Arrival { origin, ..Arrival::default() };
        Self {
            allowance: Allowance::new(server.limits),
            server,
            events,
            arrival,
            wrong_codes: 0,
            has_opened: false,
            channel: None,
        }
    }

    fn pass_on(&mut self, bytes: usize, event: Event) -> Done {
        // A flood is reported once, and the rest of it is dropped.
        match (self.allowance.spend(0), self.allowance.spend(bytes)) {
            (_, true) => drop(self.events.send(event)),
            (true, false) => drop(self.events.send(Event::Flood)),
            (false, false) => {}
        }
        Ok(())
    }

    fn start(&mut self, id: ChannelId, command: Option<&[u8]>, session: &mut Session) -> Done {
        let Some(channel) = self.channel.take() else { return session.channel_failure(id) };
        let command = command.map(|command| String::from_utf8_lossy(command).into_owned());
        let _connection_may_have_ended =
            self.events.send(Event::Start(channel, Arrival { command, ..self.arrival.clone() }));
        session.channel_success(id)
    }

    fn let_in(&mut self, user: &str) -> Auth {
        user.clone_into(&mut self.arrival.name);
        Auth::Accept
    }
}

fn size(columns: u32, rows: u32) -> Size {
    let clamp = |length: u32, usual: u16, most: u16| {
        if length == 0 { usual } else { length.min(most.into()) as u16 }
    };
    Size::new(clamp(columns, 80, LARGEST.width), clamp(rows, 24, LARGEST.height))
}

/// All of it is in the prompt, since a quiet client shows nothing else.
fn ask_for_code(prompt: &'static str) -> Auth {
    Auth::Partial {
        name: "".into(),
        instructions: "".into(),
        prompts: vec![(prompt.into(), true)].into(),
    }
}

/// Case and spaces do not matter, since a code is copied from a wall.
fn is_same_code(given: &str, code: &str) -> bool {
    let plain = |text: &str| text.to_lowercase().split_whitespace().collect::<String>();
    plain(given) == plain(code)
}

impl Handler for SshHandler {
    type Error = russh::Error;

    /// Any key will do: it is noted, not checked against a list.
    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, russh::Error> {
        self.arrival.origin.key = Some(key.public_key.fingerprint(HashAlg::Sha256).to_string());
        let to_the_code = Auth::Reject {
            proceed_with_methods: Some([MethodKind::KeyboardInteractive][..].into()),
            partial_success: false,
        };
        Ok(if self.server.code.is_some() { to_the_code } else { self.let_in(user) })
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, russh::Error> {
        let (server, address) = (Arc::clone(&self.server), self.arrival.origin.address.clone());
        let Some(code) = &server.code else { return Ok(self.let_in(user)) };
        let Some(given) = response.and_then(|mut answers| answers.next()) else {
            return Ok(ask_for_code("Join code: "));
        };
        let wait = lock(&server.codes).wait(&address, Instant::now());
        tokio::time::sleep(wait).await;
        if is_same_code(&String::from_utf8_lossy(&given), code) {
            return Ok(self.let_in(user));
        }
        lock(&server.codes).note_wrong(&address, Instant::now());
        server.room.log(format!("wrong code from {address}"));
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
        self.arrival.terminal =
            Some(Terminal { name: term.chars().take(100).collect(), size: size(columns, rows) });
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
        self.pass_on(RESIZE_BYTES, Event::Resize(size(columns, rows)))
    }

    async fn data(&mut self, _: ChannelId, data: &[u8], _: &mut Session) -> Done {
        self.pass_on(data.len().max(1), Event::Input(data.to_vec()))
    }

    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Done {
        self.pass_on(1, Event::EndOfInput)
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Done {
        let _connection_may_have_ended = self.events.send(Event::Closed);
        Ok(())
    }
}
