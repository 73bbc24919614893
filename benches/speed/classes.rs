//! A teacher's screens and commands, for a usual class and for a very large one.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use super::{BINARY, median, milliseconds, namerace, pty::Pty, store::full_home};

const REPEATS: usize = 7;
const CLASSES: usize = 12;

pub fn run() {
    for (pupils, games) in [(30, 150), (4990, 10_000)] {
        println!("{pupils} pupils, {games} games");
        let folder = full_home();
        let home = folder.path();
        write_list(home, pupils);
        for class in 0..CLASSES {
            namerace(home, &format!("classes add {class}A"), "");
            namerace(home, &format!("players import list.csv --yes --class {class}A"), "");
        }
        add_lesson(home, games);

        // Each is: what to call it, the keys that lead there, the timed keys, and what must show.
        let screens = [
            ("the classes", "", "h", "not met yet"),
            ("a list's preview", "pitlist.csv", "\r", "new names"),
            ("another column", "pitlist.csv\r", "1", "name c"),
        ];
        for (name, approach, key, words) in screens {
            report(name, || {
                let mut pty = Pty::start(&[BINARY], home);
                pty.until("Settings");
                pty.send(approach).record(Duration::from_millis(500));
                pty.send(key).until(words)
            });
        }
        for command in ["classes", "players import list.csv --dry-run", "workbooks save"] {
            report(command, || {
                let started = Instant::now();
                namerace(home, command, "");
                started.elapsed()
            });
        }
    }
}

fn report(name: &str, time: impl Fn() -> Duration) {
    println!("  {name:36}{:>7.1} ms", median((0..REPEATS).map(|_| milliseconds(time()))));
}

fn write_list(home: &Path, pupils: usize) {
    let row = |n: usize| format!("{n};Nowak-{n};Zoë;9A\n");
    let rows: String = (0..pupils).map(row).collect();
    fs::write(home.join("list.csv"), format!("Register\n\nID;Surname;Forename;Form\n{rows}"))
        .unwrap();
}

/// Gives those in no class a lesson, with the first class's list and some of the stored games.
fn add_lesson(home: &Path, games: usize) {
    let mut folders =
        fs::read_dir(home.join("classes")).unwrap().map(|entry| entry.unwrap().path());
    let class = folders.find(|folder| folder.is_dir()).unwrap().join("namerace.db");
    let database = rusqlite::Connection::open(home.join("namerace.db")).unwrap();
    database.execute("ATTACH ? AS class", [class.to_str()]).unwrap();
    let statements = format!(
        "INSERT INTO lesson_records VALUES (1, 1000 * unixepoch());
         INSERT INTO attendance SELECT 1, name_key, name, 1, 0, 0 FROM class.players;
         INSERT INTO attendance SELECT DISTINCT 1, first_key, first_name, 1, 0, 0 FROM games;
         INSERT INTO lesson_games SELECT 1, id, 1 FROM games LIMIT {games};"
    );
    database.execute_batch(&statements).unwrap();
}
