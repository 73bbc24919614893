//! Lines in and out.

use std::{
    fmt::Display,
    io::{self, BufRead, BufWriter, IsTerminal, Read, Stdout, Write},
};

/// No answer is this long, and the rest of such a line is dropped unread.
const LONGEST_ANSWER: u64 = 4096;

pub(super) struct Console {
    out: BufWriter<Stdout>,
}

impl Console {
    pub(super) fn new() -> Self {
        Self { out: BufWriter::new(io::stdout()) }
    }

    pub(super) fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{text}")
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// The trimmed answer, or `None` at the end of input.
    pub(super) fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        write!(self.out, "{prompt} > ")?;
        self.flush()?;
        let (mut input, mut line) = (io::stdin().lock(), Vec::new());
        let read = input.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut line)?;
        if read as u64 == LONGEST_ANSWER && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        // Only a terminal echoes the Enter that ends the prompt's line.
        if read == 0 || !input.is_terminal() || !self.out.get_ref().is_terminal() {
            self.say("")?;
        }
        let answer = String::from_utf8_lossy(&line);
        Ok((read > 0).then(|| answer.trim_start_matches('\u{feff}').trim().to_owned()))
    }
}
