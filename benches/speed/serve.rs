//! A server under load from clients on loopback, beside the local game.

#[path = "../../src/serve/tests/client.rs"]
mod client;

use std::{
    fs,
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use client::{Client, Login};

use super::{
    BINARY, milliseconds,
    pty::{Pty, field},
};

const IDLE: usize = 400;
/// Each round adds players up to this many.
const PLAYING: [usize; 3] = [100, 150, 200];
const ROUND: Duration = Duration::from_secs(20);
const THINKING: Duration = Duration::from_millis(700);

/// Megabytes resident, and seconds of processor time.
fn usage(pid: u32) -> (f64, f64) {
    let read = |file: &str| fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap();
    let ticks: f64 =
        read("stat").split(' ').skip(13).take(2).map(|n| n.parse::<f64>().unwrap()).sum();
    (field(&read("status"), "VmRSS:") * 1024.0 / 1e6, ticks / 100.0)
}

/// The share of a core that a process takes while something happens, in percent.
fn load<T>(pid: u32, during: impl FnOnce() -> T) -> (f64, T) {
    let (before, started) = (usage(pid).1, Instant::now());
    let value = during();
    (100.0 * (usage(pid).1 - before) / started.elapsed().as_secs_f64(), value)
}

fn connect(address: SocketAddr, name: &str, command: Option<&str>) -> Client {
    Client::connect(
        address,
        Login { name, command, terminal: Some(("xterm-256color", 120, 40)), ..Login::default() },
    )
    .unwrap()
}

/// Rolls whenever it is its turn, and returns the milliseconds from each key to the next frame.
fn play(client: &mut Client, until: Instant) -> Vec<f64> {
    let mut delays = Vec::new();
    while Instant::now() < until {
        // A quiet screen, so that the next frame can only be the answer.
        while client.read(THINKING).is_some() && Instant::now() < until {}
        let screen = client.screen();
        if Instant::now() < until && (screen.contains("your turn") || screen.contains("rematch")) {
            let pressed = Instant::now();
            let answered = client
                .send(if screen.contains("rematch") { "r" } else { " " })
                .read(ROUND)
                .unwrap();
            delays.push(milliseconds(answered.saturating_duration_since(pressed)));
        }
    }
    delays
}

fn percentiles(mut delays: Vec<f64>) -> String {
    delays.sort_by(f64::total_cmp);
    let at = |percent: usize| delays[delays.len() * percent / 100];
    let [median, p95, p99] = [50, 95, 99].map(at);
    format!("median {median:.1} ms, p95 {p95:.1} ms, p99 {p99:.1} ms, of {} keys", delays.len())
}

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    let mut local = Pty::start(&[BINARY, "play", "race", "--player", "Ann"], home.path());
    local.until("How to play");
    local.send("\r").until("next turn");
    local.send(" ").record(Duration::from_secs(1));
    println!("the local game, in play: {:.1} MB", local.resident_megabytes());

    let mut command = Command::new(BINARY);
    let mut server = command
        .args(["serve", "--port", "0"])
        .env("NAMERACE_HOME", home.path())
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut events = BufReader::new(server.stdout.take().unwrap()).lines();
    let address = events.next().unwrap().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
    thread::spawn(move || events.count());
    let (pid, empty) = (server.id(), usage(server.id()).0);

    let join = |number| {
        let mut client = connect(address, &format!("Idle {number}"), None);
        client.see("Welcome").send("\r").see("New password").send("\r").see("LOBBY");
        client
    };
    let _idle: Vec<Client> = (0..IDLE).map(join).collect();
    thread::sleep(Duration::from_secs(3));
    println!(
        "empty: {empty:.1} MB. {IDLE} idle: {:.2}% of a core",
        load(pid, || thread::sleep(ROUND)).0
    );

    let mut players = Vec::new();
    for count in PLAYING {
        let seat = |number: usize| {
            connect(
                address,
                &format!("P{number}"),
                Some(&format!("play race --against P{}", number ^ 1)),
            )
        };
        let seated = players.len();
        players.extend((seated..count).map(seat));
        players[seated..].iter_mut().for_each(|player| _ = player.see("first to 10"));
        let until = Instant::now() + ROUND;
        let (share, delays) = load(pid, || {
            thread::scope(|scope| {
                let start = |player| {
                    // People do not all press their first key in the same millisecond.
                    thread::sleep(2 * THINKING / count as u32);
                    scope.spawn(move || play(player, until))
                };
                let threads: Vec<_> = players.iter_mut().map(start).collect();
                threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
            })
        });
        let each = (usage(pid).0 - empty) / (IDLE + count) as f64;
        println!(
            "{count} playing and {IDLE} idle: {}; {share:.0}% of a core; {each:.2} MB each",
            percentiles(delays)
        );
    }
    server.kill().and_then(|()| server.wait()).unwrap();
}
