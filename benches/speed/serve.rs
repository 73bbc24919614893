//! A server under load from clients on loopback, beside the local game.

#[path = "../../src/serve/tests/client.rs"]
mod client;

use std::{
    fs,
    io::{BufRead, BufReader},
    net::SocketAddr,
    path::Path,
    process::{Child, Command, Stdio},
    sync::Barrier,
    thread,
    time::{Duration, Instant},
};

use client::{Client, Login, RUNTIME};

use super::{
    BINARY, median, milliseconds,
    pty::{Pty, field},
};

/// The server's limit. Idle guests leave when the players need their places.
const MOST_GUESTS: usize = 600;
const IDLE: usize = 400;
/// Each round adds players up to this many.
const PLAYING: [usize; 5] = [100, 200, 300, 400, 500];
/// The rounds that are played a second time, with everyone pressing at the same moment.
const IN_STEP: [usize; 2] = [100, 200];
const BEATS: usize = 10;
const PLAIN_GUESTS: usize = 200;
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

/// Rolls or asks for a rematch if the screen offers to, and returns the milliseconds from the key
/// to the next frame.
fn press(client: &mut Client, screen: &str) -> Option<f64> {
    let key = if screen.contains("rematch") {
        "r"
    } else if screen.contains("your turn") {
        " "
    } else {
        return None;
    };
    let pressed = Instant::now();
    let answered = client.send(key).read(ROUND).unwrap();
    Some(milliseconds(answered.saturating_duration_since(pressed)))
}

fn play_at_own_pace(client: &mut Client, until: Instant) -> Vec<f64> {
    let mut delays = Vec::new();
    while Instant::now() < until {
        // The screen must be quiet, so that the next frame can only be the answer.
        while client.read(THINKING).is_some() && Instant::now() < until {}
        if Instant::now() < until {
            delays.extend(press(client, &client.screen()));
        }
    }
    delays
}

/// Everyone whose turn it is presses at once, when every screen has come to rest.
fn play_in_step(client: &mut Client, beat: &Barrier) -> Vec<f64> {
    let mut delays = Vec::new();
    for _ in 0..BEATS {
        while client.read(THINKING).is_some() {}
        beat.wait();
        // An opponent may have moved while this screen was waiting for the others.
        while client.read(THINKING).is_some() {}
        let screen = client.screen();
        beat.wait();
        delays.extend(press(client, &screen));
    }
    delays
}

/// Runs each player on a thread of their own, starting them `gap` apart.
fn together(
    players: &mut [Client],
    gap: Duration,
    play: impl Fn(&mut Client) -> Vec<f64> + Sync,
) -> Vec<f64> {
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for player in players {
            thread::sleep(gap);
            threads.push(scope.spawn(|| play(player)));
        }
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

fn percentiles(mut delays: Vec<f64>) -> String {
    delays.sort_by(f64::total_cmp);
    let at = |percent: usize| delays[delays.len() * percent / 100];
    let [median, p95, p99] = [50, 95, 99].map(at);
    format!("median {median:.1} ms, p95 {p95:.1} ms, p99 {p99:.1} ms, of {} keys", delays.len())
}

fn start_server(home: &Path) -> (Child, SocketAddr) {
    let mut command = Command::new(BINARY);
    command.args(["serve", "--port", "0"]).env("NAMERACE_HOME", home);
    let mut server = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    let mut events = BufReader::new(server.stdout.take().unwrap()).lines();
    let address = events.next().unwrap().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
    thread::spawn(move || events.count());
    (server, address)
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
    let (mut server, address) = start_server(home.path());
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
    let (mut server, address) = start_server(home);
    let pid = server.id();
    let (empty, _) = usage(pid);

    let join = |number| {
        let mut client = connect(address, &format!("Idle {number}"), None);
        client.see("Welcome").send("\r").see("New password").send("\r").see("LOBBY");
        client
    };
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
            player.see("first to 10");
        }
        let until = Instant::now() + ROUND;
        // People do not all press their first key in the same millisecond.
        let gap = 2 * THINKING / count as u32;
        let (share, delays) =
            load(pid, || together(&mut players, gap, |player| play_at_own_pace(player, until)));
        let each = (usage(pid).0 - empty) / (idle.len() + count) as f64;
        println!(
            "{count} playing and {} idle: {}; {share:.0}% of a core; {each:.2} MB each",
            idle.len(),
            percentiles(delays)
        );
        if IN_STEP.contains(&count) {
            let beat = Barrier::new(count);
            let delays =
                together(&mut players, Duration::ZERO, |player| play_in_step(player, &beat));
            println!("{count} playing in step: {}", percentiles(delays));
        }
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
