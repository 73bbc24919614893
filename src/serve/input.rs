//! A guest's input, from their connection to their app.

use ratatui::layout::Size;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::{
    client::GuestClient,
    limits::{Allowance, Limits},
};
use crate::{
    runtime::{KeyReader, Wake},
    service::Client,
    tui::Msg,
};

/// What a resize counts as, since it repaints the whole screen.
const RESIZE_BYTES: usize = 100;

pub(super) enum Event {
    Bytes(Vec<u8>),
    /// A key, a click or some text, from a client that needs no decoding.
    Msg(Msg),
    Resize(Size),
    EndOfInput,
    /// The client has sent more than its allowance.
    Flood,
    Closed,
}

/// Where a connection puts what its client sends. It keeps to the allowance.
pub(super) struct InputSender {
    events: UnboundedSender<Event>,
    allowance: Allowance,
}

pub(super) fn channel(limits: Limits) -> (InputSender, UnboundedReceiver<Event>) {
    let (events, receiver) = unbounded_channel();
    (InputSender { events, allowance: Allowance::new(limits) }, receiver)
}

impl InputSender {
    pub(super) fn send(&mut self, event: Event) {
        let cost = match &event {
            Event::Bytes(bytes) => bytes.len().max(1),
            Event::Resize(_) => RESIZE_BYTES,
            Event::Msg(_) | Event::EndOfInput => 1,
            Event::Flood | Event::Closed => return self.pass_on(event),
        };
        if self.charge(cost) {
            self.pass_on(event);
        }
    }

    /// Counts bytes against the allowance, and returns whether they are within it.
    pub(super) fn charge(&mut self, bytes: usize) -> bool {
        let was_flooding = !self.allowance.spend(0);
        let is_allowed = self.allowance.spend(bytes);
        // A flood is reported once, and the rest of it is dropped.
        if !is_allowed && !was_flooding {
            self.pass_on(Event::Flood);
        }
        is_allowed
    }

    fn pass_on(&self, event: Event) {
        // The visit may have ended.
        let _ = self.events.send(event);
    }
}

/// A terminal's bytes go to the app as keys. Without a terminal they go as whole lines.
pub(super) struct Decoder<'a> {
    client: &'a GuestClient,
    keys: Option<KeyReader>,
    line: Vec<u8>,
    longest_line: usize,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(client: &'a GuestClient, has_terminal: bool, longest_line: usize) -> Self {
        Self { client, keys: has_terminal.then(KeyReader::default), line: Vec::new(), longest_line }
    }

    /// How long to wait for the rest of a key before calling [`flush`](Self::flush).
    pub(super) fn patience(&self) -> Option<std::time::Duration> {
        self.keys.as_ref()?.patience()
    }

    pub(super) fn feed(&mut self, bytes: &[u8]) {
        if let Some(keys) = &mut self.keys {
            return keys.feed(bytes, |msg| self.client.send(Wake::Msg(msg)));
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend(piece);
            if self.line.len() > self.longest_line {
                self.line.clear();
                let reason = format!("A line can have {} bytes.", self.longest_line);
                return self.client.dismiss(&reason);
            }
            if piece.ends_with(b"\n") {
                self.flush();
            }
        }
    }

    pub(super) fn flush(&mut self) {
        if let Some(keys) = &mut self.keys {
            keys.flush(|msg| self.client.send(Wake::Msg(msg)));
        } else if !self.line.is_empty() {
            let bytes = std::mem::take(&mut self.line);
            let text = String::from_utf8_lossy(&bytes);
            let line = format!("{}\n", text.trim_end_matches(['\r', '\n']));
            self.client.send(Wake::Msg(Msg::Paste(line)));
        }
    }

    pub(super) fn end(&mut self) {
        self.flush();
        self.client.send(Wake::EndOfInput);
    }
}
