//! The room with a real writer and database, all on one thread and on a clock that the test moves.

mod database;
mod hosting;
mod lab;
mod lesson;
mod property;
mod referee;
mod rematch;
mod seats;
mod tournament;
mod workbook;

use std::{collections::HashMap, time::Duration};

use tempfile::TempDir;

use super::*;
use crate::{
    data::{Move, Password, TableView},
    play::{
        Level, PlayerName, Variant,
        testing::{DICEICLES, RACE, name, plan},
        tournament::Tournament,
    },
    service::{
        clock::TestClock,
        writer::{Job, Writer},
    },
    store::{Account, Device, Paths, SeatId, Store},
};

const HOST: ClientId = 0;

struct World {
    room: Room,
    writer: Writer,
    clock: TestClock,
    /// Another program's way to the same files.
    store: Store,
    home: TempDir,
    /// While set, no transaction can be written.
    disk_is_full: bool,
    jobs: Vec<Job>,
    last_id: u64,
    views: HashMap<ClientId, RoomView>,
    /// `None` until the request has been answered.
    replies: HashMap<RequestId, Option<Result<(), String>>>,
    told: Vec<(ClientId, String)>,
    dismissed: HashMap<ClientId, String>,
    probes: Vec<ClientId>,
    log: Vec<String>,
}

impl World {
    fn new() -> Self {
        Self::within(tempfile::tempdir().unwrap(), TestClock::new())
    }

    fn within(home: TempDir, clock: TestClock) -> Self {
        let store = || Store::new(Some(Paths::within(home.path(), home.path())));
        let (writer, opening) = Writer::open(store(), clock.now().wall).unwrap();
        // A restart must not deal the same seeds again.
        let seed = clock.now().wall.as_second() as u64;
        let mut world = Self {
            room: Room::new(RoomRules::default(), opening, None, seed, clock.now()),
            writer,
            store: store(),
            clock,
            home,
            disk_is_full: false,
            jobs: Vec::new(),
            last_id: HOST,
            views: HashMap::new(),
            replies: HashMap::new(),
            told: Vec::new(),
            dismissed: HashMap::new(),
            probes: Vec::new(),
            log: Vec::new(),
        };
        world.handle(Command::Connect(HOST));
        world.handle(Command::Identify { client: HOST, device: Device::Host, login: None });
        world.write_all();
        world
    }

    /// As after `kill -9`: jobs that have not been written are lost.
    fn restart(self) -> Self {
        self.restart_after(1)
    }

    fn restart_after(self, seconds: u64) -> Self {
        self.clock.advance(Duration::from_secs(seconds));
        Self::within(self.home, self.clock)
    }

    /// Lets time pass in which the room does not run.
    fn suspend(&mut self, seconds: u64) {
        self.clock.advance(Duration::from_secs(seconds));
        self.handle(Command::Tick);
        self.write_all();
    }

    fn handle(&mut self, command: Command) {
        for effect in self.room.handle(command, self.clock.now()) {
            match effect {
                Effect::Show { client, view, .. } => drop(self.views.insert(client, *view)),
                Effect::Tell(client, news) => self.told.push((client, news)),
                Effect::Dismiss(client, reason) => drop(self.dismissed.insert(client, reason)),
                Effect::Probe(client) => self.probes.push(client),
                Effect::Reply(asker, outcome) => {
                    let outcome = outcome.map_err(|error| error.to_string());
                    let earlier = self.replies.insert(asker.request, Some(outcome));
                    assert_eq!(earlier, Some(None), "a request gets one reply");
                }
                Effect::Write(jobs) => self.jobs.extend(jobs),
                Effect::RefreshLeaderboardCsv => {}
                Effect::Log(event) => self.log.push(event),
            }
        }
    }

    /// Has the writer do one transaction.
    fn write(&mut self) {
        let jobs = std::mem::take(&mut self.jobs);
        let writes = jobs.iter().any(|job| !matches!(job, Job::Refresh));
        let report = if self.disk_is_full && writes {
            self.writer.fail(&jobs, &Error::Full(self.home.path().to_owned()))
        } else {
            self.writer.run(&jobs, self.clock.now().wall)
        };
        self.handle(Command::Written(report));
    }

    fn write_all(&mut self) {
        for _ in 0..20 {
            if self.jobs.is_empty() {
                return;
            }
            self.write();
        }
        panic!("the room never stops writing: {:?}", self.jobs);
    }

    /// Lets time pass, waking the room only when it asks.
    fn wait(&mut self, seconds: u64) {
        let end = self.clock.now().instant + Duration::from_secs(seconds);
        while let Some(due) = self.room.next_deadline().filter(|&due| due <= end) {
            self.clock.advance(due - self.clock.now().instant);
            self.handle(Command::Tick);
            assert!(self.room.next_deadline().is_none_or(|next| next > due));
            self.write_all();
        }
        self.clock.advance(end - self.clock.now().instant);
    }

    fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    /// Makes a request, and leaves its jobs unwritten.
    fn send(&mut self, client: ClientId, request: Request) -> RequestId {
        let id = self.next_id();
        self.replies.insert(id, None);
        self.handle(Command::Request(Asker { client, request: id }, request));
        id
    }

    fn ask(&mut self, client: ClientId, request: Request) -> Result<(), String> {
        let id = self.send(client, request);
        self.write_all();
        self.replies[&id].clone().expect("no reply")
    }

    fn member(&mut self, client: ClientId, request: MemberRequest) -> Result<(), String> {
        self.ask(client, Request::Member(request))
    }

    fn host(&mut self, request: HostRequest) -> Result<(), String> {
        self.ask(HOST, Request::Host(request))
    }

    fn account(&self, who: &str) -> Account {
        self.store.account(&name(who)).unwrap()
    }

    /// A connection from the browser that is called `device`.
    fn connect(&mut self, device: &str) -> ClientId {
        self.connect_from(Device::Browser(device.to_owned()))
    }

    fn connect_from(&mut self, device: Device) -> ClientId {
        let client = self.next_id();
        self.handle(Command::Connect(client));
        self.handle(Command::Identify { client, device, login: None });
        client
    }

    /// Asks for a name from a browser, as someone who knows any password.
    fn ask_for(&mut self, who: &str, device: &str) -> (ClientId, Result<(), String>) {
        let client = self.connect(device);
        (client, self.ask(client, Request::Join(self.account(who))))
    }

    /// Joins from the browser that is called after them, and goes to the lobby.
    fn join(&mut self, who: &str) -> ClientId {
        let (client, outcome) = self.ask_for(who, who);
        outcome.unwrap();
        self.member(client, MemberRequest::BeInLobby(true)).unwrap();
        client
    }

    /// Drops a client's connection, and returns the seat that its page remembers.
    fn sleep(&mut self, client: ClientId) -> SeatId {
        let seat = self.views[&client].seat.unwrap();
        self.handle(Command::Disconnect(client));
        self.write_all();
        seat
    }

    fn wake(&mut self, device: &str, seat: SeatId) -> Result<ClientId, String> {
        let client = self.connect(device);
        self.ask(client, Request::Return(seat)).map(|()| client)
    }

    fn tournaments(&self) -> Vec<Tournament> {
        self.store.tournaments(self.clock.now().wall).unwrap()
    }

    fn seat(&mut self, people: [&str; 2], variant: Variant) -> [ClientId; 2] {
        people.map(|who| {
            let client = self.join(who);
            self.member(client, MemberRequest::Offer(Some(Offer { to: None, variant }))).unwrap();
            client
        })
    }

    fn play_computer(&mut self, client: ClientId) -> Result<(), String> {
        self.member(client, MemberRequest::PlayComputer(RACE, Level::Easy))
    }

    fn table(&self, client: ClientId) -> &TableView {
        self.views[&client].table.as_ref().expect("not at a table")
    }

    fn steps(&self, client: ClientId) -> usize {
        self.table(client).session.history().len()
    }

    fn move_of(&self, client: ClientId, wanted: Move) -> Request {
        let (table, after) = (self.table(client).id, self.steps(client));
        Request::Member(MemberRequest::Play { table, after, wanted })
    }

    fn play(&mut self, client: ClientId, wanted: Move) -> Result<(), String> {
        self.ask(client, self.move_of(client, wanted))
    }

    fn protect(&mut self, who: &str) {
        self.store.set_password(&self.account(who), Password::new("tulip").as_ref()).unwrap();
    }

    fn was_told(&self, words: &str) -> bool {
        self.told.iter().any(|(_, news)| news.contains(words))
    }
}

/// Every name that a view has for showing.
fn names_in(view: &RoomView) -> Vec<PlayerName> {
    let mut names: Vec<&PlayerName> = view.people.iter().map(|person| &person.name).collect();
    names.extend(view.people.iter().filter_map(|person| person.offer.as_ref()?.to.as_ref()));
    names.extend(view.listings.iter().flat_map(|game| game.setup.people()));
    names.extend(
        view.table.iter().chain(&view.featured).flat_map(|table| table.session.setup().people()),
    );
    if let Some(tournament) = &view.tournament {
        names.extend(tournament.standings.iter().map(|entrant| &entrant.name));
        names.extend(tournament.latest_result.iter().flat_map(|bout| &bout.people.0));
    }
    names.into_iter().cloned().collect()
}

#[test]
fn a_move_is_shown_only_once_it_is_saved_and_a_repeated_key_does_nothing() {
    let mut world = World::new();
    let [ann, bo] = world.seat(["Ann", "Bo"], DICEICLES);
    let requests = [(); 2].map(|()| world.send(ann, world.move_of(ann, Move::Roll)));
    assert_eq!([ann, bo].map(|client| world.steps(client)), [0, 0]);
    world.write_all();
    assert_eq!([ann, bo].map(|client| world.steps(client)), [1, 1]);
    assert!(requests.iter().all(|request| world.replies[request] == Some(Ok(()))));
    assert_eq!(world.room.next_deadline(), world.room.next_heartbeat());
}

#[test]
fn waiting_moves_share_one_transaction_and_a_bad_one_fails_alone() {
    let mut world = World::new();
    let players = ["Ann", "Bo", "Cy"].map(|who| world.join(who));
    for client in players {
        world.member(client, MemberRequest::PlayComputer(DICEICLES, Level::Easy)).unwrap();
    }
    let sql = rusqlite::Connection::open(world.home.path().join("namerace.db")).unwrap();
    let trap = "CREATE TRIGGER trap AFTER UPDATE ON games WHEN new.id = 2
                BEGIN SELECT raise(FAIL, 'bad'); END";
    sql.execute_batch(trap).unwrap();
    let revision =
        || sql.query_row("SELECT revision FROM identity", [], |row| row.get::<_, i64>(0)).unwrap();
    let before = revision();

    let requests = players.map(|client| world.send(client, world.move_of(client, Move::Roll)));
    world.write_all();
    assert_eq!(revision(), before + 1);
    assert_eq!(players.map(|client| world.steps(client)), [1, 0, 1]);
    assert_eq!(world.store.load_game(2).unwrap().session.history().len(), 0);
    let refusal = world.replies[&requests[1]].clone().unwrap().unwrap_err();
    assert!(refusal.contains("cannot use its files") && !refusal.contains("namerace.db"));
    assert!(world.told.iter().any(|(to, news)| *to == HOST && news.contains("namerace.db")));
}

#[test]
fn a_new_game_is_served_after_a_kill_or_else_was_never_stored() {
    for transactions in 0..2 {
        let mut world = World::new();
        let ann = world.join("Ann");
        world.send(ann, Request::Member(MemberRequest::PlayComputer(RACE, Level::Easy)));
        for _ in 0..transactions {
            world.write();
        }
        let mut world = world.restart();
        let ann = world.join("Ann");
        assert_eq!(world.store.games(0, 9).unwrap().total, transactions);
        assert_eq!(world.views[&ann].own_games().count(), transactions);
    }
}

#[test]
fn giving_up_out_of_turn_makes_room_for_an_eleventh_game() {
    let mut world = World::new();
    let ann = world.join("Ann");
    for _ in 0..10 {
        world.play_computer(ann).unwrap();
        world.member(ann, MemberRequest::StandUp(world.table(ann).id)).unwrap();
    }
    assert!(world.play_computer(ann).unwrap_err().contains("10 unfinished games"));
    let offer = MemberRequest::Offer(Some(Offer { to: None, variant: RACE }));
    assert!(world.member(ann, offer).is_err());

    world.member(ann, MemberRequest::Visit(3)).unwrap();
    world.play(ann, Move::GiveUp).unwrap();
    world.play_computer(ann).unwrap();
}
