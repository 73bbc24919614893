//! What the page costs, and a server under load from clients that make the page's requests.

#[path = "../../src/serve/tests/page.rs"]
mod page;

use std::{
    fs,
    net::SocketAddr,
    thread,
    time::{Duration, Instant},
};

use page::{Page, device, exchange_bytes};
use serde_json::json;

use super::crowd::{self, IDLE, MOST_GUESTS, Player, ROUND, THINKING, start_server, usage};

const WEB: [&str; 2] = ["--web", "0"];
const PLAYING: [usize; 3] = [100, 200, 300];
pub const PHONE: [u16; 3] = [61, 41, 4];
const LAPTOP: [u16; 3] = [120, 40, 3];

impl Player for Page {
    fn press(&mut self, key: &str) {
        self.keys(key);
    }

    fn read(&mut self, patience: Duration) -> Option<Instant> {
        self.read(patience)
    }

    fn screen(&self) -> String {
        self.screen()
    }
}

pub fn in_lobby(address: SocketAddr, name: &str, size: [u16; 3]) -> Page {
    let mut page =
        Page::visit(address, &json!({ "device": device(name), "name": name, "size": size }))
            .unwrap();
    page.see("LOBBY");
    page
}

fn page_bytes(address: SocketAddr, encoding: &str) -> usize {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/web")).unwrap();
    let fetch = |file: fs::DirEntry| {
        let path = format!("/{}", file.file_name().display()).replace("index.html", "");
        let headers = format!("Host: {address}\r\nAccept-Encoding: {encoding}");
        exchange_bytes(address, format!("GET {path} HTTP/1.0\r\n{headers}\r\n\r\n").as_bytes())
    };
    files.map(|file| fetch(file.unwrap()).len()).sum()
}

/// Plays a whole game against the computer at normal speed, always taking the first spot offered.
fn name_chain(address: SocketAddr, name: &str, size: [u16; 3]) {
    let mut page = in_lobby(address, name, size);
    page.keys("3 c").see("How to play").keys("enter").see("first to 10");
    let mut keys = 0;
    loop {
        while page.read(THINKING).is_some() {}
        let screen = page.screen();
        if screen.contains("rematch") {
            break;
        }
        let first_spot = screen.split_once('[').and_then(|(_, rest)| rest.get(..1));
        page.keys(first_spot.unwrap_or("space"));
        keys += 1;
    }
    let kilobytes = page.bytes_received() / 1000;
    println!("Name Chain at {size:?}: {kilobytes} KB, {} frames, {keys} keys", page.frames);
}

fn traffic() {
    let home = tempfile::tempdir().unwrap();
    let (mut server, address) = start_server(home.path(), &WEB);
    let [whole, compressed] = ["identity", "gzip"].map(|encoding| page_bytes(address, encoding));
    println!("the page, with its headers: {whole} bytes, or {compressed} compressed");

    let mut idle = in_lobby(address, "Idle", LAPTOP);
    while idle.read(THINKING).is_some() {}
    let (frames, bytes) = (idle.frames, idle.bytes_received());
    idle.read(ROUND);
    let (frames, bytes) = (idle.frames - frames, idle.bytes_received() - bytes);
    println!("idle for {ROUND:?}: {frames} frames, {bytes} bytes");
    drop(idle);

    thread::scope(|scope| {
        for number in 0..5 {
            scope.spawn(move || name_chain(address, &format!("Phone {number}"), PHONE));
            scope.spawn(move || name_chain(address, &format!("Laptop {number}"), LAPTOP));
        }
    });
    server.kill().and_then(|()| server.wait()).unwrap();
}

fn under_load(count: usize) {
    let home = tempfile::tempdir().unwrap();
    let (mut server, address) = start_server(home.path(), &WEB);
    let (empty, _) = usage(server.id());
    let idle = IDLE.min(MOST_GUESTS - count);
    for number in 0..idle {
        let mut page = in_lobby(address, &format!("Idle {number}"), LAPTOP);
        // An idle page takes in its frames, until the server goes.
        thread::spawn(move || while page.read(Duration::from_secs(3600)).is_some() {});
    }
    let seat = |number| {
        let mut page = in_lobby(address, &format!("P{number}"), LAPTOP);
        page.keys("n");
        page
    };
    let mut players: Vec<Page> = (0..count).map(seat).collect();
    for player in &mut players {
        player.see("How to play").keys("enter").see("Spots");
    }
    // The lobby's news of all these arrivals takes a while to go round.
    thread::sleep(Duration::from_secs(3));
    crowd::measure(&mut players, idle, server.id(), empty);
    server.kill().and_then(|()| server.wait()).unwrap();
}

pub fn run() {
    traffic();
    PLAYING.into_iter().for_each(under_load);
}
