//! A program in a 120x40 pseudo-terminal, with its output timed as it arrives.

use std::{
    fs,
    io::{Read, Write},
    path::Path,
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// A frame is over when nothing more has come for this long.
const QUIET: Duration = Duration::from_millis(15);
const LIMIT: Duration = Duration::from_secs(60);
/// Questions that some programs wait on at start-up, with a terminal's answers.
const ANSWERS: [(&str, &str); 2] = [("\x1b[6n", "\x1b[1;1R"), ("\x1b[c", "\x1b[?62c")];

pub struct Pty {
    /// When the program was started, or last sent a key.
    since: Instant,
    parser: vt100::Parser,
    writer: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    child: Box<dyn Child + Send + Sync>,
    _master: Box<dyn MasterPty + Send>,
}

impl Pty {
    /// Every program gets `home` for all its files.
    pub fn start(words: &[&str], home: &Path) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize { rows: 40, cols: 120, ..PtySize::default() })
            .unwrap();
        let mut command = CommandBuilder::new(words[0]);
        command.args(&words[1..]);
        for name in ["NAMERACE_HOME", "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            command.env(name, home);
        }
        for (name, value) in
            [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LC_ALL", "C.UTF-8")]
        {
            command.env(name, value);
        }
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut chunk = [0; 65536];
            while let Ok(count @ 1..) = reader.read(&mut chunk)
                && sender.send((Instant::now(), chunk[..count].to_vec())).is_ok()
            {}
        });
        let parser = vt100::Parser::new(40.try_into().unwrap(), 120.try_into().unwrap(), 0);
        let (writer, since) = (pair.master.take_writer().unwrap(), Instant::now());
        let child = pair.slave.spawn_command(command).unwrap();
        Self { since, parser, writer, output, child, _master: pair.master }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.since = Instant::now();
        self.writer.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn receive(&mut self, patience: Duration) -> Option<(Instant, Vec<u8>)> {
        let (when, chunk) = self.output.recv_timeout(patience).ok()?;
        let text = String::from_utf8_lossy(&chunk);
        for (_, answer) in ANSWERS.iter().filter(|(question, _)| text.contains(question)) {
            self.writer.write_all(answer.as_bytes()).unwrap();
        }
        Some((when, chunk))
    }

    /// The time to the last byte of the first burst of output that leaves these words on screen.
    pub fn until(&mut self, words: &str) -> Duration {
        loop {
            let Some((mut last, mut burst)) = self.receive(LIMIT) else {
                panic!("never saw {words:?} in:\n{}", self.parser.screen().contents());
            };
            while let Some((when, chunk)) = self.receive(QUIET) {
                last = when;
                burst.extend(chunk);
            }
            self.parser.process(&burst);
            let screen = self.parser.screen().contents();
            if screen.contains(words) && !screen.trim().is_empty() {
                return last - self.since;
            }
        }
    }

    /// Everything written in the next stretch of time.
    pub fn record(&mut self, length: Duration) -> Vec<u8> {
        let (end, mut bytes) = (Instant::now() + length, Vec::new());
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            bytes.extend(self.receive(left).map(|(_, chunk)| chunk).unwrap_or_default());
        }
        self.parser.process(&bytes);
        bytes
    }

    /// When each piece of output that has yet to be read came.
    pub fn take_arrivals(&mut self) -> Vec<Instant> {
        let mut arrivals = Vec::new();
        while let Some((when, chunk)) = self.receive(Duration::ZERO) {
            self.parser.process(&chunk);
            arrivals.push(when);
        }
        arrivals
    }

    /// When the first output came that leaves these words on screen.
    pub fn arrival_of(&mut self, words: &str) -> Instant {
        loop {
            let (when, chunk) = self.receive(LIMIT).unwrap();
            self.parser.process(&chunk);
            if self.shows(words) {
                return when;
            }
        }
    }

    pub fn number_after(&self, words: &str) -> u32 {
        let screen = self.parser.screen().contents();
        let (_, rest) = screen.split_once(words).unwrap();
        rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.parser.screen().contents().contains(words)
    }

    fn proc(&self) -> String {
        format!("/proc/{}", self.pid())
    }

    fn over_threads(&self, file: &str, read: impl Fn(&str) -> f64) -> f64 {
        let threads = fs::read_dir(self.proc() + "/task").unwrap().flatten();
        threads
            .filter_map(|thread| fs::read_to_string(thread.path().join(file)).ok())
            .map(|text| read(&text))
            .sum()
    }

    pub fn wake_ups(&self) -> f64 {
        self.over_threads("status", |status| field(status, "voluntary_ctxt_switches:"))
    }

    pub fn cpu_seconds(&self) -> f64 {
        self.over_threads("schedstat", |stat| field(stat, "") / 1e9)
    }

    pub fn resident_megabytes(&self) -> f64 {
        field(&fs::read_to_string(self.proc() + "/status").unwrap(), "VmRSS:") * 1024.0 / 1e6
    }

    pub fn binary_megabytes(&self) -> f64 {
        fs::metadata(self.proc() + "/exe").unwrap().len() as f64 / 1e6
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The number after a label in a file of `/proc`.
pub fn field(text: &str, label: &str) -> f64 {
    let rest = text.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    rest.split_whitespace().next().unwrap().parse().unwrap()
}
