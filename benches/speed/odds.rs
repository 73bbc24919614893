//! The solvers, and `simulate` against a Python loop.

use std::{
    env, fs,
    hint::black_box,
    process::{Command, Stdio},
    time::Instant,
};

use namerace::{
    odds::win,
    rules::{BoardSize, Game, Rules},
};

use super::{BINARY, median, milliseconds, pty::field};

/// Makes the benchmark a fresh process that solves one game.
pub const COLD: &str = "--cold";
const GAMES: [&str; 8] = [
    "race 6",
    "race 200",
    "erasers 6",
    "erasers 20",
    "diceicles",
    "thin ice",
    "chain 6",
    "chain 8",
];
const SIMULATED: f64 = 3e6;

fn game(name: &str) -> Game {
    let race = |spots: &str, rules| Game::race(spots.parse::<BoardSize>().unwrap(), rules).unwrap();
    match name.split_once(' ') {
        Some(("race", spots)) => race(spots, Rules::Classic),
        Some(("erasers", spots)) => race(spots, Rules::Tactics),
        Some(("chain", side)) => Game::chain(side.parse().unwrap()).unwrap(),
        Some(_) => Game::diceicles(Rules::Tactics),
        None => Game::diceicles(Rules::Classic),
    }
}

/// Prints the milliseconds taken and the megabytes by which the process grew at its peak.
pub fn solve_from_cold(name: &str) {
    let memory =
        |label| field(&fs::read_to_string("/proc/self/status").unwrap(), label) * 1024.0 / 1e6;
    let (game, before, started) = (game(name), memory("VmRSS:"), Instant::now());
    black_box(win(&game));
    println!("{} {}", milliseconds(started.elapsed()), memory("VmHWM:") - before);
}

fn numbers(command: &mut Command) -> Vec<f64> {
    let output = String::from_utf8(command.output().unwrap().stdout).unwrap();
    output.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

/// The slowest position of one game, each position taken at its median time. In Name Chain that is
/// after a coin, which takes the odds and every swing.
fn slowest_look_up(mut game: Game) -> f64 {
    let mut slowest: f64 = 0.0;
    for step in (0..5000_usize).map(|step| step * step / 7) {
        let time = |_| {
            let started = Instant::now();
            black_box(win(black_box(&game)));
            milliseconds(started.elapsed())
        };
        slowest = slowest.max(median((0..5).map(time)));
        let inputs = game.legal_inputs();
        let Some(index) = step.checked_rem(inputs.len()) else { break };
        game.step(inputs[index], |_| {}).unwrap();
    }
    slowest
}

pub fn run() {
    println!("{:12}{:>14}{:>10}{:>18}", "", "from cold", "memory", "slowest look-up");
    for name in GAMES {
        let cold = |_| numbers(Command::new(env::current_exe().unwrap()).args([COLD, name]));
        let runs: Vec<Vec<f64>> = (0..11).map(cold).collect();
        let [time, memory] = [0, 1].map(|figure| median(runs.iter().map(|run| run[figure])));
        println!(
            "{name:12}{time:>11.2} ms{memory:>7.1} MB{:>15.4} ms",
            slowest_look_up(game(name))
        );
    }

    let home = tempfile::tempdir().unwrap();
    let daily = |day| {
        let started = Instant::now();
        super::namerace(
            home.path(),
            &format!("daily --plain --player Ann --date 2026-03-{day:02}"),
            "",
        );
        milliseconds(started.elapsed())
    };
    let days: Vec<f64> = (1..=31).map(daily).collect();
    let slowest = days.iter().copied().fold(0.0, f64::max);
    println!(
        "`daily` from launch to exit: {:.1} ms, and {slowest:.1} ms on the slowest of 31 days",
        median(days)
    );

    let simulate = |game: &str, games: f64, cores: &str| {
        let mut command = Command::new(BINARY);
        command.args(format!("simulate {game} --json --games {games}").split(' '));
        let started = Instant::now();
        assert!(
            command
                .env("RAYON_NUM_THREADS", cores)
                .stdout(Stdio::null())
                .status()
                .unwrap()
                .success()
        );
        games / started.elapsed().as_secs_f64()
    };
    let perfect = median((0..7).map(|_| simulate("chain --levels perfect,perfect", 2048.0, "1")));
    println!("perfect games of Name Chain a second, on one core: {perfect:.0}");
    let simulate = |cores| simulate("race", SIMULATED, cores);
    let python = || numbers(Command::new("python3").arg("benches/plain_loop.py"))[0];
    let runs: Vec<[f64; 3]> = (0..7).map(|_| [python(), simulate("1"), simulate("0")]).collect();
    let [python, one, all] = [0, 1, 2].map(|figure| median(runs.iter().map(|run| run[figure])));
    println!(
        "six-spot games a second: Python {python:.0}, one core {one:.0} ({:.0}x), all cores {all:.0}",
        one / python
    );
}
