//! The app driven through `update` and `view`, with a real store in a temporary folder.

mod chain;
mod classes;
mod coach;
mod diceicles;
mod host;
mod import;
mod lab;
mod lobby;
mod monkey;
mod privacy;
mod race;
mod records;
mod screens;
mod seats;
mod served;
mod settings;
mod sign_in;
mod tactics;
mod thumbs;

use std::{collections::VecDeque, io::Write, path::PathBuf, time::Duration};

use ratatui::{
    buffer::Buffer,
    layout::{Position, Size},
};
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use super::{
    Abilities, Depth, Effect, Key, Model, Msg, Route, Shared, Switch, Switched,
    screens::Screen,
    testing::UnderTest,
    update::{init, update},
    view::render,
};
use crate::{
    data::Error,
    play::{Draft, Level, Record, Variant, testing::name},
    service::{Service, clock::TestClock},
    store::{Paths, Store},
};

pub const INSTANT: &str = "speed = \"instant\"";

pub struct App {
    pub model: Model,
    pub home: TempDir,
    pub exit: Option<u8>,
    pub clipboard: Option<String>,
    /// The file that the system was last asked to open.
    pub opened: Option<PathBuf>,
    pub last_words: Option<Result<String, String>>,
    /// It stands still unless a test moves it.
    pub clock: TestClock,
    /// While set, effects pile up unanswered, as they would behind a stalled disk.
    pub stalled: bool,
    service: Service,
    store: Store,
    effects: VecDeque<Effect>,
    /// The room that the app is connected to, if any.
    pub server: Option<served::Server>,
}

impl App {
    pub fn at_menu(settings: &str) -> Self {
        Self::start(settings, Route::Menu, &[])
    }

    /// A game on a chosen seed, past its rules screen.
    pub fn playing(settings: &str, variant: Variant, people: &[&str], seed: u64) -> Self {
        let names = people.iter().map(|person| name(person)).collect();
        let draft = Draft { variant, level: Level::Perfect, people: names, seed: Some(seed) };
        let mut app = Self::start(settings, Route::GivenSetup(draft), people);
        app.keys("⏎");
        app
    }

    pub fn start(settings: &str, start: Route, listed: &[&str]) -> Self {
        let home = tempfile::tempdir().unwrap();
        let paths = Paths::within(home.path(), home.path());
        std::fs::write(&paths.settings, settings).unwrap();
        let store = Store::new(Some(paths.clone()));
        for person in listed {
            store.add_player(&name(person), None).unwrap();
        }
        let service = Service::seeded(Some(paths), Duration::ZERO, 1);
        Self::with(service, None, store, home, start)
    }

    fn with(
        mut service: Service,
        server: Option<served::Server>,
        store: Store,
        home: TempDir,
        start: Route,
    ) -> Self {
        let clock = TestClock::new();
        service.set_clock(clock.as_clock());
        let abilities = Abilities { depth: Depth::True, unicode: true, finger_rows: None };
        let mut shared = Shared::new(service.settings(), abilities, Size::new(80, 24));
        shared.role = service.role();
        let (model, effects) = init(shared, start);
        let effects = effects.into();
        let mut app = Self {
            model,
            home,
            exit: None,
            clipboard: None,
            opened: None,
            last_words: None,
            clock,
            stalled: false,
            service,
            store,
            effects,
            server,
        };
        app.wait(0);
        app
    }

    /// Starts afresh with the same service.
    pub fn open(&mut self, start: Route) {
        self.stalled = false;
        self.wait(0);
        let Shared { abilities, size, role, .. } = self.model.shared;
        let shared = Shared { role, ..Shared::new(self.service.settings(), abilities, size) };
        let (model, effects) = init(shared, start);
        self.model = model;
        self.effects = effects.into();
    }

    pub fn send(&mut self, msg: Msg) -> &mut Self {
        self.effects.extend(update(&mut self.model, msg));
        while !self.stalled
            && let Some(effect) = self.effects.pop_front()
        {
            let mut replies = Vec::new();
            match effect {
                Effect::Run(query) => {
                    let answer = query.run(&self.service);
                    replies
                        .extend(self.server.iter().flat_map(|server| server.news(&self.service)));
                    replies.push(answer);
                    let warnings = self.service.take_chore().into_iter().flat_map(|chore| chore());
                    replies.extend(warnings.chain(self.service.take_news()).map(Msg::Warning));
                }
                Effect::Copy(text) => self.clipboard = Some(text),
                Effect::OpenOutside(path) => self.opened = Some(path),
                Effect::SayOnExit(words) => self.last_words = Some(words),
                Effect::Switch(switch) => {
                    replies.push(Msg::Switched(
                        self.switch(switch).map_err(|error| error.to_string()),
                    ));
                    replies
                        .extend(self.server.iter().flat_map(|server| server.news(&self.service)));
                }
                Effect::Suspend => {}
                Effect::Exit(status) => {
                    self.exit = Some(status);
                    self.effects.clear();
                }
            }
            for reply in replies {
                self.effects.extend(update(&mut self.model, reply));
            }
        }
        self
    }

    fn switch(&mut self, Switch { class, is_hosting }: Switch) -> Result<Box<Switched>, Error> {
        self.server = None;
        let paths = Paths::within(self.home.path(), self.home.path()).of_class(class.as_ref());
        self.service = if is_hosting {
            let store = Store::new(Some(paths.clone()));
            let (server, connection) = served::Server::open(&store, self.clock.clone())?;
            self.server = Some(server);
            Service::for_host(connection, Some(&paths))
        } else {
            Service::seeded(Some(paths), Duration::ZERO, 1)
        };
        self.service.set_clock(self.clock.as_clock());
        let invitation = is_hosting.then(|| served::invitation(Some(8080), "1234 5678"));
        Ok(Box::new(Switched { class, invitation }))
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.send(Msg::Resize(Size::new(width, height)))
    }

    /// Clicks on the last place where the screen says something.
    pub fn click(&mut self, words: &str) -> &mut Self {
        let text = self.text();
        let lines: Vec<&str> = text.lines().collect();
        let y = lines.iter().rposition(|line| line.contains(words)).expect(&text);
        let x = lines[y][..lines[y].find(words).unwrap()].width();
        self.wait(0).send(Msg::Click(Position::new(x as u16, y as u16)))
    }

    pub fn screen_name(&self) -> String {
        name_of(&self.model.current.screen)
    }

    pub fn db(&mut self) -> &Store {
        &self.store
    }

    pub fn record(&mut self, id: i64) -> Record {
        self.db().load_game(id).unwrap().session.record()
    }

    pub fn file(&self, name: &str) -> String {
        std::fs::read_to_string(self.home.path().join(name)).unwrap()
    }
}

impl UnderTest for App {
    fn press(&mut self, key: Key) {
        self.send(Msg::Key(key));
    }

    fn tick(&mut self, elapsed: Duration) {
        self.send(Msg::Today(self.service.today()));
        self.send(Msg::Tick(elapsed));
    }

    fn next_tick(&self) -> Option<Duration> {
        self.model.next_tick()
    }

    fn buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty((Position::ORIGIN, self.model.shared.size).into());
        render(&self.model, &mut buffer);
        buffer
    }
}

/// The name of a screen's variant. Only that much of its debug form is ever made.
fn name_of(screen: &Screen) -> String {
    let mut start = [0; 32];
    let _ = write!(&mut start[..], "{screen:?}");
    start
        .iter()
        .take_while(|byte| byte.is_ascii_alphabetic())
        .map(|&byte| char::from(byte))
        .collect()
}
