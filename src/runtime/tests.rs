use std::{
    io::{self, Write},
    path::Path,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use super::{
    display::{Output, TerminalDisplay},
    driver::{Driver, Link, Stop},
    wake::Wake,
};
use crate::{
    service::Service,
    store::Paths,
    tui::{Abilities, Depth, Key, Msg, Route},
};

struct Pipe(Sender<Vec<u8>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Output for Pipe {}

struct App {
    input: Sender<Wake>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    thread: JoinHandle<Stop>,
}

impl App {
    fn start(home: &Path, width: u16, unicode: bool) -> Self {
        let ((input, wakes), (pipe, output)) = (mpsc::channel(), mpsc::channel());
        let abilities = Abilities { depth: Depth::Sixteen, unicode, finger_rows: None };
        let link = Link {
            input: (input.clone(), wakes),
            display: TerminalDisplay::new(Pipe(pipe)).unwrap(),
            size: (width, 24).into(),
            abilities,
            crowd: super::Crowd::default(),
        };
        let paths = Some(Paths::within(home, home));
        let service = Arc::new(Service::seeded(paths, Duration::from_secs(600), width.into()));
        let thread = thread::spawn(|| Driver::start(link, service, Route::Menu).unwrap().run());
        let mut parser = vt100::Parser::default();
        parser.screen_mut().set_size(24.try_into().unwrap(), width.try_into().unwrap());
        Self { input, output, parser, thread }
    }

    fn answer(&mut self, keys: &str, words: &str) -> String {
        for c in keys.chars() {
            self.input
                .send(Wake::Msg(Msg::Key(if c == '\r' { Key::Enter } else { Key::Char(c) })))
                .unwrap();
        }
        while !self.parser.screen().contents().contains(words) {
            self.parser.process(&self.output.recv_timeout(Duration::from_secs(60)).unwrap());
        }
        self.parser.screen().contents()
    }
}

#[test]
fn two_apps_run_in_one_process_each_with_its_own_terminal() {
    let home = tempfile::tempdir().unwrap();
    let (mut narrow, mut wide) =
        (App::start(home.path(), 80, false), App::start(home.path(), 120, true));
    narrow.answer("1Ann\r", "How to play");
    wide.answer("1Bo\r", "How to play");
    let (ann, bo) = (narrow.answer("\r ", "takes it"), wide.answer("\r ", "takes it"));
    assert!(ann.is_ascii() && ann.contains("Ann") && !ann.contains("Bo "));
    assert!(bo.contains("● Bo") && bo.lines().any(|line| line.chars().count() > 100));

    narrow.input.send(Wake::quit(3)).unwrap();
    assert_eq!(narrow.thread.join().unwrap(), Stop::Exit(3));
    wide.answer("qlr", "2 games");
    wide.input.send(Wake::quit(0)).unwrap();
    assert_eq!(wide.thread.join().unwrap(), Stop::Exit(0));
}

#[test]
fn a_locked_database_holds_back_the_step_but_not_the_keys() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings.toml"), "speed = \"instant\"").unwrap();
    let mut app = App::start(home.path(), 80, true);
    app.answer("1Ann\r", "How to play");
    app.answer("\r ", "turn 1");
    let lock = rusqlite::Connection::open(home.path().join("namerace.db")).unwrap();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    app.answer(" ?", "Keys");
    assert!(app.answer("x", "Waiting for the disk").contains("turn 1"));
    drop(lock);
    app.answer("", "turn 2");
}
