//! A real server and real clients in this process, on 127.0.0.1.

mod client;
mod hosting;
mod lab;
mod page;
mod playing;
mod refusals;
mod relay;
mod seats;
mod switching;
mod tournament;
mod web;

use std::{sync::mpsc::Receiver, time::Duration};

use client::{Client, Login, RUNTIME};
use tempfile::TempDir;

use super::{
    limits::Limits,
    running::{Options, RunningServer},
};
use crate::{
    play::{
        testing::{name, plan, wait_until},
        tournament::Tournament,
    },
    service::{Service, clock::TestClock, room::RoomRules},
    store::{Paths, Store},
};

const SCREEN: Option<(&str, u16, u16)> = Some(("xterm-256color", 80, 24));

struct Party {
    server: RunningServer,
    host: Service,
    events: Receiver<String>,
    store: Store,
    home: TempDir,
    clock: TestClock,
}

impl Party {
    fn new() -> Self {
        Self::with(|_| {})
    }

    fn with(adjust: impl FnOnce(&mut Options)) -> Self {
        Self::within(tempfile::tempdir().unwrap(), adjust)
    }

    fn within(home: TempDir, adjust: impl FnOnce(&mut Options)) -> Self {
        let clock = TestClock::new();
        let paths = Some(Paths::within(home.path(), home.path()));
        let store = Store::new(paths.clone());
        let mut options = Options {
            shown_address: None,
            clock: clock.as_clock(),
            // A restart must not deal the stored games' seeds again.
            seed: store.all_games().unwrap().len() as u64,
            address: ([127, 0, 0, 1], 0).into(),
            web_port: None,
            may_move_ports: false,
            code: None,
            is_code_made_up: false,
            rules: RoomRules::default(),
            limits: Limits::default(),
            parse: crate::cli::serve::parse,
        };
        adjust(&mut options);
        let (server, events) = RunningServer::start(options, paths).unwrap();
        let host = server.host_without_screen();
        Self { server, host, events, store, home, clock }
    }

    /// Moves the room's clock on. It stands still otherwise.
    fn pass(&self, seconds: u64) {
        // Whatever the room has been sent so far must happen before the time moves.
        self.host.look().unwrap();
        // A room that is not woken for seconds on end takes that for a suspension.
        for _ in 0..seconds {
            self.clock.advance(Duration::from_secs(1));
            self.host.register().unwrap();
        }
    }

    /// Stops the clock by which connections time out, until the returned guard is dropped. It then
    /// moves only by [`skip`](Self::skip).
    #[must_use]
    fn stop_connection_clock(&self) -> impl Sized + use<> {
        // tokio would move a stopped clock on whenever it was idle, unless a blocking task runs.
        let (guard, released) = std::sync::mpsc::channel::<()>();
        self.server.runtime.spawn_blocking(move || released.recv());
        RUNTIME.block_on(self.server.runtime.spawn(async { tokio::time::pause() })).unwrap();
        guard
    }

    fn skip(&self, time: Duration) {
        RUNTIME.block_on(self.server.runtime.spawn(tokio::time::advance(time))).unwrap();
    }

    /// Skips time again and again, for a time-out that may not have begun yet.
    #[track_caller]
    fn skip_until(&self, mut holds: impl FnMut() -> bool) {
        wait_until(|| {
            self.skip(Limits::default().stall);
            holds()
        });
    }

    fn has_logged(&self, words: &str) -> bool {
        self.events.try_iter().any(|event| event.contains(words))
    }

    fn tournaments(&self) -> Vec<Tournament> {
        self.store.tournaments(self.clock.now().wall).unwrap()
    }

    fn connect(&self, login: Login<'_>) -> Client {
        Client::connect(self.server.address, login).unwrap()
    }

    fn run(&self, name: &str, command: &str) -> Client {
        self.connect(Login { name, command: Some(command), ..Login::default() })
    }

    /// In the full-screen lobby, with no password and no motion.
    fn in_lobby(&self, who: &str) -> Client {
        let account = self.store.account(&name(who)).unwrap();
        for setting in [
            crate::data::Setting::Speed(crate::data::Speed::Instant),
            crate::data::Setting::Player(name(who)),
        ] {
            self.store.set_for_guest(&account, &setting).unwrap();
        }
        let mut client = self.connect(Login { name: who, terminal: SCREEN, ..Login::default() });
        client.see("Welcome").send("\r").see_any(&["LOBBY", "give up or leave"]);
        client
    }

    fn in_plain_lobby(&self, name: &str) -> Client {
        let mut client = self.connect(Login { name, ..Login::default() });
        if client.send("\n").see_any(&["New password", "Also here"]) == 0 {
            client.send("\n").see("Also here");
        }
        client
    }

    #[track_caller]
    fn hears(&self, words: &str) {
        while !self.events.recv_timeout(Duration::from_secs(60)).unwrap().contains(words) {}
    }
}

/// Limits under which skipping time drops nobody, but a client that keeps the server waiting.
fn patient(options: &mut Options) {
    let year = Duration::from_secs(365 * 24 * 3600);
    options.limits = Limits { heartbeat: year, sign_in: year, idle: year, ..options.limits };
}

#[test]
fn a_stopped_server_has_let_go_of_its_folder() {
    let mut home = tempfile::tempdir().unwrap();
    for _ in 0..100 {
        let party = Party::within(home, |_| {});
        drop(party.server);
        assert!(party.store.claim_for_server(|| unreachable!("the key is stored")).is_ok());
        home = party.home;
    }
}
