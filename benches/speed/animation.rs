//! What animation costs, and whether a long game gets slower or larger.

use std::time::{Duration, Instant};

use super::{BINARY, median, milliseconds, namerace, pty::Pty};

const FRAME_START: &str = "\x1b[?2026h";

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    namerace(home.path(), "players add Ann", "");
    let start = |game: &str| {
        let command = format!("play {game} --player Ann --seed 1");
        let mut pty = Pty::start(
            &[BINARY].into_iter().chain(command.split(' ')).collect::<Vec<_>>(),
            home.path(),
        );
        pty.until("How to play");
        pty.send("\r").until("give up");
        pty
    };
    println!("{:28}{:>10}{:>10}{:>10}{:>9}", "", "frames/s", "of a core", "KB/s", "seconds");
    for (name, game, key, pause) in [
        ("race, a turn after another", "race", " ", 900),
        ("DICEICLES, die after die", "diceicles", " ", 500),
        ("race, 200 spots with f", "race --spots 200", "f", 0),
    ] {
        let mut pty = start(game);
        let (began, cpu, mut bytes) = (Instant::now(), pty.cpu_seconds(), Vec::new());
        if pause == 0 {
            pty.send(key);
            while !pty.shows("next round") {
                bytes.extend(pty.record(Duration::from_millis(100)));
            }
        }
        while pause > 0 && began.elapsed().as_secs() < 10 {
            bytes.extend(pty.send(key).record(Duration::from_millis(pause)));
        }
        let seconds = began.elapsed().as_secs_f64();
        println!(
            "{name:28}{:>10.1}{:>9.1}%{:>10.1}{seconds:>9.1}",
            String::from_utf8_lossy(&bytes).matches(FRAME_START).count() as f64 / seconds,
            100.0 * (pty.cpu_seconds() - cpu) / seconds,
            bytes.len() as f64 / seconds / 1000.0,
        );
    }

    std::fs::write(home.path().join("settings.toml"), "speed = \"instant\"").unwrap();
    let mut pty = start("race --spots 200");
    for (name, keys) in [("200 spots, first turns", ""), ("200 spots, after a round", "f")] {
        pty.send(keys).record(Duration::from_millis(300));
        let turn = median((0..101).map(|_| milliseconds(pty.send(" ").until(""))));
        println!(
            "{name:28}{turn:.2} ms from key to saved frame, {:.1} MB",
            pty.resident_megabytes()
        );
    }
}
