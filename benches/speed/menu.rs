//! Start-up, key latency, idling and size, beside other programs.

use std::{path::Path, process::Command, thread, time::Duration};

use super::{BINARY, median, milliseconds, pty::Pty, store};

const LAUNCHES: usize = 41;
const IDLE: Duration = Duration::from_secs(3);

pub fn run(commands: &[&str]) {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--release", "--example", "bare"])
        .status();
    assert!(built.unwrap().success());
    let bare = Path::new(BINARY).with_file_name("examples").join("bare");
    let fresh = || tempfile::tempdir().unwrap();
    let mut programs = vec![
        ("bare ratatui", vec![bare.to_str().unwrap()], fresh()),
        ("namerace", vec![BINARY], fresh()),
        ("namerace, full store", vec![BINARY], store::full_home()),
    ];
    programs.extend(commands.iter().map(|&command| {
        (command.rsplit('/').next().unwrap(), command.split(' ').collect(), fresh())
    }));

    // Programs take turns, so that a busy moment falls on them all alike.
    let mut samples = vec![(Vec::new(), Vec::new()); programs.len()];
    for launch in 0..LAUNCHES {
        for turn in (0..programs.len()).map(|turn| (turn + launch) % programs.len()) {
            let ((_, words, home), (first_frames, keys)) = (&programs[turn], &mut samples[turn]);
            // The last program's exit is still being cleared up.
            thread::sleep(Duration::from_millis(50));
            let mut pty = Pty::start(words, home.path());
            first_frames.push(milliseconds(pty.until("")));
            pty.record(Duration::from_millis(60));
            keys.extend((0..6).map(|_| milliseconds(pty.send("\x1b[B").until(""))));
        }
    }
    println!(
        "{:22}{:>14}{:>14}{:>12}{:>12}{:>10}",
        "", "first frame", "key to frame", "wake-ups/s", "resident", "binary"
    );
    for ((name, words, home), (first_frames, keys)) in programs.iter().zip(samples) {
        let mut pty = Pty::start(words, home.path());
        pty.record(Duration::from_secs(1));
        let before = pty.wake_ups();
        pty.record(IDLE);
        println!(
            "{name:22}{:>11.2} ms{:>11.2} ms{:>12.1}{:>9.1} MB{:>7.1} MB",
            median(first_frames),
            median(keys),
            (pty.wake_ups() - before) / IDLE.as_secs_f64(),
            pty.resident_megabytes(),
            pty.binary_megabytes(),
        );
    }
}
