//! One guest's app, on its own thread: the same full-screen app or plain mode as anyone gets.

use std::{
    cell::RefCell,
    collections::HashMap,
    io::{self, BufWriter, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, OnceLock,
        mpsc::{Receiver, Sender},
    },
};

use ratatui::layout::Size;

use super::typing::{Reader, Typing};
use crate::{
    plain::{self, Console, Failure},
    play::narrate,
    runtime::{Driver, Link, Output, Stop, Wake},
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

pub(super) fn run(
    arrival: &Arrival,
    request: Result<Request, (u8, String)>,
    service: Service,
    input: (Sender<Wake>, Receiver<Wake>),
    out: &tokio::sync::mpsc::Sender<Out>,
    farewell: &OnceLock<String>,
) {
    let text = Pipe { out, stream: Out::Text, adds_returns: arrival.terminal.is_some() };
    let mut messages = Pipe { stream: Out::Message, ..text };
    let screen = arrival.terminal.as_ref().filter(|terminal| terminal.name != "dumb");
    let ending =
        |outcome: Result<(), Failure>| outcome.map_or_else(Failure::ending, |()| (0, None));
    let (status, message) = match (request, screen) {
        (Err((status, message)), _) => (status, Some(message)),
        (Ok(Request { command, is_plain: false }), Some(terminal)) => {
            let mut frames = Pipe { adds_returns: false, ..text };
            let outcome =
                contained(|| full_screen(arrival, terminal, command, service, input, frames));
            let _may_have_gone = frames.write_all(RESTORE);
            ending(outcome)
        }
        (Ok(Request { command: Some(_), is_plain: false }), None) => (
            2,
            Some(
                "error: the full-screen app needs a terminal: use ssh -t, or add --plain"
                    .to_owned(),
            ),
        ),
        (Ok(Request { command, .. }), _) => {
            ending(contained(|| plain_mode(arrival, command, &service, input.1, text, messages)))
        }
    };
    let (status, message) =
        farewell.get().map_or((status, message), |reason| (1, Some(reason.clone())));
    for line in message.iter().flat_map(|message| message.lines()) {
        let _may_have_gone =
            messages.write_all(format!("{}\n", narrate::printable(line)).as_bytes());
    }
    let _may_have_gone = out.blocking_send(Out::Exit(status));
}

fn contained(app: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
    let apology =
        |_| Err(Failure::refused("something went wrong in this connection. Your games are kept"));
    catch_unwind(AssertUnwindSafe(app)).unwrap_or_else(apology)
}

fn full_screen(
    arrival: &Arrival,
    terminal: &Terminal,
    command: Option<GuestCommand>,
    service: Service,
    input: (Sender<Wake>, Receiver<Wake>),
    mut output: Pipe<'_>,
) -> Result<(), Failure> {
    // Few clients send their locale, so UTF-8 is assumed. The symbols setting overrules it.
    let abilities = Abilities::detect(|name| match name {
        "TERM" => Some(terminal.name.clone()),
        "LANG" => Some("UTF-8".to_owned()),
        _ => arrival.variables.get(name).cloned(),
    });
    output.write_all(TAKE_OVER)?;
    #[cfg(test)]
    assert_ne!(terminal.name, "panic");
    let link = Link { input, output, size: terminal.size, abilities };
    let mut driver =
        Driver::start(link, Arc::new(service), Start::Join(arrival.name.clone(), command))?;
    let stop = driver.run();
    driver.finish();
    match stop {
        Stop::Exit(0) => Ok(()),
        Stop::Exit(status) => Err(Failure::Stopped(status)),
        Stop::Suspend | Stop::Continued => Err(Failure::Stopped(1)),
    }
}

fn plain_mode(
    arrival: &Arrival,
    command: Option<GuestCommand>,
    service: &Service,
    wakes: Receiver<Wake>,
    text: Pipe<'_>,
    messages: Pipe<'_>,
) -> Result<(), Failure> {
    let echoes = arrival.terminal.is_some();
    let typing = RefCell::new(Typing::new(wakes, text, echoes));
    let mut console = Console {
        input: Box::new(Reader::new(&typing)),
        output: Box::new(BufWriter::new(text)),
        messages: Box::new(messages),
        echoes,
        password: Box::new(|prompt| typing.borrow_mut().password(prompt)),
        listen: Some(Box::new(|wanted| typing.borrow_mut().listen(wanted))),
    };
    let outcome = plain::visit(&mut console, service, &arrival.name, command);
    let _may_have_gone = console.flush();
    typing.borrow().stopped.map_or(outcome, |status| Err(Failure::Stopped(status)))
}
