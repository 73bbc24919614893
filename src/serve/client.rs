//! The room's way to an app.

use std::{
    sync::{OnceLock, mpsc::Sender},
    time::Duration,
};

use crate::{runtime::Wake, service::room::Client, tui::message::Msg};

/// A connection that takes longer than this to answer is taken for dead.
const ANSWER: Duration = Duration::from_secs(3);

pub(super) struct GuestClient {
    pub(super) wakes: Sender<Wake>,
    pub(super) ssh: russh::server::Handle,
    pub(super) runtime: tokio::runtime::Handle,
    /// Why the server is closing it.
    pub(super) farewell: OnceLock<String>,
}

impl std::fmt::Debug for GuestClient {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("GuestClient")
    }
}

impl GuestClient {
    pub(super) fn send(&self, wake: Wake) {
        let _app_may_have_ended = self.wakes.send(wake);
    }
}

impl Client for GuestClient {
    fn wake(&self) {
        self.send(Wake::Msg(Msg::Changed));
    }

    fn tell(&self, news: &str) {
        self.send(Wake::Msg(Msg::Notice(news.to_owned())));
    }

    fn close(&self, reason: &str) {
        self.farewell.get_or_init(|| reason.to_owned());
        self.send(Wake::quit(1));
    }

    fn answers(&self) -> bool {
        let ssh = self.ssh.clone();
        let (answered, answer) = std::sync::mpsc::channel();
        let ask = self.runtime.spawn(async move { answered.send(answers(&ssh).await) });
        let answers = answer.recv_timeout(ANSWER).unwrap_or(false);
        ask.abort();
        answers
    }
}

/// Every client refuses to open a channel for a server, and a refusal is an answer.
pub(super) async fn answers(ssh: &russh::server::Handle) -> bool {
    matches!(ssh.channel_open_session().await, Ok(_) | Err(russh::Error::ChannelOpenFailure(_)))
}

/// To the host's own screen, which nothing closes.
#[derive(Debug)]
pub(super) struct HostClient(pub(super) Sender<Wake>);

impl Client for HostClient {
    fn wake(&self) {
        let _app_may_have_ended = self.0.send(Wake::Msg(Msg::Changed));
    }

    fn tell(&self, news: &str) {
        let _app_may_have_ended = self.0.send(Wake::Msg(Msg::Notice(news.to_owned())));
    }

    fn close(&self, reason: &str) {
        self.tell(reason);
        self.wake();
    }

    fn answers(&self) -> bool {
        true
    }
}
