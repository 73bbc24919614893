//! A guest's input in plain mode, as lines. A terminal over SSH is raw, so the echo and the
//! editing that it would do are done here.

use std::{
    cell::RefCell,
    collections::VecDeque,
    io::{self, BufRead, Read, Write},
    sync::mpsc::Receiver,
};

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::{
    data::Password,
    plain::Failure,
    play::{
        PlayerName,
        narrate::{self, EYES_ON_THE_BOARD},
    },
    runtime::{HUNG_UP, Wake},
    service::RoomView,
    tui::{Key, Msg},
};

/// The most bytes in a line. Whatever is typed beyond this is dropped.
const LONGEST_LINE: usize = 4000;
/// The most lines that may wait to be read. Later ones are dropped.
const MOST_LINES: usize = 70_000;

/// A page is sent these before and after a password, so that it can hide what is typed.
pub(super) const SECRET_BEGINS: &[u8] = b"\x0e";
pub(super) const SECRET_ENDS: &[u8] = b"\x0f";

/// Where a guest's lines come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyboard {
    /// A raw terminal, which shows only what is sent back to it.
    Terminal,
    /// A pipe, or a terminal that shows what is typed by itself.
    Script,
    /// A web page, which sends whole lines and shows only what is sent back to it.
    Page,
}

impl Keyboard {
    pub(super) const fn echoes(self) -> bool {
        !matches!(self, Self::Script)
    }
}

pub(super) struct Typing<W> {
    wakes: Receiver<Wake>,
    output: W,
    keyboard: Keyboard,
    is_secret: bool,
    line: String,
    lines: VecDeque<String>,
    has_ended: bool,
    /// Whether Ctrl-D ended the input. A script that has merely run out of lines may still be
    /// waiting for the game.
    wants_to_leave: bool,
    /// Whether the server has changed since that was last reported.
    has_room_changed: bool,
    /// Whether the guest has been told of a pause that is still on.
    is_paused: bool,
    /// The exit status, once the guest or the server has ended the visit.
    pub(super) stopped: Option<u8>,
}

impl<W: Write> Typing<W> {
    pub(super) const fn new(wakes: Receiver<Wake>, output: W, keyboard: Keyboard) -> Self {
        Self {
            wakes,
            output,
            keyboard,
            is_secret: false,
            line: String::new(),
            lines: VecDeque::new(),
            has_ended: false,
            wants_to_leave: false,
            has_room_changed: false,
            is_paused: false,
            stopped: None,
        }
    }

    /// Waits for a line that is `wanted`, or for a change on the server. Returns true for the line.
    /// The end of the input counts as an empty line.
    pub(super) fn listen(&mut self, wanted: &dyn Fn(&str) -> bool) -> io::Result<bool> {
        loop {
            let is_ready = match self.lines.front() {
                Some(line) => wanted(line),
                None => self.has_ended && wanted(""),
            };
            if is_ready || self.wants_to_leave {
                return Ok(true);
            }
            if self.has_room_changed {
                self.has_room_changed = false;
                return Ok(false);
            }
            self.handle_next_wake()?;
        }
    }

    pub(super) fn password(&mut self, prompt: &str) -> Result<Option<Password>, Failure> {
        let warning = if self.keyboard.echoes() { "" } else { "(it will show: ssh -t hides it) " };
        self.output.write_all(format!("{prompt}{warning}").as_bytes())?;
        self.set_secret(true)?;
        let line = self.next_line();
        self.set_secret(false)?;
        if !self.keyboard.echoes() {
            self.output.write_all(b"\n")?;
        }
        let line = line?.ok_or_else(|| Failure::refused("no password was given"))?;
        Ok(Password::new(line.trim_end_matches('\n')))
    }

    fn set_secret(&mut self, is_secret: bool) -> io::Result<()> {
        self.is_secret = is_secret;
        if self.keyboard == Keyboard::Page {
            self.output.write_all(if is_secret { SECRET_BEGINS } else { SECRET_ENDS })?;
        }
        Ok(())
    }

    fn next_line(&mut self) -> io::Result<Option<String>> {
        while self.lines.is_empty() && !self.has_ended {
            self.handle_next_wake()?;
        }
        Ok(self.lines.pop_front())
    }

    fn handle_next_wake(&mut self) -> io::Result<()> {
        match self.wakes.recv().unwrap_or(Wake::quit(HUNG_UP)) {
            Wake::Msg(Msg::Key(Key::Char(c))) => self.type_in(c)?,
            Wake::Msg(Msg::Key(Key::Enter)) => self.type_in('\n')?,
            Wake::Msg(Msg::Paste(text)) => {
                for c in text.chars() {
                    self.type_in(c)?;
                }
            }
            Wake::Msg(Msg::Key(Key::Backspace)) => self.erase(1)?,
            Wake::Msg(Msg::Key(Key::ClearLine)) => self.erase(usize::MAX)?,
            // As on a local terminal, Ctrl-D ends the input only on an empty line.
            Wake::Msg(Msg::Key(Key::EndOfInput)) if self.line.is_empty() => {
                self.has_ended = true;
                self.wants_to_leave = true;
            }
            Wake::Msg(Msg::Key(Key::Interrupt)) => self.stopped = Some(130),
            Wake::Msg(Msg::Quit(status)) => self.stopped = Some(status),
            Wake::Msg(Msg::Notice(news)) => self.announce(&news)?,
            Wake::Msg(Msg::Room(room)) => self.follow_room(&room)?,
            Wake::EndOfInput => self.has_ended = true,
            _ => {}
        }
        if self.stopped.is_some() {
            return Err(io::ErrorKind::ConnectionAborted.into());
        }
        Ok(())
    }

    fn announce(&mut self, news: &str) -> io::Result<()> {
        self.output.write_all(format!("\n{}\n", narrate::printable(news)).as_bytes())
    }

    fn follow_room(&mut self, room: &RoomView) -> io::Result<()> {
        self.has_room_changed = true;
        let is_paused = room.is_paused && room.me.is_some();
        match (std::mem::replace(&mut self.is_paused, is_paused), is_paused) {
            (false, true) => {
                self.announce(&format!("{EYES_ON_THE_BOARD}. The host has paused everyone."))
            }
            (true, false) if !room.is_paused => self.announce("The pause is over."),
            _ => Ok(()),
        }
    }

    fn type_in(&mut self, c: char) -> io::Result<()> {
        if c != '\n' && (PlayerName::forbids(c) || self.line.len() >= LONGEST_LINE) {
            return Ok(());
        }
        self.line.push(c);
        if c == '\n' {
            self.lines.push_back(std::mem::take(&mut self.line));
            self.lines.truncate(MOST_LINES);
        }
        let shows = self.keyboard.echoes() && (c == '\n' || !self.is_secret);
        if shows { self.output.write_all(c.to_string().as_bytes()) } else { Ok(()) }
    }

    fn erase(&mut self, characters: usize) -> io::Result<()> {
        let erased = self.line.grapheme_indices(true).rev().take(characters);
        let start = erased.last().map_or(0, |(start, _)| start);
        let columns = if self.is_secret { 0 } else { self.line[start..].width() };
        self.line.truncate(start);
        self.output.write_all("\x08 \x08".repeat(columns).as_bytes())
    }
}

/// Reads a guest's lines. The reader holds one line at a time, so that [`Typing::listen`] can still
/// see the rest.
pub(super) struct Reader<'a, W> {
    typing: &'a RefCell<Typing<W>>,
    line: VecDeque<u8>,
}

impl<'a, W> Reader<'a, W> {
    pub(super) const fn new(typing: &'a RefCell<Typing<W>>) -> Self {
        Self { typing, line: VecDeque::new() }
    }
}

impl<W: Write> Read for Reader<'_, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.line.read(buffer)
    }
}

impl<W: Write> BufRead for Reader<'_, W> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.line.is_empty() {
            let line = self.typing.borrow_mut().next_line()?.unwrap_or_default();
            self.line = line.into_bytes().into();
        }
        self.line.fill_buf()
    }

    fn consume(&mut self, bytes: usize) {
        self.line.consume(bytes);
    }
}
