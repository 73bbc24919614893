//! The real binary, each time in a home folder of its own.
//!
//! The modules that are marked for Unix need a pty, signals or `sh`. On Windows the server and the
//! screens are tested only in the library's own process.

#![cfg(test)]

mod backup;
#[cfg(unix)]
mod browser;
mod chain;
mod classes;
mod commands;
mod import;
mod lab;
mod odds;
mod plain;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod serve;
mod store;
#[cfg(unix)]
mod terminal;

use std::{
    fs,
    io::{self, Read, Write},
    path::PathBuf,
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_namerace");

/// Only a failing test waits this long.
const LIMIT: Duration = Duration::from_secs(60);

struct Home(tempfile::TempDir);

#[derive(Debug)]
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with_players() -> Self {
        let home = Self::new();
        home.run("players add Ann").ok();
        home.run("players add Bo").ok();
        home
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(file), content).unwrap();
    }

    fn sql(&self, statements: &str) {
        let database = rusqlite::Connection::open(self.path("namerace.db")).unwrap();
        database.execute_batch(statements).unwrap();
    }

    /// Arguments are split at spaces, and files are found in the home folder.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("NAMERACE_HOME", self.0.path()).env("TZ", "UTC");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn spawn(&self, arguments: &str, input: &str) -> Child {
        let mut child = self.command(arguments).spawn().unwrap();
        let _may_have_exited = child.stdin.take().unwrap().write_all(input.as_bytes());
        child
    }

    fn feed(&self, arguments: &str, input: &str) -> Run {
        Run::of(self.spawn(arguments, input))
    }

    fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json")).ok()).unwrap()
    }
}

impl Run {
    fn of(mut child: Child) -> Self {
        fn read(stream: Option<impl Read + Send + 'static>) -> thread::JoinHandle<String> {
            thread::spawn(|| {
                stream.map(|stream| io::read_to_string(stream).unwrap()).unwrap_or_default()
            })
        }
        drop(child.stdin.take());
        let [out, err] = [read(child.stdout.take()), read(child.stderr.take())];
        let status = wait_for(&mut child).code();
        Self { status, out: out.join().unwrap(), err: err.join().unwrap() }
    }

    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    fn fails(self, status: i32, words: &str) {
        assert!(
            self.status == Some(status) && self.err.contains(words) && self.out.is_empty(),
            "{self:?}"
        );
    }
}

/// Waits for a process to end. One that does not is killed, and fails the test.
#[track_caller]
fn wait_for(child: &mut Child) -> ExitStatus {
    let deadline = Instant::now() + LIMIT;
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    panic!("the process is still running");
}

/// Enough empty lines to play a small Classic game to its end.
fn play_on() -> String {
    "\n".repeat(1000)
}
