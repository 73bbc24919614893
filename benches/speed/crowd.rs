//! A crowd that plays The Name Race on a server, however it has connected.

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

use super::{BINARY, milliseconds, pty::field};

/// The server's limit. Idle guests leave when the players need their places.
pub const MOST_GUESTS: usize = 600;
pub const IDLE: usize = 400;
pub const ROUND: Duration = Duration::from_secs(20);
pub const THINKING: Duration = Duration::from_millis(700);
/// The crowds that play a second time, with everyone pressing at the same moment.
const IN_STEP: [usize; 2] = [100, 200];
const BEATS: usize = 10;

pub trait Player: Send {
    /// Presses a key, by the name that the footer gives it.
    fn press(&mut self, key: &str);
    /// Takes in the next frame, and returns when it came.
    fn read(&mut self, patience: Duration) -> Option<Instant>;
    fn screen(&self) -> String;
}

/// Megabytes resident, and seconds of processor time.
pub fn usage(pid: u32) -> (f64, f64) {
    let read = |file: &str| fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap();
    let ticks: f64 =
        read("stat").split(' ').skip(13).take(2).map(|n| n.parse::<f64>().unwrap()).sum();
    (field(&read("status"), "VmRSS:") * 1024.0 / 1e6, ticks / 100.0)
}

/// The share of a core that a process takes while something happens, in percent.
pub fn load<T>(pid: u32, during: impl FnOnce() -> T) -> (f64, T) {
    let (before, started) = (usage(pid).1, Instant::now());
    let value = during();
    (100.0 * (usage(pid).1 - before) / started.elapsed().as_secs_f64(), value)
}

/// Rolls or asks for a rematch if the screen offers to, and returns the milliseconds from the key
/// to the next frame.
fn press(player: &mut impl Player, screen: &str) -> Option<f64> {
    let key = if screen.contains("rematch") {
        "r"
    } else if screen.contains("your turn") {
        "space"
    } else {
        return None;
    };
    let pressed = Instant::now();
    player.press(key);
    let answered = player.read(ROUND).unwrap();
    Some(milliseconds(answered.saturating_duration_since(pressed)))
}

fn play_at_own_pace(player: &mut impl Player, until: Instant) -> Vec<f64> {
    let mut delays = Vec::new();
    while Instant::now() < until {
        // The screen must be quiet, so that the next frame can only be the answer.
        while player.read(THINKING).is_some() && Instant::now() < until {}
        if Instant::now() < until {
            delays.extend(press(player, &player.screen()));
        }
    }
    delays
}

/// Everyone whose turn it is presses at once, when every screen has come to rest.
fn play_in_step(player: &mut impl Player, beat: &Barrier) -> Vec<f64> {
    let mut delays = Vec::new();
    for _ in 0..BEATS {
        while player.read(THINKING).is_some() {}
        beat.wait();
        // An opponent may have moved while this screen was waiting for the others.
        while player.read(THINKING).is_some() {}
        let screen = player.screen();
        beat.wait();
        delays.extend(press(player, &screen));
    }
    delays
}

/// Runs each player on a thread of their own, starting them `gap` apart.
pub fn together<P: Player>(
    players: &mut [P],
    gap: Duration,
    play: impl Fn(&mut P) -> Vec<f64> + Sync,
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

pub fn percentiles(mut delays: Vec<f64>) -> String {
    delays.sort_by(f64::total_cmp);
    let at = |percent: usize| delays[delays.len() * percent / 100];
    let [median, p95, p99] = [50, 95, 99].map(at);
    format!("median {median:.1} ms, p95 {p95:.1} ms, p99 {p99:.1} ms, of {} keys", delays.len())
}

/// Returns the server, and the address of its page if the flags ask for one, or else that of SSH.
pub fn start_server(home: &Path, flags: &[&str]) -> (Child, SocketAddr) {
    let mut command = Command::new(BINARY);
    command.args(["serve", "--port", "0"]).args(flags).env("NAMERACE_HOME", home);
    let mut server = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    let mut events = BufReader::new(server.stdout.take().unwrap()).lines();
    let opening = if flags.contains(&"--web") { "web on http://" } else { "listening on " };
    let address = events.find_map(|line| Some(line.ok()?.strip_prefix(opening)?.to_owned()));
    let address = address.unwrap().trim_end_matches('/').parse().unwrap();
    thread::spawn(move || events.count());
    (server, address)
}

/// Has seated players play, and prints how the server did. `empty` is its megabytes with no guests.
pub fn measure(players: &mut [impl Player], idle: usize, pid: u32, empty: f64) {
    let count = players.len();
    let until = Instant::now() + ROUND;
    // People do not all press their first key in the same millisecond.
    let gap = 2 * THINKING / count as u32;
    let (share, delays) =
        load(pid, || together(players, gap, |player| play_at_own_pace(player, until)));
    let each = (usage(pid).0 - empty) / (idle + count) as f64;
    println!(
        "{count} playing and {idle} idle: {}; {share:.0}% of a core; {each:.2} MB each",
        percentiles(delays)
    );
    if IN_STEP.contains(&count) {
        let beat = Barrier::new(count);
        let delays = together(players, Duration::ZERO, |player| play_in_step(player, &beat));
        println!("{count} playing in step: {}", percentiles(delays));
    }
}
