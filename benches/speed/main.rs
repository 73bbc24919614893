//! Every figure in `docs/performance.md`. It reads `/proc`, so it needs Linux.
//!
//! `cargo bench -- [SECTION]... [COMMAND]...` runs the named sections, or all of them, and measures
//! any other commands beside the game in `menu`.
//!
//! | What | Its target |
//! |---|---|
//! | the menu's first frame, and a key | 1.5 times bare ratatui's, and no wake-up while idle |
//! | with the full store | 50 ms for the history and statistics, 33 ms for a leaderboard |
//! | a server with 100,000 games | no move over 100 ms, and under 150 MB |
//! | animation | at most 60 frames a second, 5% of a core and 30 KB/s |
//! | solving erasers, or thin ice | 5 ms, or 100 ms and 20 MB |
//! | solving Name Chain, and a look-up | 5 ms and 0.2 ms on six rows, 100 ms and 5 ms on eight |
//! | `daily`, `explain`, the next puzzle | 50 ms, 2 ms beyond the launch, 20 ms |
//! | `simulate` on one core | 100 times Python's loop, and 1,000 perfect games of Name Chain a second |
//! | the lab's trials | twice numpy's rate |
//! | a served key, at the 95th percentile | 25 ms, or 75 ms for 200 playing in step |
//! | a server's costs | 38% of a core for 100 players, and a quarter of a local game's memory each |
//! | 200 plain moves at once | the time of 40 |
//! | the page, and a game on it | 50 KB and 300 KB |

#![expect(clippy::unwrap_used, clippy::print_stdout, reason = "a benchmark stops at any failure")]

mod animation;
mod archive;
mod classes;
mod coach;
mod crowd;
mod lab;
mod menu;
mod odds;
mod pty;
mod serve;
mod store;
mod web;

use std::{
    env,
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

const BINARY: &str = env!("CARGO_BIN_EXE_namerace");
const SECTIONS: [&str; 10] =
    ["menu", "store", "archive", "classes", "animation", "odds", "coach", "serve", "web", "lab"];

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [flag, game] = &arguments[..]
        && flag == odds::COLD
    {
        return odds::solve_from_cold(game);
    }
    // `cargo test --all-targets` runs this too, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let named = arguments.iter().map(String::as_str).filter(|argument| !argument.starts_with("--"));
    let (sections, commands): (Vec<&str>, Vec<&str>) = named.partition(|a| SECTIONS.contains(a));
    for section in SECTIONS.into_iter().filter(|s| sections.is_empty() || sections.contains(s)) {
        println!("\n== {section}");
        match section {
            "menu" => menu::run(&commands),
            "store" => store::run(),
            "archive" => archive::run(),
            "classes" => classes::run(),
            "animation" => animation::run(),
            "odds" => odds::run(),
            "coach" => coach::run(),
            "serve" => serve::run(),
            "web" => web::run(),
            "lab" => lab::run(),
            _ => {}
        }
    }
}

fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}

/// Runs a command of the game to its end.
fn namerace(home: &Path, arguments: &str, input: &str) {
    let answers = home.join("answers");
    std::fs::write(&answers, input).unwrap();
    let mut command = Command::new(BINARY);
    command.args(arguments.split(' ')).env("NAMERACE_HOME", home).current_dir(home);
    command.stdin(std::fs::File::open(answers).unwrap()).stdout(Stdio::null());
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
