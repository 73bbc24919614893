//! The app on this process's own terminal.

use std::{
    env,
    sync::{Arc, mpsc},
    time::Duration,
};

use color_eyre::eyre::{Result, WrapErr};

use super::{
    crowd::Crowd,
    driver::{Driver, Link, Stop},
    input, signals,
    terminal::{self, FullScreen},
    wake::HUNG_UP,
};
use crate::{
    service::Service,
    tui::{Start, theme::Abilities},
};

/// How long a query waits for another program's lock.
pub(crate) const PATIENCE: Duration = Duration::from_secs(3);

/// How the app ended.
#[derive(Debug)]
pub(crate) struct Ending {
    pub(crate) status: u8,
    /// For standard error, now that it can be seen.
    pub(crate) warnings: Vec<String>,
}

/// `service` is given the way to wake the app.
pub(crate) fn run(
    start: Start,
    service: impl FnOnce(&mpsc::Sender<super::wake::Wake>) -> Service,
) -> Result<Ending> {
    let (sender, wakes) = mpsc::channel();
    let signals = signals::catch().wrap_err("cannot catch signals")?;
    let (full_screen, size) = FullScreen::enter().wrap_err("cannot set up the terminal")?;
    let abilities = Abilities::detect(variable);
    let link = Link {
        input: (sender.clone(), wakes),
        output: terminal::Stdout,
        size,
        abilities,
        crowd: Crowd::default(),
    };
    let service = Arc::new(service(&sender));
    let mut driver = Driver::start(link, service, start).wrap_err("cannot start a thread")?;
    signals.forward(sender.clone()).wrap_err("cannot start a thread")?;
    input::forward(sender).wrap_err("cannot start a thread")?;

    let status = loop {
        match driver.run() {
            Stop::Exit(status) => break status,
            Stop::Suspend => {
                terminal::restore();
                signals::stop_process_group();
            }
            Stop::Continued => {}
        }
        match terminal::take_over() {
            Ok(size) => driver.repaint(size),
            Err(_) => break HUNG_UP,
        }
    };
    drop(full_screen);
    Ok(Ending { status, warnings: driver.finish() })
}

/// Windows sets none of these, though its terminals have true colour and Unicode.
fn variable(name: &str) -> Option<String> {
    let on_windows = [("COLORTERM", "truecolor"), ("LANG", "UTF-8")]
        .into_iter()
        .find(|pair| cfg!(windows) && pair.0 == name);
    env::var_os(name)
        .map(|value| value.to_string_lossy().into())
        .or(on_windows.map(|pair| pair.1.to_owned()))
}
