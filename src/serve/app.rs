//! One guest's app, on its own thread: the same full-screen app or plain mode as anyone gets.

use std::{
    cell::RefCell,
    io::{self, BufWriter, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, mpsc::Receiver},
};

use ratatui::layout::Size;

use super::{
    client::GuestClient,
    typing::{Keyboard, Reader, Typing},
};
use crate::{
    plain::{Console, Failure},
    play::narrate,
    runtime::{Crowd, Display, Driver, Link, Stop, Wake},
    service::{GuestCommand, Origin, Service},
    tui::{Abilities, Route},
};

/// Each cell takes memory, so a guest's screen is kept smaller than the local one can be.
const LARGEST: Size = Size::new(300, 100);

/// What a guest's command asks for.
#[derive(Debug, Default)]
pub(crate) struct Request {
    pub(crate) command: Option<GuestCommand>,
    pub(crate) is_plain: bool,
}

/// How a visit ends: an exit status, and anything to tell the guest.
pub(super) type Ending = (u8, Option<String>);

/// What a way of connecting runs for its guest.
pub(super) trait Program: Send + 'static {
    /// Who the client at this address is.
    fn origin(&self, address: String) -> Origin;

    /// Whether bytes come from a raw terminal, and go to one.
    fn has_terminal(&self) -> bool;

    fn run(self, app: App) -> Ending;
}

/// The size to use for a screen that claims this one. Zero means that it does not know.
pub(super) fn screen_size(columns: u32, rows: u32) -> Size {
    let clamp = |length: u32, usual: u16, most: u16| match length {
        0 => usual,
        _ => u16::try_from(length).unwrap_or(most).min(most),
    };
    Size::new(clamp(columns, 80, LARGEST.width), clamp(rows, 24, LARGEST.height))
}

pub(super) enum Out {
    Text(Vec<u8>),
    /// For what is kept apart from the game's own text, as on standard error.
    Message(Vec<u8>),
    Exit(u8),
}

/// The way from an app to its connection. A write waits while the client is behind.
#[derive(Clone)]
pub(super) struct Pipe {
    out: tokio::sync::mpsc::Sender<Out>,
    stream: fn(Vec<u8>) -> Out,
    /// A raw terminal needs a carriage return before each line feed.
    adds_returns: bool,
}

impl Pipe {
    pub(super) const fn new(out: tokio::sync::mpsc::Sender<Out>, adds_returns: bool) -> Self {
        Self { out, stream: Out::Text, adds_returns }
    }

    /// A pipe that sends bytes just as they are written.
    pub(super) fn raw(&self) -> Self {
        Self { adds_returns: false, ..self.clone() }
    }

    /// A pipe that makes something else of each write.
    pub(super) fn sending(&self, stream: fn(Vec<u8>) -> Out) -> Self {
        Self { stream, ..self.clone() }
    }
}

impl Write for Pipe {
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

/// All that a guest's app is given.
pub(super) struct App {
    pub(super) service: Service,
    pub(super) client: Arc<GuestClient>,
    pub(super) wakes: Receiver<Wake>,
    pub(super) output: Pipe,
    pub(super) crowd: Crowd,
}

impl App {
    /// Runs a program unless there is a reason to refuse it, and then tells the guest how it ended.
    pub(super) fn run(self, program: impl Program, refusal: Option<String>) {
        let client = Arc::clone(&self.client);
        let mut messages = self.output.sending(Out::Message);
        let (status, message) = match refusal {
            Some(reason) => (1, Some(reason)),
            None => program.run(self),
        };
        let (status, message) = match client.farewell.get() {
            Some(farewell) => (1, Some(farewell.clone())),
            None => (status, message),
        };
        // The guest may have gone by now.
        for line in message.iter().flat_map(|message| message.lines()) {
            let _ = messages.write_all(format!("{}\n", narrate::printable(line)).as_bytes());
        }
        let _ = messages.out.blocking_send(Out::Exit(status));
    }

    pub(super) fn full_screen(
        self,
        display: impl Display,
        size: Size,
        abilities: Abilities,
        start: Route,
    ) -> Result<(), Failure> {
        let input = (self.client.wakes.clone(), self.wakes);
        let link = Link { input, display, size, abilities, crowd: self.crowd };
        let mut driver = Driver::start(link, Arc::new(self.service), start)?;
        let stop = driver.run();
        driver.finish();
        match stop {
            Stop::Exit(0) => Ok(()),
            Stop::Exit(status) => Err(Failure::Stopped(status)),
            Stop::Suspend | Stop::Continued => Err(Failure::Stopped(1)),
        }
    }

    /// Gives `talk` a console that writes to `text`, and reads what the guest types.
    pub(super) fn plain_mode(
        self,
        text: Pipe,
        keyboard: Keyboard,
        talk: impl FnOnce(&mut Console<'_>, &Service) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let typing = RefCell::new(Typing::new(self.wakes, text.clone(), keyboard));
        let mut console = Console {
            input: Box::new(Reader::new(&typing)),
            messages: Box::new(text.sending(Out::Message)),
            output: Box::new(BufWriter::new(text)),
            echoes: keyboard.echoes(),
            password: Box::new(|prompt| typing.borrow_mut().password(prompt)),
            listen: Some(Box::new(|wanted| typing.borrow_mut().listen(wanted))),
            guest: Some(&self.service),
        };
        let outcome = talk(&mut console, &self.service);
        // The guest may have gone by now.
        let _ = console.flush();
        typing.borrow().stopped.map_or(outcome, |status| Err(Failure::Stopped(status)))
    }
}

/// Runs part of an app, in which a panic ends only that guest's visit.
pub(super) fn contained(app: impl FnOnce() -> Result<(), Failure>) -> Ending {
    let outcome = catch_unwind(AssertUnwindSafe(app)).unwrap_or_else(|_| {
        Err(Failure::refused("something went wrong in this connection. Your games are kept"))
    });
    outcome.map_or_else(Failure::ending, |()| (0, None))
}
