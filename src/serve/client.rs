//! The room's way to an app: a guest's, or the host's own.

use std::sync::{Arc, OnceLock, mpsc::Sender};

use tokio::sync::mpsc::UnboundedSender;

use crate::{
    runtime::Wake,
    service::{Client, RoomView},
    tui::Msg,
};

/// Called with whether a client has answered a probe.
pub(super) type ProbeAnswer = Box<dyn FnOnce(bool) + Send>;

#[derive(Debug)]
pub(super) struct GuestClient {
    pub(super) wakes: Sender<Wake>,
    /// To the guest's connection, which knows how to ask.
    pub(super) probes: UnboundedSender<ProbeAnswer>,
    /// Why the server is ending the visit.
    pub(super) farewell: OnceLock<String>,
}

impl GuestClient {
    pub(super) fn send(&self, wake: Wake) {
        send(&self.wakes, wake);
    }
}

impl Client for GuestClient {
    fn show(&self, view: Arc<RoomView>) {
        self.send(Wake::Msg(Msg::Room(view)));
    }

    fn tell(&self, news: &str) {
        self.send(Wake::Msg(Msg::Notice(news.to_owned())));
    }

    fn dismiss(&self, reason: &str) {
        self.farewell.get_or_init(|| reason.to_owned());
        self.send(Wake::quit(1));
    }

    fn probe(&self, answer: ProbeAnswer) {
        // If the connection has closed, the room will hear of that instead.
        let _ = self.probes.send(answer);
    }
}

/// The host's own screen, which nothing closes.
#[derive(Debug)]
pub(super) struct HostClient(pub(super) Sender<Wake>);

impl HostClient {
    /// For a host who gives orders and has no screen.
    pub(super) fn without_screen() -> Self {
        Self(std::sync::mpsc::channel().0)
    }
}

impl Client for HostClient {
    fn show(&self, view: Arc<RoomView>) {
        send(&self.0, Wake::Msg(Msg::Room(view)));
    }

    fn tell(&self, news: &str) {
        send(&self.0, Wake::Msg(Msg::Notice(news.to_owned())));
    }

    fn dismiss(&self, reason: &str) {
        self.tell(reason);
    }

    fn probe(&self, answer: ProbeAnswer) {
        answer(true);
    }
}

fn send(wakes: &Sender<Wake>, wake: Wake) {
    // The app may have ended.
    let _ = wakes.send(wake);
}
