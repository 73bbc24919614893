//! An SSH client that blocks, for the tests and the benchmark.

#![allow(dead_code, reason = "each of its users needs a part")]

use std::{
    net::SocketAddr,
    sync::{
        Arc, LazyLock,
        mpsc::{self, Receiver},
    },
    time::{Duration, Instant},
};

use russh::{
    ChannelMsg, ChannelWriteHalf,
    client::{self, Handle, KeyboardInteractiveAuthResponse as Reply},
    keys::{
        PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate, ssh_key::private::Ed25519Keypair,
    },
};
use tokio::runtime::{Builder, Runtime};

/// Only a failing test waits this long.
const LIMIT: Duration = Duration::from_secs(60);

pub static RUNTIME: LazyLock<Arc<Runtime>> = LazyLock::new(|| {
    let runtime = Arc::new(Builder::new_current_thread().enable_all().build().unwrap());
    let driven = Arc::clone(&runtime);
    std::thread::spawn(move || driven.block_on(std::future::pending::<()>()));
    runtime
});

pub struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Login<'a> {
    pub name: &'a str,
    /// Tried in turn.
    pub codes: &'a [&'a str],
    /// The byte that its seed is made of.
    pub key: Option<u8>,
    pub terminal: Option<(&'a str, u16, u16)>,
    pub command: Option<&'a str>,
    /// Whether it stops taking output after the first few packets.
    pub stalls: bool,
}

pub struct Client {
    pub ssh: Handle<Trusting>,
    pub channel: ChannelWriteHalf<client::Msg>,
    messages: Receiver<(Instant, ChannelMsg)>,
    pub parser: vt100::Parser,
    has_terminal: bool,
    /// What has come since the last words that were waited for.
    text: String,
    pub raw: Vec<u8>,
    pub status: Option<u32>,
}

/// `None` if the server does not let it in.
pub async fn authenticate(address: SocketAddr, login: Login<'_>) -> Option<Handle<Trusting>> {
    let buffered = if login.stalls { 1 } else { 100 };
    let window_size = if login.stalls { 4096 } else { 1 << 21 };
    let config = client::Config {
        nodelay: true,
        channel_buffer_size: buffered,
        window_size,
        ..client::Config::default()
    };
    let mut ssh = client::connect(Arc::new(config), address, Trusting).await.ok()?;
    if let Some(byte) = login.key {
        let key = Arc::new(PrivateKey::from(Ed25519Keypair::from_seed(&[byte; 32])));
        if ssh
            .authenticate_publickey(login.name, PrivateKeyWithHashAlg::new(key, None))
            .await
            .ok()?
            .success()
        {
            return Some(ssh);
        }
    }
    let (mut reply, mut codes) = (
        ssh.authenticate_keyboard_interactive_start(login.name, None).await.ok()?,
        login.codes.iter(),
    );
    while let Reply::InfoRequest { .. } = reply {
        reply = ssh
            .authenticate_keyboard_interactive_respond(vec![codes.next()?.to_string()])
            .await
            .ok()?;
    }
    matches!(reply, Reply::Success).then_some(ssh)
}

impl Client {
    pub fn connect(address: SocketAddr, login: Login<'_>) -> Option<Self> {
        RUNTIME.block_on(async {
            let ssh = authenticate(address, login).await?;
            let channel = ssh.channel_open_session().await.ok()?;
            let mut parser = vt100::Parser::default();
            if let Some((term, columns, rows)) = login.terminal {
                channel
                    .request_pty(false, term, columns.into(), rows.into(), 0, 0, &[])
                    .await
                    .ok()?;
                let [rows, columns] = [rows, columns].map(|length| {
                    length
                        .clamp(24, 300)
                        .max(if length == columns { 80 } else { 0 })
                        .try_into()
                        .unwrap()
                });
                parser.screen_mut().set_size(rows, columns);
            }
            match login.command {
                Some(command) => channel.exec(false, command).await.ok()?,
                None => channel.request_shell(false).await.ok()?,
            }
            let ((mut output, channel), (sender, messages), stalls) =
                (channel.split(), mpsc::channel(), login.stalls);
            tokio::spawn(async move {
                if stalls {
                    std::future::pending::<()>().await;
                }
                while let Some(message) = output.wait().await
                    && sender.send((Instant::now(), message)).is_ok()
                {}
            });
            let has_terminal = login.terminal.is_some();
            Some(Self {
                ssh,
                channel,
                messages,
                parser,
                has_terminal,
                text: String::new(),
                raw: Vec::new(),
                status: None,
            })
        })
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        let _may_have_closed = RUNTIME.block_on(self.channel.data_bytes(bytes.as_ref().to_vec()));
        self
    }

    /// Takes in one message, and returns when it came.
    pub fn read(&mut self, limit: Duration) -> Option<Instant> {
        let (time, message) = self.messages.recv_timeout(limit).ok()?;
        match message {
            ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } => {
                self.raw.extend(&data[..]);
                if self.has_terminal {
                    self.parser.process(&data)
                } else {
                    self.text += &String::from_utf8_lossy(&data)
                }
            }
            ChannelMsg::ExitStatus { exit_status } => self.status = Some(exit_status),
            ChannelMsg::Close => return None,
            _ => {}
        }
        Some(time)
    }

    pub fn screen(&self) -> String {
        if self.has_terminal { self.parser.screen().contents() } else { self.text.clone() }
    }

    /// Whether these words have come so far.
    pub fn has_seen(&mut self, words: &str) -> bool {
        while self.read(Duration::ZERO).is_some() {}
        self.screen().contains(words)
    }

    /// Waits for any of these, and returns which came. Plain text is used up as far as the match.
    #[track_caller]
    pub fn see_any(&mut self, words: &[&str]) -> usize {
        loop {
            let screen = self.screen();
            if let Some((at, which)) = words
                .iter()
                .enumerate()
                .filter_map(|(which, words)| Some((screen.find(words)?, which)))
                .min()
            {
                self.text.drain(..(at + words[which].len()).min(self.text.len()));
                return which;
            }
            assert!(self.read(LIMIT).is_some(), "never saw {words:?} in:\n{screen}");
        }
    }

    #[track_caller]
    pub fn see(&mut self, words: &str) -> &mut Self {
        self.see_any(&[words]);
        self
    }

    /// Waits for the end, checks that the terminal is as it was, and returns the exit status.
    #[track_caller]
    pub fn exit(&mut self) -> u32 {
        while self.read(LIMIT).is_some() {}
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let _may_have_closed =
            RUNTIME.block_on(self.ssh.disconnect(russh::Disconnect::ByApplication, "", ""));
        self.status.unwrap()
    }

    pub fn hang_up(self) {
        let _may_have_closed =
            RUNTIME.block_on(self.ssh.disconnect(russh::Disconnect::ByApplication, "", ""));
    }
}
