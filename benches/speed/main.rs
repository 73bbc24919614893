//! Every figure in `docs/performance.md`. It reads `/proc`, so it needs Linux.
//!
//! `cargo bench -- [SECTION]... [COMMAND]...` runs the named sections, or all of them, and measures
//! any other commands beside the game in `menu`.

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
