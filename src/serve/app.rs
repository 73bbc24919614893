//! One guest's app, on its own thread: the same full-screen app or plain mode as anyone gets.

use std::{
    cell::RefCell,
    collections::HashMap,
    io::{self, BufWriter, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, mpsc::Receiver},
};

use ratatui::layout::Size;

use super::{
    client::GuestClient,
    typing::{Reader, Typing},
};
use crate::{
    plain::{self, Console, Failure},
    play::narrate,
    runtime::{Crowd, Driver, Link, Output, Stop, Wake},
    service::{GuestCommand, Service},
    tui::{Start, theme::Abilities},
};

/// Each cell takes memory, so a guest's screen is kept smaller than the local one can be.
const LARGEST: Size = Size::new(300, 100);
/// The alternate screen and bracketed paste.
const TAKE_OVER: &[u8] = b"\x1b[?1049h\x1b[?2004h";
/// Undoes those, the mouse, a frame that was cut short, the colours and the hidden cursor.
const RESTORE: &[u8] = b"\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?2026l\x1b[0m\x1b[?1049l\x1b[?25h";

/// What a guest's command asks for.
#[derive(Debug, Default)]
pub(crate) struct Request {
    pub(crate) command: Option<GuestCommand>,
    pub(crate) is_plain: bool,
}

/// All that a client has said about itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Arrival {
    pub(super) name: String,
    /// The fingerprint of a key that the client has shown to be its own.
    pub(super) key: Option<String>,
    pub(super) terminal: Option<Terminal>,
    pub(super) variables: HashMap<&'static str, String>,
    pub(super) command: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Terminal {
    pub(super) name: String,
    pub(super) size: Size,
}

/// The size to use for a terminal that claims this one. Zero means that it does not know.
pub(super) fn screen_size(columns: u32, rows: u32) -> Size {
    let clamp = |length: u32, usual: u16, most: u16| match length {
        0 => usual,
        _ => u16::try_from(length).unwrap_or(most).min(most),
    };
    Size::new(clamp(columns, 80, LARGEST.width), clamp(rows, 24, LARGEST.height))
}

pub(super) enum Out {
    Text(Vec<u8>),
    /// For the client's standard error.
    Message(Vec<u8>),
    Exit(u8),
}

#[derive(Clone, Copy)]
struct Pipe<'a> {
    out: &'a tokio::sync::mpsc::Sender<Out>,
    stream: fn(Vec<u8>) -> Out,
    /// A raw terminal needs a carriage return before each line feed.
    adds_returns: bool,
}

impl Write for Pipe<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = if self.adds_returns {
            bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
        } else {
            bytes.to_vec()
        };
        self.out
            .blocking_send((self.stream)(sent))
            .map(|()| bytes.len())
            .map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Output for Pipe<'_> {}

/// All that a guest's app is given.
pub(super) struct App {
    pub(super) arrival: Arrival,
    pub(super) service: Service,
    pub(super) client: Arc<GuestClient>,
    pub(super) wakes: Receiver<Wake>,
    pub(super) out: tokio::sync::mpsc::Sender<Out>,
    pub(super) crowd: Crowd,
}

impl App {
    /// `request` is the guest's command, or else the exit status and the reason for refusing it.
    pub(super) fn run(self, request: Result<Request, (u8, String)>) {
        let client = Arc::clone(&self.client);
        let out = self.out.clone();
        let adds_returns = self.arrival.terminal.is_some();
        let text = Pipe { out: &out, stream: Out::Text, adds_returns };
        let mut messages = Pipe { stream: Out::Message, ..text };

        let (status, message) = match request {
            Ok(request) => self.serve(request, text).map_or_else(Failure::ending, |()| (0, None)),
            Err((status, message)) => (status, Some(message)),
        };
        let (status, message) = match client.farewell.get() {
            Some(farewell) => (1, Some(farewell.clone())),
            None => (status, message),
        };
        // The guest may have gone by now.
        for line in message.iter().flat_map(|message| message.lines()) {
            let _ = messages.write_all(format!("{}\n", narrate::printable(line)).as_bytes());
        }
        let _ = out.blocking_send(Out::Exit(status));
    }

    fn serve(self, request: Request, text: Pipe<'_>) -> Result<(), Failure> {
        let Request { command, is_plain } = request;
        let screen = self.arrival.terminal.clone().filter(|terminal| terminal.name != "dumb");
        match screen {
            Some(terminal) if !is_plain => {
                let mut frames = Pipe { adds_returns: false, ..text };
                let outcome = contained(|| self.full_screen(&terminal, command, frames));
                // The guest may have gone by now.
                let _ = frames.write_all(RESTORE);
                outcome
            }
            None if !is_plain && command.is_some() => Err(Failure::usage(
                "the full-screen app needs a terminal: use ssh -t, or add --plain",
            )),
            _ => contained(|| self.plain_mode(command, text)),
        }
    }

    fn full_screen(
        self,
        terminal: &Terminal,
        command: Option<GuestCommand>,
        mut output: Pipe<'_>,
    ) -> Result<(), Failure> {
        // Few clients send their locale, so UTF-8 is assumed. The symbols setting overrules it.
        let abilities = Abilities::detect(|name| match name {
            "TERM" => Some(terminal.name.clone()),
            "LANG" => Some("UTF-8".to_owned()),
            _ => self.arrival.variables.get(name).cloned(),
        });
        output.write_all(TAKE_OVER)?;
        #[cfg(test)]
        assert_ne!(terminal.name, "panic");
        let input = (self.client.wakes.clone(), self.wakes);
        let link = Link { input, output, size: terminal.size, abilities, crowd: self.crowd };
        let start = Start::Join(self.arrival.name, command);
        let mut driver = Driver::start(link, Arc::new(self.service), start)?;
        let stop = driver.run();
        driver.finish();
        match stop {
            Stop::Exit(0) => Ok(()),
            Stop::Exit(status) => Err(Failure::Stopped(status)),
            Stop::Suspend | Stop::Continued => Err(Failure::Stopped(1)),
        }
    }

    fn plain_mode(self, command: Option<GuestCommand>, text: Pipe<'_>) -> Result<(), Failure> {
        let echoes = self.arrival.terminal.is_some();
        let typing = RefCell::new(Typing::new(self.wakes, text, echoes));
        let mut console = Console {
            input: Box::new(Reader::new(&typing)),
            output: Box::new(BufWriter::new(text)),
            messages: Box::new(Pipe { stream: Out::Message, ..text }),
            echoes,
            password: Box::new(|prompt| typing.borrow_mut().password(prompt)),
            listen: Some(Box::new(|wanted| typing.borrow_mut().listen(wanted))),
        };
        let outcome = plain::visit(&mut console, &self.service, &self.arrival.name, command);
        // The guest may have gone by now.
        let _ = console.flush();
        typing.borrow().stopped.map_or(outcome, |status| Err(Failure::Stopped(status)))
    }
}

/// A panic in a guest's app ends only that guest's visit.
fn contained(app: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
    catch_unwind(AssertUnwindSafe(app)).unwrap_or_else(|_| {
        Err(Failure::refused("something went wrong in this connection. Your games are kept"))
    })
}
