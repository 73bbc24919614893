//! A server under load from clients on loopback, beside the local game.

#[path = "../../src/serve/tests/client.rs"]
pub mod client;

use std::{
    net::SocketAddr,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use client::{Client, Login, RUNTIME};

use super::{
    BINARY,
    crowd::{self, IDLE, MOST_GUESTS, Player, ROUND, THINKING, load, start_server, usage},
    median, milliseconds,
    pty::Pty,
};

/// Each round adds players up to this many.
const PLAYING: [usize; 5] = [100, 200, 300, 400, 500];
const PLAIN_GUESTS: usize = 200;

impl Player for Client {
    fn press(&mut self, key: &str) {
        self.send(if key == "space" { " " } else { key });
    }

    fn read(&mut self, patience: Duration) -> Option<Instant> {
        self.read(patience)
    }

    fn screen(&self) -> String {
        self.screen()
    }
}

pub fn connect(address: SocketAddr, name: &str, command: Option<&str>) -> Client {
    Client::connect(
        address,
        Login { name, command, terminal: Some(("xterm-256color", 120, 40)), ..Login::default() },
    )
    .unwrap()
}

pub fn in_lobby(address: SocketAddr, name: &str) -> Client {
    let mut client = connect(address, name, None);
    client.see("Welcome").send("\r").see("New password").send("\r").see("LOBBY");
    client
}

/// Has these guests roll at the same moment, and returns the milliseconds until the last of them
/// has their next prompt.
fn roll_at_once(guests: &mut [Client]) -> f64 {
    let pressed = Instant::now();
    RUNTIME.block_on(async {
        for guest in guests.iter() {
            guest.channel.data_bytes(b"\n".to_vec()).await.unwrap();
        }
    });
    for guest in guests {
        guest.see("Enter rolls > ");
    }
    milliseconds(pressed.elapsed())
}

fn plain_mode() {
    let home = tempfile::tempdir().unwrap();
    let (mut server, address) = start_server(home.path(), &[]);
    let seat = |number| {
        let name = format!("P{number}");
        let command = Some("play race --spots 20 --plain");
        let login = Login { name: &name, command, ..Login::default() };
        let mut guest = Client::connect(address, login).unwrap();
        guest.see("help says more > ");
        guest
    };
    let mut guests: Vec<Client> = (0..PLAIN_GUESTS).map(seat).collect();
    let one = median(guests.chunks_mut(1).map(roll_at_once));
    let all = median((0..11).map(|_| roll_at_once(&mut guests)));
    println!(
        "plain mode: one move {one:.2} ms; {PLAIN_GUESTS} at once {all:.1} ms, or {:.0} moves' time",
        all / one
    );
    server.kill().and_then(|()| server.wait()).unwrap();
}

fn full_screen(home: &Path) {
    let (mut server, address) = start_server(home, &[]);
    let pid = server.id();
    let (empty, _) = usage(pid);

    let join = |number| in_lobby(address, &format!("Idle {number}"));
    let mut idle: Vec<Client> = (0..IDLE).map(join).collect();
    thread::sleep(Duration::from_secs(3));
    let (share, ()) = load(pid, || thread::sleep(ROUND));
    println!("empty: {empty:.1} MB. {IDLE} idle: {share:.2}% of a core");

    let seat = |number: usize| {
        let command = format!("play race --against P{}", number ^ 1);
        connect(address, &format!("P{number}"), Some(&command))
    };
    let mut players = Vec::new();
    for count in PLAYING {
        for mut leaver in idle.split_off(IDLE.min(MOST_GUESTS - count)) {
            leaver.send("q").exit();
            leaver.hang_up();
        }
        thread::sleep(THINKING);
        let seated = players.len();
        players.extend((seated..count).map(seat));
        for player in &mut players[seated..] {
            player.see("How to play").send("\r").see("Spots");
        }
        crowd::measure(&mut players, idle.len(), pid, empty);
    }
    server.kill().and_then(|()| server.wait()).unwrap();
}

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    let mut local = Pty::start(&[BINARY, "play", "race", "--player", "Ann"], home.path());
    local.until("How to play");
    local.send("\r").until("next turn");
    local.send(" ").record(Duration::from_secs(1));
    println!("the local game, in play: {:.1} MB", local.resident_megabytes());

    plain_mode();
    full_screen(home.path());
}
