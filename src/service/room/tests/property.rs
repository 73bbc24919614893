//! People join, sleep, wake, play, and are renamed and removed, while saves wait or fail and the
//! server is killed.

use proptest::prelude::*;

use super::{referee::Referee, *};
use crate::{
    play::{
        GameKind,
        testing::{seeded, variant},
        tournament::Plan,
    },
    rules::{Input, Rules},
};

const NAMES: [&str; 5] = ["Ann", "Bo", "Cy", "Di", "Ed"];
const GAMES: [Variant; 2] =
    [variant(GameKind::Race, Rules::Classic, 1), variant(GameKind::Chain, Rules::Classic, 4)];

/// A number picks a name, or one of the clients.
#[derive(Clone, Copy, Debug)]
enum Step {
    /// A name, and the device that asks for it.
    Join(usize, usize),
    Sleep(usize),
    /// A device comes back to the seat that it last heard of.
    Wake(usize),
    Restart,
    Approve(usize),
    FinishLesson,
    AnswerProbes(bool),
    GoToLobby(usize),
    Offer(usize, usize),
    PlayComputer(usize),
    Visit(usize, i64),
    Move(usize),
    GiveUp(usize),
    Remove(usize),
    LetBack(usize),
    StartTournament,
    EndTournament,
    Pause(bool),
    Lock(bool),
    Release(usize),
    Feature(i64),
    Rename(usize, usize),
    Delist(usize),
    DiskIsFull(bool),
    Write,
    Wait(u64),
    Settle,
}

fn step() -> impl Strategy<Value = Step> {
    let any = || 0..NAMES.len();
    prop_oneof![
        8 => any().prop_map(|who| Step::Join(who, who)),
        3 => (any(), any()).prop_map(|(who, device)| Step::Join(who, device)),
        3 => any().prop_map(Step::Sleep),
        5 => any().prop_map(Step::Wake),
        1 => Just(Step::Restart),
        2 => any().prop_map(Step::Approve),
        1 => prop::bool::weighted(0.3).prop_map(|ends| if ends { Step::FinishLesson } else { Step::Write }),
        2 => prop::bool::ANY.prop_map(Step::AnswerProbes),
        8 => any().prop_map(Step::GoToLobby),
        6 => (any(), any()).prop_map(|(who, other)| Step::Offer(who, other)),
        1 => any().prop_map(Step::PlayComputer),
        2 => (any(), 1..5_i64).prop_map(|(who, game)| Step::Visit(who, game)),
        12 => any().prop_map(Step::Move),
        1 => any().prop_map(Step::GiveUp),
        1 => any().prop_map(Step::Remove),
        1 => any().prop_map(Step::LetBack),
        2 => Just(Step::StartTournament),
        1 => Just(Step::EndTournament),
        1 => prop::bool::weighted(0.3).prop_map(Step::Pause),
        1 => prop::bool::weighted(0.2).prop_map(Step::Lock),
        1 => any().prop_map(Step::Release),
        1 => (1..5_i64).prop_map(Step::Feature),
        4 => (any(), any()).prop_map(|(old, new)| Step::Rename(old, new)),
        1 => any().prop_map(Step::Delist),
        3 => prop::bool::weighted(0.3).prop_map(Step::DiskIsFull),
        20 => Just(Step::Write),
        2 => (1..25_u64).prop_map(Step::Wait),
        2 => Just(Step::Settle),
    ]
}

/// The even ones are browsers, and the odd ones SSH clients.
fn device(number: usize) -> Device {
    let id = number.to_string();
    if number.is_multiple_of(2) { Device::Browser(id) } else { Device::Key(id) }
}

impl World {
    fn take(&mut self, step: Step) {
        let members: Vec<ClientId> = self.room.seats.members().map(|(client, _)| client).collect();
        let client = |number: usize| *members.get(number % members.len().max(1)).unwrap_or(&HOST);
        let table_of = |number| self.views[&client(number)].table.as_ref().map(|table| table.id);
        let table = if let Step::GoToLobby(who) = step { table_of(who) } else { None };
        let mut member = |number, request| _ = self.send(client(number), Request::Member(request));
        match step {
            Step::GoToLobby(who) => {
                if let Some(table) = table {
                    member(who, MemberRequest::StandUp(table));
                }
                member(who, MemberRequest::BeInLobby(true));
            }
            Step::Offer(who, other) => {
                let to = (other < 2).then(|| name(NAMES[other]));
                member(who, MemberRequest::Offer(Some(Offer { to, variant: GAMES[other / 4] })));
            }
            Step::PlayComputer(who) => {
                member(who, MemberRequest::PlayComputer(GAMES[who % 2], Level::Easy));
            }
            Step::Visit(who, game) => member(who, MemberRequest::Visit(game)),
            Step::Join(who, number) => {
                let client = self.connect_from(device(number));
                self.send(client, Request::Join(self.account(NAMES[who])));
            }
            Step::Sleep(who) if client(who) != HOST => {
                self.handle(Command::Disconnect(client(who)))
            }
            // The referee takes the last two, since it has what outlasts a server.
            Step::Sleep(_) | Step::Wake(_) | Step::Restart => {}
            Step::Approve(who) => self.order(HostRequest::Decide(name(NAMES[who]), true)),
            Step::FinishLesson => self.order(HostRequest::FinishLesson),
            Step::AnswerProbes(is_there) => {
                for client in std::mem::take(&mut self.probes) {
                    self.handle(Command::Probed { client, is_there });
                }
            }
            Step::Move(who) | Step::GiveUp(who) => {
                let Some(table) = &self.views[&client(who)].table else { return };
                let choice = table.session.game().legal_inputs().into_iter().next();
                let wanted = match choice.filter(|_| table.session.decider().is_some()) {
                    _ if matches!(step, Step::GiveUp(_)) => Move::GiveUp,
                    Some(choice) => Move::Choose(choice),
                    None => Move::Roll,
                };
                self.send(client(who), self.move_of(client(who), wanted));
            }
            Step::Remove(who) => self.order(HostRequest::Remove(name(NAMES[who]))),
            Step::LetBack(who) => self.order(HostRequest::LetBack(name(NAMES[who]))),
            Step::StartTournament => {
                let plan = plan(GAMES[0], Duration::from_secs(30));
                self.order(HostRequest::StartTournament(Plan { has_hard_stop: true, ..plan }));
            }
            Step::EndTournament => self.order(HostRequest::EndTournament),
            Step::Pause(is_paused) => self.order(HostRequest::Pause(is_paused)),
            Step::Lock(is_locked) => self.order(HostRequest::Lock(is_locked)),
            Step::Release(who) => self.order(HostRequest::Release(name(NAMES[who]))),
            Step::Feature(game) => self.order(HostRequest::Feature(game)),
            // The store refuses many of these, which is as good a step as any.
            Step::Rename(old, new) => {
                let _ = self.store.rename_player(&self.account(NAMES[old]), &name(NAMES[new]));
            }
            Step::Delist(who) => drop(self.store.remove_player(&self.account(NAMES[who]))),
            Step::DiskIsFull(is_full) => self.disk_is_full = is_full,
            Step::Write if self.jobs.is_empty() => {}
            Step::Write => self.write(),
            Step::Wait(seconds) => self.wait(seconds),
            Step::Settle => self.settle_and_check(),
        }
    }

    pub(super) fn order(&mut self, request: HostRequest) {
        self.send(HOST, Request::Host(request));
    }

    /// What holds after every step.
    fn check_room(&self) {
        for (client, member) in self.room.seats.members() {
            assert_eq!(self.room.seats.client_of(member.name()), Some(client), "one holder a name");
            assert!(!self.room.is_removed(member.name()));
            if let Doing::Playing(id) = member.doing {
                let table = &self.room.tables[&id];
                assert!(table.setup().side_of(member.name()).is_some() && !table.is_over());
            }
        }
        // Nobody polls, so each client must have been sent whatever it would see now.
        for (&client, connection) in &self.room.clients {
            if connection.unsaved_requests > 0 && client != HOST {
                continue;
            }
            let (sent, fresh) = (&self.views[&client], self.room.view(client));
            let gist = |view: &RoomView| {
                let table = view.table.as_ref().map(|table| {
                    let names = table.session.setup().names().0.map(str::to_owned);
                    (table.game.unwrap(), table.seat, table.away, inputs(&table.session), names)
                });
                (view.me.clone(), table)
            };
            assert_eq!(gist(sent), gist(&fresh));
            for removed in self.room.removed() {
                assert!(!names_in(&fresh).contains(removed), "{removed} is on show");
            }
            if client == HOST || sent.me.as_ref().is_some_and(|me| me.doing == Doing::Waiting) {
                assert_eq!((&sent.people, &sent.listings), (&fresh.people, &fresh.listings));
            }
        }
    }

    fn check_that_shown_games_are_saved(&self) {
        for client in self.room.clients.keys() {
            let Some(shown) = &self.views[client].table else { continue };
            let stored = self.store.load_game(shown.game.unwrap()).unwrap().session;
            assert!(inputs(&stored).starts_with(&inputs(&shown.session)));
        }
    }

    /// Once the disk works and everything has been answered, the room and the database agree.
    fn settle_and_check(&mut self) {
        self.disk_is_full = false;
        self.wait(1);
        self.send(HOST, Request::Look);
        while !self.jobs.is_empty() || !self.probes.is_empty() {
            self.take(Step::AnswerProbes(true));
            self.write_all();
        }
        assert!(self.replies.values().all(Option::is_some), "a request has had no reply");
        for (_, member) in self.room.seats.members() {
            assert_eq!(self.account(member.name().as_str()), member.account);
        }
        let games = self.store.games(0, 999).unwrap().rows;
        let stored: Vec<_> =
            games.iter().map(|game| self.store.load_game(game.id).unwrap()).collect();
        for game in &stored {
            let record = game.session.record();
            assert_eq!(
                stored.iter().filter(|other| other.session.seed() == record.seed).count(),
                1
            );
            let is_served =
                self.room.tables.values().any(|table| {
                    table.session().record() == record && table.game.unwrap() == game.id
                });
            assert!(is_served || game.session.is_over(), "{record:?}");
        }
        for table in self.room.tables.values().filter(|table| !table.is_over()) {
            assert!(stored.iter().any(|game| game.session.record() == table.session().record()));
        }
        if let Some(arena) = self.room.running_arena() {
            let all = self.tournaments();
            let stored = all.iter().find(|stored| stored.id == arena.tournament.id).unwrap();
            assert_eq!(stored.schedule.time_left, arena.stored.time_left);
            assert_eq!(stored.standings(), arena.tournament.standings());
        }
    }
}

fn inputs(session: &crate::play::Session) -> Vec<Input> {
    session.history().inputs().collect()
}

/// `NAMERACE_ROOMS=2000 cargo test room_and` tries more.
fn rooms() -> u32 {
    std::env::var("NAMERACE_ROOMS").map_or(30, |count| count.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(rooms()))]

    #[test]
    fn the_room_and_its_database_agree_whatever_happens(
        steps in prop::collection::vec(step(), 60..200),
    ) {
        let mut world = World::new();
        let mut referee = Referee::default();
        for step in steps {
            let misses = |world: &World| {
                world.told.iter().filter(|(_, news)| news.contains("time ran out")).count()
            };
            let (misses_before, disk_was_full) = (misses(&world), world.disk_is_full);
            match step {
                Step::Approve(who) | Step::Release(who) | Step::Remove(who) => {
                    referee.while_host_decides(&mut world, &name(NAMES[who]), |world| world.take(step));
                }
                Step::Wake(number) => referee.wake(&mut world, device(number)),
                Step::Restart => world = referee.restart(world),
                _ => world.take(step),
            }
            world.check_room();
            world.check_that_shown_games_are_saved();
            referee.check(&world);
            if disk_was_full && world.disk_is_full {
                prop_assert_eq!(misses(&world), misses_before);
            }
        }
        world.settle_and_check();
    }
}
