//! The console: plain mode's lines of input and output.

use std::{
    fmt::Display,
    io::{self, BufRead, Read, Write},
};

use super::failure::Failure;
use crate::{
    data::Password,
    play::narrate,
    service::{Doing, Service},
};

/// The most bytes that are read of a line. No real answer is this long, and the rest of a longer
/// line is dropped.
const LONGEST_ANSWER: u64 = 4096;

type AskPassword<'a> = dyn FnMut(&str) -> Result<Option<Password>, Failure> + 'a;

/// Waits for a change on the server, or for a line of input that the given test accepts. Returns
/// true for such a line, which is then ready to be read.
pub(crate) type Listen<'a> = dyn FnMut(&dyn Fn(&str) -> bool) -> io::Result<bool> + 'a;

/// All that plain mode has of the outside world.
pub(crate) struct Console<'a> {
    pub(crate) input: Box<dyn BufRead + 'a>,
    pub(crate) output: Box<dyn Write + 'a>,
    pub(crate) messages: Box<dyn Write + 'a>,
    /// Whether the Enter that ends an answer shows in the output, as on a terminal.
    pub(crate) echoes: bool,
    /// Shows a prompt and reads an answer unseen.
    pub(crate) password: Box<AskPassword<'a>>,
    /// Waits for input or for the server. A local console has none.
    pub(crate) listen: Option<Box<Listen<'a>>>,
    /// The service of a server's guest, whose host may pause them or call them away.
    pub(crate) guest: Option<&'a Service>,
}

impl Console<'_> {
    pub(crate) fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.output, "{text}")
    }

    /// Writes a message, which is kept apart from the game's own text.
    pub(crate) fn tell(&mut self, message: impl Display) -> io::Result<()> {
        self.flush()?;
        // If the message cannot be written, there is nowhere left to report that.
        let _ = writeln!(self.messages, "{}", narrate::printable(message));
        Ok(())
    }

    pub(crate) fn warn(&mut self, message: impl Display) -> io::Result<()> {
        self.tell(format_args!("warning: {message}"))
    }

    /// Says what went wrong and carries on. A failed console or a stop is returned instead, because
    /// nobody is left to tell.
    pub(super) fn report_and_continue(&mut self, failure: Failure) -> Result<(), Failure> {
        match failure {
            Failure::Io(_) | Failure::Stopped(_) => Err(failure),
            _ => Ok(self.say(narrate::capitalised(failure))?),
        }
    }

    /// Asks a question. Any answer but a yes counts as a no.
    pub(crate) fn confirm(&mut self, question: &str) -> io::Result<bool> {
        let answer = self.ask_word(&format!("{question} y or n"))?;
        Ok(matches!(answer.as_deref(), Some("y" | "yes")))
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }

    /// Prompts, and returns the trimmed answer, or `None` at the end of input.
    pub(crate) fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.prompt(prompt)?;
        self.answer()
    }

    pub(super) fn prompt(&mut self, prompt: &str) -> io::Result<()> {
        write!(self.output, "{prompt} > ")?;
        self.flush()
    }

    /// Waits as [`Listen`] describes. Without a server, returns true at once.
    pub(super) fn listen(&mut self, wanted: impl Fn(&str) -> bool) -> io::Result<bool> {
        self.flush()?;
        match &mut self.listen {
            Some(listen) => listen(&wanted),
            None => Ok(true),
        }
    }

    pub(super) fn answer(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        let read = self.input.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut line)?;
        if read as u64 == LONGEST_ANSWER && !line.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
        }
        if read == 0 || !self.echoes {
            self.say("")?;
        }
        let answer = String::from_utf8_lossy(&line);
        Ok((read > 0).then(|| answer.trim_start_matches('\u{feff}').trim().to_owned()))
    }

    /// This is [`ask_word`](Self::ask_word) for a guest who is away from the lobby and the games. No
    /// answer is taken during a pause, and there is none once the host has called them in.
    pub(super) fn ask_word_unless_called(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let Some(service) = self.guest else { return self.ask_word(prompt) };
        self.prompt(prompt)?;
        loop {
            let room = service.view();
            if room.lab.is_some() || room.me.as_ref().is_some_and(|me| me.doing != Doing::Browsing)
            {
                self.say("")?;
                return Ok(None);
            }
            // A script's lines are kept for after the pause, and a person's are dropped.
            let takes_line = self.echoes || !room.is_paused;
            if !self.listen(|_| takes_line)? {
                continue;
            }
            match self.answer()? {
                Some(_) if self.echoes && service.view().is_paused => self.prompt(prompt)?,
                answer => return Ok(answer.map(|answer| word(&answer))),
            }
        }
    }

    /// Prompts, and returns the answer in lower case and without spaces.
    pub(super) fn ask_word(&mut self, prompt: &str) -> io::Result<Option<String>> {
        Ok(self.ask(prompt)?.map(|answer| word(&answer)))
    }
}

pub(super) fn word(answer: &str) -> String {
    answer.to_lowercase().split_whitespace().collect()
}
