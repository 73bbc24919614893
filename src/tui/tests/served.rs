//! A server's screens, with a real room and no connections. The other guests are bare services.

use std::sync::{
    Arc,
    mpsc::{self, Receiver, Sender},
};

use super::{
    screens::{golden, golden_with_timer},
    *,
};
use crate::{
    data::{Error, Move, Setting, Speed},
    play::testing::{CHAIN, DICEICLES, RACE, plan},
    service::{
        Admission, Client, Connection, Entry, HostRequest, MemberRequest, Offer, Origin, RoomSetup,
        RoomView, RunningRoom, clock::TestClock, room::RoomRules,
    },
    tui::{Invitation, Route},
};

pub struct Server {
    room: RunningRoom,
    pub clock: TestClock,
    /// What the room has sent to the app.
    inbox: Receiver<Msg>,
}

#[derive(Debug)]
struct TestClient(Sender<Msg>);

impl Client for TestClient {
    fn show(&self, view: Arc<RoomView>) {
        let _ = self.0.send(Msg::Room(view));
    }

    fn tell(&self, news: &str) {
        let _ = self.0.send(Msg::Notice(news.to_owned()));
    }

    fn dismiss(&self, reason: &str) {
        self.tell(reason);
    }

    fn probe(&self, answer: Box<dyn FnOnce(bool) + Send>) {
        answer(true);
    }
}

fn nobody() -> Arc<TestClient> {
    Arc::new(TestClient(mpsc::channel().0))
}

pub fn invitation(web_port: Option<u16>, code: &str) -> Invitation {
    Invitation {
        addresses: ["192.168.1.20", "10.0.0.7"].map(|text| text.parse().unwrap()).into(),
        is_on_every_network: true,
        port: 2222,
        web_port,
        code: Some(code.to_owned()),
        fingerprint: "SHA256:key".to_owned(),
    }
}

impl Server {
    /// Returns the server, and the app's connection to it.
    pub fn open(store: &Store, clock: TestClock) -> Result<(Self, Connection), Error> {
        let room = RunningRoom::open(RoomSetup {
            store: store.clone(),
            claim: store.claim_for_server(|| Ok(String::new()))?,
            rules: RoomRules::default(),
            made_up_code: None,
            clock: clock.as_clock(),
            // A second server must not deal the stored games' seeds again.
            seed: 1 + store.all_games()?.len() as u64,
            log: mpsc::sync_channel(0).0,
        })?;
        let (sender, inbox) = mpsc::channel();
        let connection = room.handle.connect(Arc::new(TestClient(sender)));
        Ok((Self { room, clock, inbox }, connection))
    }

    /// Everything that the room has for the app. Asking for a view makes sure that none is late.
    pub fn news(&self, service: &Service) -> Vec<Msg> {
        service.look().unwrap();
        self.inbox.try_iter().collect()
    }

    /// The browser that is called `name`, before anyone has joined from it.
    pub fn device(&self, name: &str) -> Service {
        Service::for_guest(self.room.handle.connect(nobody()), Origin::of_browser(name))
    }

    /// Another guest, in the lobby.
    pub fn guest(&self, who: &str) -> Service {
        let guest = self.device(who);
        let Ok(Admission::Admitted(proof)) = guest.sign_in(&name(who), None, Entry::Join) else {
            panic!("{who} cannot sign in");
        };
        guest.join(&proof).unwrap();
        guest.ask(MemberRequest::BeInLobby(true)).unwrap();
        guest
    }

    pub fn host(&self) -> Service {
        Service::for_host(self.room.handle.connect(nobody()), None)
    }
}

impl App {
    /// Ann, at the first screen of a server.
    pub fn guest(speed: Speed) -> Self {
        Self::on_server(speed, Route::Join { name: "Ann".to_owned(), command: None })
    }

    pub fn host(speed: Speed) -> Self {
        Self::host_with(speed, None, "1234 5678")
    }

    pub fn host_with(speed: Speed, web_port: Option<u16>, code: &str) -> Self {
        let invitation = invitation(web_port, code);
        Self::on_server(speed, Route::Host { invitation, is_from_menu: false })
    }

    pub fn on_server(speed: Speed, start: Route) -> Self {
        let home = tempfile::tempdir().unwrap();
        let paths = Paths::within(home.path(), home.path());
        let store = Store::new(Some(paths.clone()));
        store.set_for_guest(&store.account(&name("Ann")).unwrap(), &Setting::Speed(speed)).unwrap();
        let (server, connection) = Server::open(&store, TestClock::new()).unwrap();
        let service = if matches!(start, Route::Host { .. }) {
            let host = Service::for_host(connection, Some(&paths));
            host.set(&Setting::Speed(speed)).unwrap();
            host
        } else {
            Service::for_guest(connection, Origin::of_browser("Ann"))
        };
        let mut app = Self::with(service, Some(server), store, home, start);
        app.hear();
        app
    }

    /// Starts Ann's app afresh on a new connection from the same device, as a page that reloads.
    pub fn reconnect(&mut self) -> &mut Self {
        let seat = self.service.view().seat.unwrap();
        let (sender, inbox) = mpsc::channel();
        let server = self.server.as_mut().unwrap();
        server.inbox = inbox;
        let connection = server.room.handle.connect(Arc::new(TestClient(sender)));
        self.service = Service::for_guest(connection, Origin::of_browser("Ann"));
        self.service.set_clock(self.clock.as_clock());
        self.service.return_to_seat(seat).unwrap();
        self.open(Route::Lobby);
        self.wait(0);
        self.hear()
    }

    pub fn server(&self) -> &Server {
        self.server.as_ref().unwrap()
    }

    /// Takes in what other guests have done.
    pub fn hear(&mut self) -> &mut Self {
        let mut news = self.server().news(&self.service);
        let Some(last) = news.pop() else { return self };
        // Effects wait until all of it is in, since they bring newer views.
        for msg in news {
            self.effects.extend(crate::tui::update::update(&mut self.model, msg));
        }
        self.send(last)
    }

    /// Lets time pass for the app and the room alike.
    pub fn pass(&mut self, seconds: u64) -> &mut Self {
        // A room that is not woken for seconds on end takes that for a suspension.
        let host = self.server().host();
        for _ in 0..seconds {
            self.server().clock.advance(Duration::from_secs(1));
            host.register().unwrap();
        }
        self.wait(1000 * seconds)
    }
}

/// Makes a guest's move, if it is their turn.
pub fn take_turn(guest: &Service) {
    let Some(table) = guest.view().table.clone() else { return };
    if table.seat.is_some() && table.session.awaited() == table.seat {
        let choice = table.seat.and_then(|side| {
            table.session.decider().and_then(|_| Level::Easy.choose(table.session.game(), side))
        });
        guest.play(&table, choice.map_or(Move::Roll, Move::Choose)).unwrap();
    }
}

/// Ann has looked up each game's Classic rules, so her games open at once.
pub fn in_lobby() -> App {
    let mut app = App::guest(Speed::Instant);
    app.keys("⏎⏎3i⎋2i⎋1i⎋").shows("LOBBY");
    app
}

pub fn challenge(guest: &Service, who: &str, variant: Variant) {
    guest.ask(MemberRequest::Offer(Some(Offer { to: Some(name(who)), variant }))).unwrap();
}

#[test]
fn a_guest_joins_is_challenged_and_plays_to_a_result() {
    let mut app = App::guest(Speed::Instant);
    golden("join", &mut app);
    golden("password_offer", app.keys("⏎"));
    golden("lobby_empty", app.keys("⏎"));

    let [bo, cy] = ["Bo", "Cy"].map(|who| app.server().guest(who));
    cy.ask(MemberRequest::PlayComputer(CHAIN, Level::Easy)).unwrap();
    challenge(&bo, "Ann", DICEICLES);
    golden("lobby", app.hear());
    app.keys("a").shows("How to play").keys("⏎").shows("Waiting for Bo").hides("hint");
    take_turn(&bo);
    take_turn(&bo);
    golden("served_game", app.hear());

    for _ in 0..100 {
        take_turn(&bo);
        app.hear().keys(" ");
    }
    golden("served_result", app.wait(1000).shows("wins the game"));
    app.keys("r").shows("Waiting for Bo");
}

#[test]
fn a_watcher_sees_the_game_and_can_only_leave() {
    let mut app = in_lobby();
    let [bo, cy] = ["Bo", "Cy"].map(|who| app.server().guest(who));
    challenge(&bo, "Cy", RACE);
    challenge(&cy, "Bo", RACE);
    app.hear().keys("⤓⏎").shows("watching").hides("give up");
    take_turn(&bo);
    take_turn(&cy);
    golden("watching", app.hear().keys(" ").shows("takes it"));
    app.keys("q").shows("LOBBY");
}

#[test]
fn the_game_says_when_an_opponent_is_away_and_can_be_given_up_meanwhile() {
    let mut app = in_lobby();
    let bo = app.server().guest("Bo");
    challenge(&bo, "Ann", DICEICLES);
    app.hear().keys("a");
    bo.leave_room().unwrap();
    app.hear().shows("Bo is away. The game waits for them.");
    app.keys("q").shows("Leaving keeps it for later").keys("g").shows("Bo wins the game");
}

#[test]
fn a_guest_gets_a_hint_against_the_computer() {
    let mut app = in_lobby();
    app.keys("3c").shows("hint").keys("hh").shows("is best.");
    assert!(app.record(1).hinted);
}

#[test]
fn rolling_for_a_guest_stops_at_the_end_of_the_round() {
    let mut app = App::guest(Speed::Fast);
    app.keys("⏎⏎c⏎").settle();
    app.keys("f").settle();
    app.shows("round 2").shows("roll for me");
}

#[test]
fn the_turn_clock_runs_while_the_help_is_open_and_leaving_does_not_stop_it() {
    let mut app = in_lobby();
    let _bo = app.server().guest("Bo");
    app.server()
        .host()
        .order(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(600))))
        .unwrap();
    app.hear().shows("20 s · your turn").keys("?").shows("Keys");
    assert!(app.model.next_tick().is_some());
    app.pass(7).shows("13 s · your turn");
    app.keys("⎋q").shows("the turn clock runs on").hides("keep the game");
}

#[test]
fn the_lobbys_links_and_the_helps_rows_take_a_click() {
    let mut app = in_lobby();
    app.click("history").shows("HISTORY").keys("⎋?").click("statistics").shows("STATISTICS");
}

#[test]
fn an_upright_screen_gives_the_board_most_of_its_height() {
    let mut app = in_lobby();
    insta::assert_snapshot!(app.resize(61, 41).keys("3c").shows("Log").text());
}

fn joining_as(typed: &str, listed: &[&str]) -> App {
    let mut app =
        App::on_server(Speed::Instant, Route::Join { name: typed.to_owned(), command: None });
    for who in listed {
        app.db().add_player(&name(who), None).unwrap();
    }
    app
}

#[test]
fn a_name_that_is_nearly_a_listed_one_gets_a_suggestion() {
    let listed = ["Amara Okafor", "Zoë Müller", "Ciara O'Neill", "Sam Lee", "Sam Roy"];
    for (typed, meant) in ["amara", "Zoe Muller", "Ciara O’Neill"].into_iter().zip(listed) {
        let mut app = joining_as(typed, &listed);
        app.keys("⏎").shows(&format!("Did you mean {meant}?"));
        app.keys("⏎").shows("Did you mean").keys("y⏎").shows(&format!("you are {meant}"));
        assert_eq!(app.db().players().unwrap().len(), listed.len());
    }
    let mut app = joining_as("Sam", &listed);
    golden("did_you_mean", app.keys("⏎"));
    app.keys("⎋⏎2⏎").shows("you are Sam Roy");
    joining_as("Sam", &listed).keys("⏎n⏎").shows("you are Sam ·");
}

#[test]
fn the_placeholder_is_not_offered_or_taken_as_a_name() {
    let mut app = joining_as("NAME", &[]);
    app.hides("NAME").keys("NAME⏎").shows("Put your own name").hides("LOBBY");
}

#[test]
fn a_new_name_waits_for_the_host() {
    let mut app = joining_as("Rude", &[]);
    let host = app.server().host();
    host.order(HostRequest::RequireApproval(true)).unwrap();
    app.keys("⏎").shows("Waiting for the host");
    host.order(HostRequest::Decide(name("Rude"), false)).unwrap();
    app.hear().shows("not approved").keys("Bo⏎").shows("Waiting for the host");
    host.order(HostRequest::Decide(name("Bo"), true)).unwrap();
    app.hear().keys("⏎").shows("you are Bo");
}

#[test]
fn a_challenge_is_announced_once() {
    let mut app = in_lobby();
    let bo = app.server().guest("Bo");
    challenge(&bo, "Ann", RACE);
    // The news can come ahead of the view in which the challenge can be answered.
    for msg in app.server().news(&app.service) {
        let mentions = app.send(msg).text().matches("challenges you to").count();
        assert_eq!(mentions, usize::from(app.says("a accept")));
    }
    app.shows("a accept");
}

#[test]
fn a_removed_name_goes_from_whichever_screen_is_open() {
    // The result, its replay, the lobby, the history, a replay from there, and the statistics.
    for keys in ["", "v", "q", "qr", "qr⏎", "qt"] {
        let mut app = in_lobby();
        let rude = app.server().guest("Rude");
        challenge(&rude, "Ann", RACE);
        app.hear().keys("aqg");
        rude.ask(MemberRequest::BeInLobby(true)).unwrap();
        app.hear().keys(keys).shows("Rude");
        app.server().host().order(HostRequest::Remove(name("Rude"))).unwrap();
        app.hear().hides("Rude");
    }
}

#[test]
fn whoever_waits_watches_a_game_and_is_taken_to_their_next_from_the_result() {
    let mut app = in_lobby();
    let [bo, _cy, _di] = ["Bo", "Cy", "Di"].map(|who| app.server().guest(who));
    let host = app.server().host();
    host.order(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(600)))).unwrap();
    app.hear().keys("qg").shows("Your next game starts by itself").wait(1000);
    golden_with_timer("lobby_waiting", app.keys("⏎").pass(7).hear().shows("Cy v"));

    bo.leave_room().unwrap();
    let _ed = app.server().guest("Ed");
    app.hear().shows("your turn").keys("qg").keys("v");
    let _flo = app.server().guest("Flo");
    app.pass(10).hear().shows("Flo").shows("give up or leave");

    host.order(HostRequest::Pause(true)).unwrap();
    app.hear().shows("The host has paused").hides("your turn");
}

#[test]
fn the_lobby_counts_a_tournament_down_and_otherwise_sleeps() {
    let mut app = in_lobby();
    assert_eq!(app.model.next_tick(), None);
    let host = app.server().host();
    host.order(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(600)))).unwrap();
    app.hear().shows("10:00 left").pass(65).shows("8:55 left");
    assert!(app.model.next_tick().is_some());

    host.order(HostRequest::Pause(true)).unwrap();
    app.hear().pass(30);
    assert_eq!(app.model.next_tick(), None);
    host.order(HostRequest::Pause(false)).unwrap();
    app.hear().shows("8:55 left");
}

#[test]
fn news_does_not_stack_up_or_cover_a_result() {
    let mut app = in_lobby();
    let _bo = app.server().guest("Bo");
    app.server()
        .host()
        .order(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(600))))
        .unwrap();
    app.hear();
    while app.screen_name() == "Game" {
        app.pass(20).hear();
    }
    assert_eq!(app.model.shared.notices.len(), 1);
    // Whoever forfeits on the clock sits the rest out.
    app.shows("wins the game").shows("forfeited").shows("standings").hides("next game");
}
