//! A program in a pseudo-terminal, and the screen that it draws.

use std::{
    io::{Read, Write},
    sync::mpsc::{self, Receiver},
    thread,
    time::Instant,
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use super::{BINARY, Home, LIMIT};

pub struct Pty {
    pub parser: vt100::Parser,
    pub raw: Vec<u8>,
    master: Box<dyn MasterPty + Send>,
    writer: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    child: Box<dyn Child + Send + Sync>,
    /// The terminal's modes before the program ran.
    modes: String,
}

impl Pty {
    pub fn app(home: &Home, arguments: &str) -> Self {
        Self::shell(home, &format!("exec \"$0\" {arguments}"))
    }

    /// A shell script in which `$0` is the binary.
    pub fn shell(home: &Home, script: &str) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", script, BINARY]);
        command.env_clear();
        command.env("NAMERACE_HOME", home.0.path());
        command.env("TERM", "xterm-256color");
        command.env("LANG", "C.UTF-8");
        let child = pair.slave.spawn_command(command).unwrap();

        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut chunk = [0; 65536];
            while let Ok(count @ 1..) = reader.read(&mut chunk)
                && sender.send(chunk[..count].to_vec()).is_ok()
            {}
        });
        let (writer, master) = (pair.master.take_writer().unwrap(), pair.master);
        Self {
            parser: vt100::Parser::default(),
            raw: Vec::new(),
            master,
            writer,
            output,
            child,
            modes,
        }
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.writer.write_all(bytes.as_ref()).unwrap();
        self
    }

    fn take(&mut self, chunk: &[u8]) {
        self.parser.process(chunk);
        self.raw.extend(chunk);
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + LIMIT;
        while !holds(self) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(chunk) => self.take(&chunk),
                Err(_) => panic!("never saw {what:?} in:\n{}", self.parser.screen().contents()),
            }
        }
        self
    }

    #[track_caller]
    pub fn see(&mut self, words: &str) -> &mut Self {
        self.until(words, |pty| pty.parser.screen().contents().contains(words))
    }

    /// A change of mode sends no output to wait for, so it is polled.
    pub fn await_no_echo(&mut self) -> &mut Self {
        let deadline = Instant::now() + LIMIT;
        while format!("{:?}", self.master.get_termios()) == self.modes {
            assert!(Instant::now() < deadline);
            thread::yield_now();
        }
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        let [height, width] =
            [rows.clamp(2, 200), cols.clamp(2, 500)].map(|n| n.try_into().unwrap());
        self.parser.screen_mut().set_size(height, width);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal)
            .unwrap();
        self
    }

    #[track_caller]
    pub fn assert_restored(&self) {
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes);
    }

    /// Waits for the end, checks that the terminal is as it was, and returns the exit status.
    #[track_caller]
    pub fn exit(&mut self) -> u32 {
        loop {
            match self.output.recv_timeout(LIMIT) {
                Ok(chunk) => self.take(&chunk),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
                Err(_) => panic!("still running:\n{}", self.parser.screen().contents()),
            }
        }
        self.assert_restored();
        self.child.wait().unwrap().exit_code()
    }

    /// Closes the window, and returns the exit status.
    pub fn close(self) -> u32 {
        let Self { master, mut writer, output, mut child, .. } = self;
        // The reading thread lets go of the terminal at its next chunk, which this key causes.
        drop(output);
        writer.write_all(b"?").unwrap();
        drop((writer, master));
        let (sender, status) = mpsc::channel();
        thread::spawn(move || sender.send(child.wait().unwrap().exit_code()));
        status.recv_timeout(LIMIT).unwrap()
    }
}
