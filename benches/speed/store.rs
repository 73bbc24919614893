//! How soon screens appear with 100,000 scores and 10,000 games stored.

use std::{fs, time::Duration};

use tempfile::TempDir;

use super::{BINARY, median, milliseconds, namerace, pty::Pty};

const REPEATS: usize = 11;

pub fn full_home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    let row = |n: u32| format!("Pupil {},{},2025-03-{:02}\n", n % 997, n * 37 % 141, 1 + n % 28);
    let scores: String = (0..100_000).map(row).collect();
    fs::write(home.path().join("scores.csv"), format!("name,score,date\n{scores}")).unwrap();
    fs::write(home.path().join("settings.toml"), "speed = \"instant\"").unwrap();
    for command in ["scores import scores.csv", "players add Ann", "players add Bo"] {
        namerace(home.path(), command, "");
    }
    for game in 0..20 {
        let command = format!("play race --plain --player Pupil{game}");
        namerace(home.path(), &command, &"\n".repeat(2000));
    }
    // Copies of those real games make up the number.
    let database = rusqlite::Connection::open(home.path().join("namerace.db")).unwrap();
    let copy = "CREATE TEMP TABLE copies AS SELECT * FROM games; UPDATE copies SET id = NULL;";
    let paste = "INSERT INTO games SELECT * FROM copies;".repeat(499);
    database.execute_batch(&format!("BEGIN; {copy} {paste} COMMIT;")).unwrap();
    home
}

pub fn run() {
    let home = full_home();
    // Each is: what to call it, the keys that lead there, the timed key, and what must show.
    let screens = [
        ("history", "", "r", "10000 games"),
        ("statistics", "", "t", "Win rate so far"),
        ("leaderboard", "2", "3", "100000 scores"),
        ("its last page", "23", "\x1b[F", "100000  Pupil"),
        ("a filter", "23/", "7", "Pupil 7"),
        // The second key is for Sudden Death, and otherwise does nothing.
        ("the Top 5", "22Ann\rBo\r\rffff", "ff", "Top 5"),
    ];
    for (name, approach, key, words) in screens {
        let time = |_| {
            let mut pty = Pty::start(&[BINARY], home.path());
            pty.until("Settings");
            pty.send(approach).record(Duration::from_millis(400));
            let elapsed = pty.send(key).until(words);
            // Time for leaderboard.csv to be rewritten, so that the next run does not inherit it.
            pty.record(Duration::from_millis(500));
            milliseconds(elapsed)
        };
        println!("{name:16}{:>7.1} ms", median((0..REPEATS).map(time)));
    }
}
