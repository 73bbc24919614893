//! The coach: an explanation, and a new puzzle.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use super::{BINARY, median, milliseconds};

const EXAMPLE: &str = "x..x../o...../.....o/.o.x../.o..x./......";
/// An empty board has the most routes to count.
const EMPTY: &str = "....../....../....../....../....../......";
const RUNS: usize = 20;
const PUZZLES_IN_A_RUN: usize = 15;

fn output(arguments: &str) -> String {
    let output = Command::new(BINARY).args(arguments.split(' ')).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

fn explain(board: &str, row: usize, spot: usize) -> String {
    format!("explain --json --mover x --board {board} --row {row} --spot {spot}")
}

/// Solves a run in plain mode, and returns the time from each answer to the next puzzle's prompt.
fn solve_a_run(home: &Path) -> Vec<f64> {
    let mut command = Command::new(BINARY);
    command.args(["puzzles", "--plain", "--player", "Ann"]).env("NAMERACE_HOME", home);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut screen = BufReader::new(child.stdout.take().unwrap());
    let mut next_puzzle = || {
        let mut text = Vec::new();
        screen.read_until(b'>', &mut text).unwrap();
        String::from_utf8(text).unwrap()
    };
    let mut times = Vec::new();
    let mut text = next_puzzle();
    for _ in 0..PUZZLES_IN_A_RUN {
        let best = best_spot(&text);
        let started = Instant::now();
        writeln!(child.stdin.as_mut().unwrap(), "{best}").unwrap();
        text = next_puzzle();
        times.push(milliseconds(started.elapsed()));
    }
    drop(child.stdin.take());
    child.wait().unwrap();
    times
}

/// Asks `explain` for the answer to the puzzle that plain mode has just read out.
fn best_spot(text: &str) -> String {
    let rows = text.lines().filter_map(|line| line.trim().strip_prefix("Row "));
    let marks = |row: &str| row.split_whitespace().skip(1).take(6).collect::<String>();
    let rows: Vec<String> = rows.map(marks).collect();
    let (_, prompt) = text.rsplit_once("in row ").unwrap();
    let row: usize = prompt[..1].parse().unwrap();
    let any_spot = rows[row - 1].find('.').unwrap() + 1;
    let answer = output(&explain(&rows.join("/"), row, any_spot));
    serde_json::from_str::<serde_json::Value>(&answer).unwrap()["best"].to_string()
}

pub fn run() {
    let commands = ["--version".to_owned(), explain(EXAMPLE, 3, 3), explain(EMPTY, 3, 1)];
    let time = |arguments: &String| {
        let started = Instant::now();
        assert!(!output(arguments).is_empty());
        milliseconds(started.elapsed())
    };
    let runs: Vec<[f64; 3]> = (0..201).map(|_| commands.each_ref().map(time)).collect();
    let [launch, example, empty] = [0, 1, 2].map(|which| median(runs.iter().map(|run| run[which])));
    println!(
        "`explain` beyond a launch of {launch:.2} ms: {:.2} ms in mid-game, {:.2} ms on an empty board",
        example - launch,
        empty - launch
    );

    let home = tempfile::tempdir().unwrap();
    let mut times: Vec<f64> = (0..RUNS).flat_map(|_| solve_a_run(home.path())).collect();
    times.sort_by(f64::total_cmp);
    let [middle, high, slowest] =
        [50, 95, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!(
        "from an answer to the next of {} puzzles: median {middle:.1} ms, 95th percentile {high:.1} ms, slowest {slowest:.1} ms",
        times.len()
    );
}
