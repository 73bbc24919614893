//! Everything that reads the stored games, with 10,000 of them and with 100,000.

use std::{
    fs,
    net::SocketAddr,
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use super::{
    BINARY,
    crowd::start_server,
    median, milliseconds, namerace,
    pty::{Pty, field},
    serve::{
        self,
        client::{Client, Login},
    },
};

const SIZES: [usize; 2] = [10_000, 100_000];
const REPEATS: usize = 5;
const CLASS: usize = 30;
/// The guests who keep moving while a class opens a screen.
const MOVERS: usize = 10;

/// Each is timed from launch to exit. `{n}` is the number of the repeat.
const COMMANDS: [&str; 15] = [
    "games",
    "games --csv",
    "games --json",
    "stats",
    "stats Pupil7 --json",
    "tournaments",
    "tournaments --json",
    "tournaments 7",
    "scores",
    "players",
    "players add New{n}",
    "players rename Pupil2{n} Renamed{n}",
    "replay 7 --plain",
    "puzzles --plain --player Pupil7",
    "backup copy{n}.db",
];
/// Each is: what to call it, the keys that lead there, the timed key, and what must show.
const SCREENS: [(&str, &str, &str, &str); 5] = [
    ("history", "", "r", "000 games"),
    ("its last page", "r", "\x1b[F", "Game 1 "),
    ("statistics", "", "t", "Win rate so far"),
    ("everyone's", "t\t", "\t", "in all games"),
    ("the leaderboard", "2", "3", "Pupil"),
];

/// Ten classes' games, which are copies of twelve real ones. A third are against the computer, and
/// the rest are in tournaments of a hundred.
fn home_with(games: usize) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), "speed = \"instant\"").unwrap();
    namerace(home.path(), "players add Ann", "");
    let enters = "\n".repeat(2000);
    let answers = "1\n2\n3\n4\n5\n6\n".repeat(1000);
    for seed in 1..=4 {
        for game in ["race", "diceicles", "chain"] {
            let command = format!("play {game} --plain --player Ann --seed {seed}");
            namerace(home.path(), &command, if game == "chain" { &answers } else { &enters });
        }
    }
    let script = include_str!("archive.sql").replace(":games", &games.to_string());
    let database = rusqlite::Connection::open(home.path().join("namerace.db")).unwrap();
    database.execute_batch(&script).unwrap();
    home
}

fn time_command(home: &Path, command: &str) -> f64 {
    let time = |repeat: usize| {
        let started = Instant::now();
        namerace(home, &command.replace("{n}", &repeat.to_string()), "");
        milliseconds(started.elapsed())
    };
    median((0..REPEATS).map(time))
}

fn time_screen(home: &Path, approach: &str, key: &str, words: &str) -> f64 {
    let time = |_| {
        let mut pty = Pty::start(&[BINARY], home);
        pty.until("Settings");
        pty.send(approach).record(Duration::from_millis(800));
        milliseconds(pty.send(key).until(words))
    };
    median((0..REPEATS).map(time))
}

/// Plays DICEICLES in plain mode, game after game, and returns the slowest move.
fn keep_moving(address: SocketAddr, number: usize, is_done: &AtomicBool) -> f64 {
    let name = format!("Pupil{}", CLASS + number);
    let mut slowest: f64 = 0.0;
    while !is_done.load(Ordering::Relaxed) {
        let command = Some("play diceicles --plain");
        let login = Login { name: &name, command, ..Login::default() };
        let mut guest = Client::connect(address, login).unwrap();
        guest.see("help says more > ");
        loop {
            thread::sleep(Duration::from_millis(50));
            let pressed = Instant::now();
            let is_over = guest.send("\n").see_any(&["Enter rolls > ", "wins the game!"]) == 1;
            slowest = slowest.max(milliseconds(pressed.elapsed()));
            if is_over {
                break;
            }
        }
        guest.exit();
    }
    slowest
}

/// Prints how long something takes, and the slowest move that anyone made meanwhile.
fn beside_moves(address: SocketAddr, label: &str, work: impl FnOnce()) {
    let is_done = &AtomicBool::new(false);
    thread::scope(|scope| {
        let start = |number| scope.spawn(move || keep_moving(address, number, is_done));
        let movers: Vec<_> = (0..MOVERS).map(start).collect();
        thread::sleep(Duration::from_secs(1));
        let started = Instant::now();
        work();
        let elapsed = milliseconds(started.elapsed());
        is_done.store(true, Ordering::Relaxed);
        let slowest = movers.into_iter().map(|mover| mover.join().unwrap()).fold(0.0, f64::max);
        println!("  {label:34}{elapsed:>8.1} ms; slowest move {slowest:.1} ms");
    });
}

fn served(home: &Path) {
    let started = Instant::now();
    let (mut server, address) = start_server(home, &[]);
    println!("  {:34}{:>8.1} ms", "the server starts", milliseconds(started.elapsed()));
    let join = |number| {
        let mut guest = serve::connect(address, &format!("Pupil{number}"), None);
        guest.see("Welcome").send("\r");
        if guest.see_any(&["LOBBY", "New password"]) == 1 {
            guest.send("\r").see("LOBBY");
        }
        guest
    };
    let mut class: Vec<Client> = (100..100 + CLASS).map(join).collect();

    beside_moves(address, "nothing else", || thread::sleep(Duration::from_secs(1)));
    for (label, key, words) in [
        ("30 open statistics", "t", "Win rate so far"),
        ("and again", "t", "Win rate so far"),
        ("30 open their history", "r", "Newest first"),
        ("30 open the leaderboard", "b", "scores"),
    ] {
        beside_moves(address, label, || {
            for guest in &mut class {
                guest.send(key);
            }
            for guest in &mut class {
                guest.see(words);
            }
        });
        for guest in &mut class {
            guest.send("q").see("LOBBY");
        }
    }
    for command in ["games --csv", "stats", "tournaments", "players add Late", "backup late.db"] {
        beside_moves(address, command, || namerace(home, command, ""));
    }
    let status = fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    println!("  the server's most memory: {:.0} MB", field(&status, "VmHWM:") * 1024.0 / 1e6);
    server.kill().and_then(|()| server.wait()).unwrap();
}

pub fn run() {
    let homes = SIZES.map(home_with);
    let row = |label: &str, time: &dyn Fn(&Path) -> f64| {
        let [small, large] = homes.each_ref().map(|home| time(home.path()));
        println!("{label:36}{small:>8.1} ms{large:>8.1} ms");
    };
    for (label, approach, key, words) in SCREENS {
        row(label, &|home| time_screen(home, approach, key, words));
    }
    for command in COMMANDS {
        row(command, &|home| time_command(home, command));
    }
    for (games, home) in SIZES.iter().zip(&homes) {
        println!("a server with {games} games");
        served(home.path());
    }
}
