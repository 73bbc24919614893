//! The app on this process's own terminal.

use std::{
    env,
    sync::{Arc, mpsc},
    time::Duration,
};

use color_eyre::eyre::{Result, WrapErr};

use super::{
    crowd::Crowd,
    display::TerminalDisplay,
    driver::{Driver, Link, Stop, Switcher},
    input, signals,
    terminal::{self, FullScreen},
    wake::HUNG_UP,
};
use crate::{
    service::Service,
    tui::{Abilities, Route},
};

/// How long a query waits for another program's lock.
pub(crate) const PATIENCE: Duration = Duration::from_secs(3);

/// How the app ended.
#[derive(Debug)]
pub(crate) struct Ending {
    pub(crate) status: u8,
    /// Warnings to print on standard error, which the full screen hid while the app ran.
    pub(crate) warnings: Vec<String>,
    /// What to print on standard output.
    pub(crate) report: Option<String>,
}

/// Runs the app until it ends. `service` builds the service, given a sender that wakes the app.
pub(crate) fn run(
    start: Route,
    service: impl FnOnce(&mpsc::Sender<super::wake::Wake>) -> Service,
    switcher: Option<Box<dyn Switcher>>,
) -> Result<Ending> {
    let (sender, wakes) = mpsc::channel();
    let signals = signals::catch().wrap_err("cannot catch signals")?;
    let (full_screen, size) = FullScreen::enter().wrap_err("cannot set up the terminal")?;
    let abilities = Abilities::detect(env_variable);
    let link = Link {
        input: (sender.clone(), wakes),
        display: TerminalDisplay::new(terminal::Stdout)?,
        size,
        abilities,
        crowd: Crowd::default(),
    };
    let service = Arc::new(service(&sender));
    let mut driver = Driver::start(link, service, start).wrap_err("cannot start a thread")?;
    driver.switcher = switcher;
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
        driver.display.forget_mouse();
        match terminal::take_over() {
            Ok(size) => driver.repaint(size),
            Err(_) => break HUNG_UP,
        }
    };
    drop(full_screen);
    let last_words = driver.last_words.take();
    let mut warnings = driver.finish();
    let report = last_words.transpose().unwrap_or_else(|warning| {
        warnings.push(warning);
        None
    });
    Ok(Ending { status, warnings, report })
}

/// Reads an environment variable. Windows sets neither `COLORTERM` nor `LANG`, though its terminals
/// have true colour and Unicode, so those two have defaults there.
fn env_variable(name: &str) -> Option<String> {
    if let Some(value) = env::var_os(name) {
        return Some(value.to_string_lossy().into_owned());
    }
    match name {
        "COLORTERM" if cfg!(windows) => Some("truecolor".to_owned()),
        "LANG" if cfg!(windows) => Some("UTF-8".to_owned()),
        _ => None,
    }
}
