//! The lab: long runs against numpy, the theory, and a large class that is rolling.

use std::{
    fs,
    net::SocketAddr,
    process::{Command, Stdio},
    sync::{Barrier, OnceLock},
    thread,
    time::{Duration, Instant},
};

use super::{
    BINARY,
    crowd::{Player, ROUND, THINKING, load, percentiles, together},
    median, milliseconds,
    pty::{Pty, field},
    serve, web,
};

const GUESTS: usize = 200;
const BEATS: usize = 5;

fn start(arguments: &str, cores: &str) -> std::process::Child {
    let mut command = Command::new(BINARY);
    command.args(format!("lab {arguments} --json").split(' ')).env("RAYON_NUM_THREADS", cores);
    command.stdout(Stdio::null()).spawn().unwrap()
}

fn time(arguments: &str, cores: &str) -> Duration {
    let started = Instant::now();
    assert!(start(arguments, cores).wait().unwrap().success());
    started.elapsed()
}

/// Millions of trials a second, from launch to exit.
fn rate(experiment: &str, trials: u64, cores: &str) -> f64 {
    trials as f64 / 1e6 / time(&format!("{experiment} --trials {trials}"), cores).as_secs_f64()
}

fn numpys_rate(dice: u64, sides: u64) -> f64 {
    let mut command = Command::new("python3");
    let output = command.arg("benches/numpy_dice.py").args([dice, sides].map(|n| n.to_string()));
    let text = String::from_utf8(output.output().unwrap().stdout).unwrap();
    text.trim().parse().map_or_else(|_| panic!("python3 needs numpy"), |rate: f64| rate / 1e6)
}

fn peak_megabytes(trials: u64) -> f64 {
    let mut child = start(&format!("dice --trials {trials}"), "0");
    let mut peak = 0.0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        if status.contains("VmHWM:") {
            peak = field(&status, "VmHWM:") * 1024.0 / 1e6;
        }
        thread::sleep(Duration::from_millis(10));
    }
    peak
}

fn long_runs() {
    for (dice, sides) in [(2, 6), (1, 6), (3, 7), (10, 20)] {
        let experiment = format!("dice --count {dice} --sides {sides}");
        let trials = 1_000_000_000 / dice;
        let run = |_| {
            [
                numpys_rate(dice, sides),
                rate(&experiment, trials, "1"),
                rate(&experiment, trials, "0"),
            ]
        };
        let runs: Vec<[f64; 3]> = (0..5).map(run).collect();
        let [numpy, one, all] = [0, 1, 2].map(|figure| median(runs.iter().map(|run| run[figure])));
        println!(
            "{experiment}, millions a second: numpy {numpy:.0}, one core {one:.0}, all {all:.0} ({:.1}x)",
            all / numpy
        );
    }
    for (experiment, trials) in [("turn", 200_000_000), ("fill", 20_000_000)] {
        println!(
            "{experiment}: {:.0} million a second",
            median((0..5).map(|_| rate(experiment, trials, "0")))
        );
    }
    let [short, long] = [100_000_000, 10_000_000_000].map(peak_megabytes);
    println!("memory: {short:.1} MB for 100 million trials, {long:.1} MB for 10 billion");
    for experiment in ["coins --count 50", "dice --count 10 --sides 20", "turn", "fill --spots 20"]
    {
        let once = |_| milliseconds(time(&format!("{experiment} --trials 1"), "0"));
        println!(
            "{experiment}, with its theory, from launch to exit: {:.1} ms",
            median((0..21).map(once))
        );
    }
}

/// Whether the dice have landed. Only then is a single sum named, for the event is a range.
fn has_landed(screen: &str) -> bool {
    let after_words = screen.split("A sum of ").skip(1);
    after_words
        .map(|rest| rest.trim_start_matches(char::is_numeric))
        .any(|rest| !rest.starts_with(" to "))
}

/// Takes in frames until the dice have landed, or are in the air, and returns when that frame came.
fn wait_for_dice(guest: &mut impl Player, landed: bool) -> Instant {
    loop {
        let arrived = guest.read(ROUND).unwrap();
        if has_landed(&guest.screen()) == landed {
            return arrived;
        }
    }
}

/// The milliseconds from a tap to the frame in which its dice tumble, which follows the save. News
/// of the class comes in frames of its own, so the next frame need not be the answer.
fn tap(guest: &mut impl Player) -> f64 {
    while guest.read(Duration::ZERO).is_some() {}
    let tapped = Instant::now();
    guest.press("space");
    let answered = wait_for_dice(guest, false);
    wait_for_dice(guest, true);
    milliseconds(answered.saturating_duration_since(tapped))
}

fn think(guest: &mut impl Player) {
    let until = Instant::now() + THINKING;
    while let Some(left) = until.checked_duration_since(Instant::now()) {
        guest.read(left);
    }
}

fn class<P: Player>(way: &str, join: fn(SocketAddr, &str) -> P) {
    let home = tempfile::tempdir().unwrap();
    let flags: &[&str] = if way == "SSH" { &[] } else { &["--web", "0"] };
    let mut projector =
        Pty::start(&[&[BINARY, "serve", "--port", "0"], flags].concat(), home.path());
    projector.until("Who is here");
    let port = projector.number_after(if way == "SSH" { "ssh -p " } else { "http://127.0.0.1:" });
    let address = SocketAddr::from(([127, 0, 0, 1], port as u16));
    let mut guests: Vec<P> =
        (0..GUESTS).map(|number| join(address, &format!("P{number}"))).collect();
    projector.send("b\r").until("What the class predicts");
    let gap = 2 * THINKING / GUESTS as u32;
    together(&mut guests, gap, |guest| {
        while !guest.screen().contains("most often") {
            guest.read(ROUND).unwrap();
        }
        guest.press("space");
        wait_for_dice(guest, true);
        Vec::new()
    });

    let until = Instant::now() + ROUND;
    let at_own_pace = |guest: &mut P| {
        let mut delays = Vec::new();
        while Instant::now() < until {
            delays.push(tap(guest));
            think(guest);
        }
        delays
    };
    projector.record(Duration::from_millis(100));
    let (share, delays) = load(projector.pid(), || together(&mut guests, gap, at_own_pace));
    let mut trials = GUESTS + delays.len();
    println!("{GUESTS} rolling by {way}: {}; {share:.0}% of a core", percentiles(delays));
    let frames = projector.take_arrivals();
    let during: Vec<Instant> = frames.into_iter().filter(|&arrived| arrived < until).collect();
    let longest_gap = during.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
    println!("the projector's longest wait for a frame: {:.0} ms", milliseconds(longest_gap));

    let mut delays = Vec::new();
    let mut lags = Vec::new();
    for _ in 0..BEATS {
        let beat = Barrier::new(GUESTS);
        let tapped = OnceLock::new();
        trials += GUESTS;
        let total = format!("The class: {},{:03} trials", trials / 1000, trials % 1000);
        delays.extend(together(&mut guests, Duration::ZERO, |guest| {
            think(guest);
            if beat.wait().is_leader() {
                tapped.set(Instant::now()).unwrap();
            }
            vec![tap(guest)]
        }));
        lags.push(milliseconds(projector.arrival_of(&total) - *tapped.get().unwrap()));
    }
    println!(
        "in step: {}; the projector has them all after {:.0} ms",
        percentiles(delays),
        median(lags)
    );
}

pub fn run() {
    long_runs();
    class("SSH", serve::in_lobby);
    class("page", |address, name| web::in_lobby(address, name, web::PHONE));
}
