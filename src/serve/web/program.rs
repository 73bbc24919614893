//! What a browser guest's app is: taking a seat or coming back to one, and then the lobby.

use std::io::Write;

use super::{
    display::PageDisplay,
    protocol::{PageSize, Update},
};
use crate::{
    data::{Error, Password},
    plain::{self, Failure},
    play::{PlayerName, narrate},
    runtime::Wake,
    serve::{
        app::{App, Ending, Out, Program, contained},
        typing::{Keyboard, SECRET_BEGINS, SECRET_ENDS},
    },
    service::{Admission, Entry, Origin, Proof, Welcome},
    store::{Device, SeatId},
    tui::{Abilities, Depth, Msg, Route},
};

pub(super) struct PageProgram {
    pub(super) device: Device,
    /// The seat to come back to. Without one, the guest asks for the name.
    pub(super) seat: Option<SeatId>,
    pub(super) name: String,
    pub(super) is_sure: bool,
    pub(super) password: Option<Password>,
    /// The screen's size, or `None` for plain mode.
    pub(super) size: Option<PageSize>,
}

impl Program for PageProgram {
    fn origin(&self, address: String) -> Origin {
        Origin { address, device: self.device.clone(), login: None }
    }

    fn has_terminal(&self) -> bool {
        false
    }

    fn run(self, mut app: App) -> Ending {
        contained(|| {
            let Welcome { settings, .. } = self.take_seat(&mut app)?;
            let Some(size) = self.size else {
                let text = app.output.sending(as_text);
                return app.plain_mode(text, Keyboard::Page, |console, service| {
                    plain::lobby(console, service, settings)
                });
            };
            let display = PageDisplay::new(app.output.clone());
            let finger_rows = Some(size.finger_rows());
            let abilities = Abilities { depth: Depth::True, unicode: true, finger_rows };
            app.full_screen(display, size.cells(), abilities, Route::Lobby)
        })
    }
}

impl PageProgram {
    fn take_seat(&self, app: &mut App) -> Result<Welcome, Failure> {
        let mut outcome = match self.seat {
            Some(seat) => app.service.return_to_seat(seat),
            None => {
                let proof = self.sign_in(app)?;
                app.service.join(&proof)
            }
        };
        loop {
            let welcome = match outcome {
                Ok(welcome) => Some(welcome),
                Err(Error::AwaitingApproval) => None,
                Err(error) => return Err(error.into()),
            };
            if let Some(seat) = app.service.view().seat {
                app.output.write_all(&Update::Seat(seat).encode())?;
            }
            app.output.write_all(&Update::AwaitsApproval(welcome.is_none()).encode())?;
            if let Some(welcome) = welcome {
                return Ok(welcome);
            }
            Self::wait_for_host(app)?;
            outcome = app.service.join_when_decided();
        }
    }

    fn sign_in(&self, app: &mut App) -> Result<Proof, Failure> {
        let name: PlayerName = self.name.parse().map_err(Failure::usage)?;
        let near = if self.is_sure { Vec::new() } else { app.service.did_you_mean(&name) };
        if !near.is_empty() {
            let names = near.iter().map(PlayerName::as_str).collect();
            app.output.write_all(&Update::DidYouMean(names).encode())?;
            return Err(Failure::refused(narrate::did_you_mean(&near)));
        }
        match app.service.sign_in(&name, self.password.as_ref(), Entry::Join)? {
            Admission::Admitted(proof) => Ok(proof),
            Admission::Unlisted(name) => Err(Error::Unlisted(name.to_string()).into()),
            Admission::NeedsPassword(name) => {
                app.output.write_all(&Update::NeedsPassword(true).encode())?;
                Err(Failure::refused(match self.password {
                    Some(_) => {
                        format!("wrong password for {name}; the host can clear a forgotten one")
                    }
                    None => format!("{name} has a password"),
                }))
            }
        }
    }

    fn wait_for_host(app: &App) -> Result<(), Failure> {
        while app.service.view().awaits_approval {
            match app.wakes.recv() {
                Ok(Wake::Msg(Msg::Quit(status))) => return Err(Failure::Stopped(status)),
                Ok(_) => {}
                Err(_) => return Err(Failure::Stopped(1)),
            }
        }
        Ok(())
    }
}

/// Makes an update of what plain mode has written.
fn as_text(bytes: Vec<u8>) -> Out {
    let text = String::from_utf8_lossy(&bytes);
    let update = match &bytes[..] {
        SECRET_BEGINS => Update::Secret(true),
        SECRET_ENDS => Update::Secret(false),
        _ => Update::Text(&text),
    };
    Out::Text(update.encode())
}
