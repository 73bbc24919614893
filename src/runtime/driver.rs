//! The loop around `update` and `view`. It owns nothing process-wide, so many can run at once.

use std::{
    io,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use ratatui::layout::Size;

use super::{
    crowd::{Crowd, CrowdMember},
    display::Display,
    pacing::Pacing,
    wake::{HUNG_UP, Wake},
    worker::{self, Worker},
};
use crate::{
    service::Service,
    tui::{
        self, Abilities, Effect, Invitation, Lane, Model, Msg, Query, Route, Shared, Switch,
        Switched,
        update::{init, update},
    },
};

/// A flood of input is drawn once a batch, and a batch ends even if the flood does not.
const BATCH: usize = 4096;

/// All that a driver has of its terminal.
pub(crate) struct Link<D> {
    /// The driver has both ends, since answers come back by the same channel as keys.
    pub(crate) input: (Sender<Wake>, Receiver<Wake>),
    pub(crate) display: D,
    pub(crate) size: Size,
    /// What the terminal's environment says that it can show.
    pub(crate) abilities: Abilities,
    /// The other apps in this process.
    pub(crate) crowd: Crowd,
}

/// Whatever can give an app another service. Only the app on this process's own terminal has one.
pub(crate) trait Switcher {
    /// Returns the service, and how to join its server if it has one.
    fn switch(
        &mut self,
        switch: &Switch,
        wakes: &Sender<Wake>,
    ) -> Result<(Service, Option<Invitation>), String>;
}

/// Why the loop has returned. After all but `Exit` it can be run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Exit(u8),
    Suspend,
    Continued,
}

const GONE: Stop = Stop::Exit(HUNG_UP);

pub(crate) struct Driver<D> {
    model: Model,
    pub(super) display: D,
    service: Arc<Service>,
    worker: Worker,
    crowd: CrowdMember,
    sender: Sender<Wake>,
    wakes: Receiver<Wake>,
    pub(super) switcher: Option<Box<dyn Switcher>>,
    /// What to print once the app has ended: a report, or else a warning.
    pub(super) last_words: Option<Result<String, String>>,
}

impl<D: Display> Driver<D> {
    /// Draws the first frame, which waits for nothing but the settings.
    pub(crate) fn start(link: Link<D>, service: Arc<Service>, start: Route) -> io::Result<Self> {
        let (sender, wakes) = link.input;
        let mut display = link.display;
        let size = display.resize(link.size)?;
        let mut shared = Shared::new(service.settings(), link.abilities, size);
        shared.role = service.role();
        shared.class = service.class();

        let (model, effects) = init(shared, start);
        // If the terminal has gone, the next frame finds out.
        let _ = display.draw(&model);
        let worker = Worker::start(Arc::clone(&service), sender.clone())?;
        let crowd = link.crowd.join();
        let mut driver = Self {
            model,
            display,
            service,
            worker,
            crowd,
            sender,
            wakes,
            switcher: None,
            last_words: None,
        };
        // No screen asks to stop as it opens.
        let _ = driver.perform(effects);
        Ok(driver)
    }

    pub(crate) fn run(&mut self) -> Stop {
        let mut pacing = Pacing::new();
        let mut last_tick = Instant::now();
        loop {
            if let Err(stop) = self.turn(&mut pacing, &mut last_tick) {
                return stop;
            }
        }
    }

    /// Draws everything afresh, after something else has used the terminal.
    pub(crate) fn repaint(&mut self, size: Size) {
        // The send cannot fail, because the driver holds the receiver.
        let _ = self.sender.send(Wake::Resized(size));
    }

    /// Waits for the last saves, and returns the warnings that no screen got to show.
    pub(crate) fn finish(self) -> Vec<String> {
        let late = self.worker.finish();
        let unseen = self.wakes.try_iter().take(BATCH).filter_map(|wake| match wake {
            Wake::Msg(Msg::Warning(text)) => Some(text),
            Wake::Msg(Msg::Answer(answer)) => answer.outcome.err(),
            _ => None,
        });
        unseen.chain(late).collect()
    }

    /// Sleeps until something happens, updates, and draws.
    fn turn(&mut self, pacing: &mut Pacing, last_tick: &mut Instant) -> Result<(), Stop> {
        let today = self.service.today();
        self.dispatch(Msg::Today(today))?;
        let tick = self.model.next_tick();
        // An app whose move is being saved is about to animate, so it counts already.
        let is_moving = tick.is_some_and(|tick| tick <= tui::FRAME);
        self.crowd.set_animating(is_moving || self.model.waiting.holds_input());
        let tick = tick.map(|tick| tick.max(self.crowd.frame_gap()));
        // Even an idle app wakes at midnight, since a screen may say what has been done today.
        let timeout = tick.into_iter().chain(pacing.wait()).fold(today.left, Duration::min);
        let mut next = self.wakes.recv_timeout(timeout).ok();
        let now = Instant::now();
        let elapsed = now - *last_tick;
        *last_tick = now;
        self.dispatch(Msg::Today(self.service.today()))?;
        self.dispatch(Msg::Tick(elapsed))?;

        let mut by_user = false;
        for _ in 0..BATCH {
            let Some(wake) = next.take().or_else(|| self.wakes.try_recv().ok()) else { break };
            by_user |= !matches!(wake, Wake::Msg(Msg::Answer(_)));
            let msg = match wake {
                Wake::Msg(msg) => msg,
                Wake::Resized(size) => Msg::Resize(self.display.resize(size).map_err(|_| GONE)?),
                Wake::EndOfInput => continue,
                Wake::Continued => return Err(Stop::Continued),
            };
            self.dispatch(msg)?;
        }
        if pacing.is_due(&self.model, by_user, self.crowd.frame_gap()) {
            match self.display.draw(&self.model) {
                Ok(bytes) => pacing.drew(&self.model, bytes),
                Err(_) => self.dispatch(Msg::Quit(HUNG_UP))?,
            }
        }
        Ok(())
    }

    fn dispatch(&mut self, msg: Msg) -> Result<(), Stop> {
        let effects = update(&mut self.model, msg);
        self.perform(effects)
    }

    fn perform(&mut self, effects: Vec<Effect>) -> Result<(), Stop> {
        for effect in effects {
            match effect {
                Effect::Run(query) if query.lane == Lane::Compute => self.compute(query),
                Effect::Run(query) => self.worker.send(query),
                Effect::Copy(text) => self.display.copy(&text).map_err(|_| GONE)?,
                Effect::OpenOutside(path) => {
                    if open::that_detached(path).is_err() {
                        self.dispatch(Msg::Warning(
                            "this computer has no program to open it".to_owned(),
                        ))?;
                    }
                }
                Effect::Switch(switch) => {
                    let outcome = self.switch(switch).map(Box::new);
                    self.dispatch(Msg::Switched(outcome))?;
                }
                Effect::SayOnExit(words) => self.last_words = Some(words),
                Effect::Suspend => return Err(Stop::Suspend),
                Effect::Exit(status) => return Err(Stop::Exit(status)),
            }
        }
        Ok(())
    }

    fn switch(&mut self, switch: Switch) -> Result<Switched, String> {
        let switcher = self.switcher.as_mut().ok_or("that cannot be done from here")?;
        let (service, invitation) = switcher.switch(&switch, &self.sender)?;
        let service = Arc::new(service);
        let worker = Worker::start(Arc::clone(&service), self.sender.clone());
        let worker = worker.map_err(|error| format!("cannot start a thread: {error}"))?;
        self.service = service;
        if let Some(warning) = std::mem::replace(&mut self.worker, worker).finish() {
            worker::tell(&self.sender, Msg::Warning(warning));
        }
        Ok(Switched { class: switch.class, invitation })
    }

    /// Runs a query on a thread of its own or, if none can be started, on the worker's.
    fn compute(&self, query: Query) {
        let service = Arc::clone(&self.service);
        let sender = self.sender.clone();
        // The query is handed over only once the thread exists, so that a failure does not lose it.
        let (query_tx, query_rx) = mpsc::channel::<Query>();
        let run = move || {
            if let Ok(query) = query_rx.recv() {
                worker::tell(&sender, query.run(&service));
            }
        };
        if worker::spawn(&self.sender, run).is_ok() {
            let _ = query_tx.send(query);
        } else {
            self.worker.send(query);
        }
    }
}
