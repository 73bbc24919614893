//! What an SSH guest's app is: the full screen on their terminal, or plain mode.

use std::{collections::HashMap, io::Write};

use ratatui::layout::Size;

use crate::{
    plain::{self, Failure},
    runtime::{Output, TerminalDisplay},
    serve::{
        app::{App, Ending, Pipe, Program, Request, contained},
        server::Server,
        typing::Keyboard,
    },
    service::{GuestCommand, Origin},
    store::Device,
    tui::{Abilities, Route},
};

/// A seat keeps no more of a login name than this many characters.
const LONGEST_LOGIN: usize = 100;
/// The alternate screen and bracketed paste.
const TAKE_OVER: &[u8] = b"\x1b[?1049h\x1b[?2004h";
/// Undoes those, the mouse, a frame that was cut short, the colours and the hidden cursor.
const RESTORE: &[u8] = b"\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?2026l\x1b[0m\x1b[?1049l\x1b[?25h";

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

impl Output for Pipe {}

pub(super) struct Session {
    arrival: Arrival,
    /// The guest's command, or else the exit status and the reason for refusing it.
    request: Result<Request, (u8, String)>,
}

impl Session {
    pub(super) fn new(arrival: Arrival, server: &Server) -> Self {
        let command = arrival.command.as_deref().unwrap_or_default();
        let longest = server.limits.line_bytes;
        let request = if command.len() > longest {
            Err((2, format!("A command can have {longest} bytes.")))
        } else {
            (server.parse)(command)
        };
        Self { arrival, request }
    }
}

impl Program for Session {
    fn origin(&self, address: String) -> Origin {
        let device = match &self.arrival.key {
            Some(fingerprint) => Device::Key(fingerprint.clone()),
            None => Device::Address(address.clone()),
        };
        let login = self.arrival.name.chars().take(LONGEST_LOGIN).collect();
        Origin { address, device, login: Some(login) }
    }

    fn has_terminal(&self) -> bool {
        self.arrival.terminal.is_some()
    }

    fn run(self, app: App) -> Ending {
        let keyboard = if self.has_terminal() { Keyboard::Terminal } else { Keyboard::Script };
        let Self { arrival, request } = self;
        let Request { command, is_plain } = match request {
            Ok(request) => request,
            Err((status, message)) => return (status, Some(message)),
        };
        match arrival.terminal.as_ref().filter(|terminal| terminal.name != "dumb") {
            Some(terminal) if !is_plain => {
                let mut frames = app.output.raw();
                let ending = contained(|| full_screen(app, &arrival, terminal, command));
                // The guest may have gone by now.
                let _ = frames.write_all(RESTORE);
                ending
            }
            None if !is_plain && command.is_some() => {
                Failure::usage("the full-screen app needs a terminal: use ssh -t, or add --plain")
                    .ending()
            }
            _ => contained(|| {
                let text = app.output.clone();
                app.plain_mode(text, keyboard, |console, service| {
                    plain::visit(console, service, &arrival.name, command)
                })
            }),
        }
    }
}

fn full_screen(
    app: App,
    arrival: &Arrival,
    terminal: &Terminal,
    command: Option<GuestCommand>,
) -> Result<(), Failure> {
    // Few clients send their locale, so UTF-8 is assumed. The symbols setting overrules it.
    let abilities = Abilities::detect(|name| match name {
        "TERM" => Some(terminal.name.clone()),
        "LANG" => Some("UTF-8".to_owned()),
        _ => arrival.variables.get(name).cloned(),
    });
    let mut output = app.output.raw();
    output.write_all(TAKE_OVER)?;
    #[cfg(test)]
    assert_ne!(terminal.name, "panic");
    let start = Route::Join { name: arrival.name.clone(), command };
    app.full_screen(TerminalDisplay::new(output)?, terminal.size, abilities, start)
}
