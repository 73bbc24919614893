//! The impure shell around `update` and `view`: the terminal, input, the clock and effects.

mod backend;
mod input;
pub(crate) mod pacing;
mod signals;
mod terminal;
pub(crate) mod worker;

use std::{
    env,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Instant,
};

use color_eyre::eyre::{Result, WrapErr};

use self::{pacing::Pacing, terminal::Display, worker::WorkerThread};
use crate::{
    odds,
    play::Seed,
    store::{Paths, SettingsFile},
    tui::{
        Start,
        message::{Effect, Msg, Reply},
        model::Model,
        shared::Shared,
        theme::Abilities,
        update::{init, update},
        view::view,
    },
};

/// A flood of input is drawn once a batch, and a batch ends even if the flood does not.
const BATCH: usize = 4096;
/// 128 + SIGHUP: the terminal has gone.
const HUNG_UP: u8 = 129;

/// Everything that can wake the main thread. It sleeps on one channel of these.
#[derive(Debug)]
enum Wake {
    Msg(Msg),
    Resized,
    /// The process has been continued, perhaps after something else used the terminal.
    #[cfg_attr(not(unix), expect(dead_code))]
    Continued,
    Exit(u8),
}

/// How the app ended.
#[derive(Debug)]
pub(crate) struct Ending {
    pub(crate) status: u8,
    /// For standard error, now that it can be seen.
    pub(crate) warnings: Vec<String>,
}

pub(crate) fn run(paths: Option<Paths>, start: Start) -> Result<Ending> {
    let (sender, wakes) = mpsc::channel();
    let settings = SettingsFile::new(paths.as_ref()).load();
    let signals = signals::catch().wrap_err("cannot catch signals")?;
    let mut screen = Display::enter().wrap_err("cannot set up the terminal")?;

    let abilities = Abilities::detect(|name| Some(env::var_os(name)?.to_string_lossy().into()));
    let seed = Seed::given_or_fresh(None).value;
    let mut model = Model::new(Shared::new(settings, abilities, screen.size(), seed));
    let effects = init(&mut model, start);
    // The first frame waits for no thread and no database.
    let _noticed_by_the_next_frame = screen.draw(model.shared.settings.mouse, |f| view(&model, f));

    signals.forward(sender.clone()).wrap_err("cannot start a thread")?;
    input::forward(sender.clone()).wrap_err("cannot start a thread")?;
    let worker = WorkerThread::start(paths, sender.clone()).wrap_err("cannot start a thread")?;

    let mut runtime = Runtime { model, screen, worker, sender, last_tick: Instant::now() };
    let status = runtime.perform(effects).and_then(|()| runtime.run(&wakes)).err().unwrap_or(0);
    drop(runtime.screen);
    Ok(Ending { status, warnings: runtime.worker.finish(&wakes) })
}

struct Runtime {
    model: Model,
    screen: Display,
    worker: WorkerThread,
    sender: Sender<Wake>,
    last_tick: Instant,
}

/// `Err` carries the exit status out of the loop.
type Flow = Result<(), u8>;

impl Runtime {
    fn run(&mut self, wakes: &Receiver<Wake>) -> Flow {
        let mut pacing = Pacing::new();
        loop {
            let first = match self.model.next_tick().into_iter().chain(pacing.wait()).min() {
                Some(timeout) => wakes.recv_timeout(timeout).ok(),
                None => wakes.recv().ok(),
            };
            let now = Instant::now();
            let elapsed = now - std::mem::replace(&mut self.last_tick, now);
            self.dispatch(Msg::Tick(elapsed))?;

            let mut by_user = false;
            for wake in first.into_iter().chain(wakes.try_iter().take(BATCH)) {
                by_user |= !matches!(wake, Wake::Msg(Msg::Reply(..)));
                match wake {
                    Wake::Msg(msg) => self.dispatch(msg)?,
                    Wake::Resized => self.resize()?,
                    Wake::Continued => self.resume()?,
                    Wake::Exit(status) => return Err(status),
                }
            }
            if pacing.is_due(&self.model, by_user) {
                let mouse = self.model.shared.settings.mouse;
                let written = self.screen.draw(mouse, |frame| view(&self.model, frame));
                pacing.drew(&self.model, written.map_err(|_| HUNG_UP)?);
            }
        }
    }

    fn dispatch(&mut self, msg: Msg) -> Flow {
        let effects = update(&mut self.model, msg);
        self.perform(effects)
    }

    fn perform(&mut self, effects: Vec<Effect>) -> Flow {
        for effect in effects {
            match effect {
                Effect::Store(visit, request) => self.worker.send(visit, request),
                Effect::Solve(visit, game) => {
                    let sender = self.sender.clone();
                    let solve = move || {
                        odds::win(&game);
                        let _app_may_have_ended =
                            sender.send(Wake::Msg(Msg::Reply(visit, Reply::Solved)));
                    };
                    // With no thread to be had, the first frame that needs the odds solves them.
                    if thread::Builder::new().spawn(solve).is_err() {
                        self.dispatch(Msg::Reply(visit, Reply::Solved))?;
                    }
                }
                Effect::Suspend => {
                    terminal::restore();
                    signals::stop_process_group();
                    // The game has waited meanwhile.
                    self.last_tick = Instant::now();
                    self.resume()?;
                }
                Effect::Exit(status) => return Err(status),
            }
        }
        Ok(())
    }

    fn resume(&mut self) -> Flow {
        self.screen.take_over().map_err(|_| HUNG_UP)?;
        self.resize()
    }

    fn resize(&mut self) -> Flow {
        self.screen.measure().map_err(|_| HUNG_UP)?;
        self.dispatch(Msg::Resize(self.screen.size()))
    }
}
