//! A class's experiment: who may do what, who hears of it when, and what is kept.

use super::*;
use crate::play::lab::{Action, LabView};

impl World {
    pub(super) fn start_lab(&mut self, words: &str) -> Result<(), String> {
        self.host(HostRequest::StartLab(words.parse().unwrap()))
    }

    pub(super) fn act(&mut self, client: ClientId, action: Action) -> Result<(), String> {
        self.member(client, MemberRequest::Lab(action))
    }

    fn lab(&self, client: ClientId) -> &LabView {
        self.views[&client].lab.as_ref().expect("not in the lab")
    }

    /// A client's own trials, and the class's.
    fn trials(&self, client: ClientId) -> [u64; 2] {
        [self.lab(client).own_results().trials, self.lab(client).pool.results.trials]
    }
}

#[test]
fn a_roll_counts_once_saved_and_reaches_the_others_in_rounds() {
    let mut world = World::new();
    let [ann, bo] = ["Ann", "Bo"].map(|who| world.join(who));
    world.start_lab("dice").unwrap();
    world.send(ann, Request::Member(MemberRequest::Lab(Action::Roll(10))));
    assert_eq!(world.trials(ann), [0, 0]);
    world.write_all();
    assert_eq!([ann, bo, HOST].map(|client| world.trials(client)), [[10, 10], [0, 0], [0, 0]]);

    world.clock.advance(Duration::from_millis(100));
    world.handle(Command::Tick);
    assert_eq!([bo, HOST].map(|client| world.trials(client)), [[0, 0], [10, 10]]);
    world.wait(1);
    assert_eq!(world.trials(bo), [0, 10]);
    assert_eq!(world.room.next_deadline(), world.room.next_heartbeat());
}

#[test]
fn no_way_of_asking_gets_a_guest_past_their_allowance() {
    let mut world = World::new();
    let ann = world.join("Ann");
    world.start_lab("coins").unwrap();
    for trials in [60, 60, u64::MAX] {
        world.send(ann, Request::Member(MemberRequest::Lab(Action::Roll(trials))));
    }
    world.write_all();
    assert_eq!(world.trials(ann), [100, 100]);

    world.store.rename_player(&world.account("Ann"), &name("Anna")).unwrap();
    world.host(HostRequest::CatchUp).unwrap();
    let seat = world.sleep(ann);
    let ann = world.wake("Ann", seat).unwrap();
    assert!(world.act(ann, Action::Roll(1)).unwrap_err().contains("all 100 of your trials"));
    for action in [Action::AllowMore, Action::Reveal, Action::Pick(vec![0])] {
        assert!(world.act(ann, action).is_err());
    }
    world.host(HostRequest::Lab(Action::AllowMore)).unwrap();
    world.act(ann, Action::Roll(u64::MAX)).unwrap();
    assert_eq!(world.trials(ann), [1000, 1000]);
}

#[test]
fn the_theory_reaches_everyone_at_the_reveal_and_nobody_before() {
    let mut world = World::new();
    let ann = world.join("Ann");
    let stranger = world.connect("stranger");
    world.start_lab("dice").unwrap();
    world.act(ann, Action::Predict(7)).unwrap();
    world.act(ann, Action::Roll(1)).unwrap();
    assert!(world.act(ann, Action::Predict(6)).unwrap_err().contains("before your first roll"));
    assert!([ann, HOST].iter().all(|&client| world.lab(client).pool.theory.is_none()));

    world.host(HostRequest::Lab(Action::Reveal)).unwrap();
    assert_eq!(world.lab(ann).was_right(), Some(true));
    assert!(world.views[&stranger].lab.is_none());
    let late = world.join("Bo");
    assert!(world.act(late, Action::Predict(7)).unwrap_err().contains("revealed"));
    world.act(late, Action::Roll(5)).unwrap();
    assert_eq!(world.trials(late), [5, 6]);
}

#[test]
fn a_restart_keeps_every_tally_and_the_secret_but_the_next_lesson_has_none() {
    let mut world = World::new();
    let [ann, bo] = ["Ann", "Bo"].map(|who| world.join(who));
    world.start_lab("mystery --sides 4").unwrap();
    while world.room.lab_apparatus().loaded_face.is_none() {
        world.start_lab("mystery --sides 4").unwrap();
    }
    let apparatus = world.room.lab_apparatus();
    world.host(HostRequest::Lab(Action::Pick(vec![1, 2]))).unwrap();
    world.act(bo, Action::Roll(30)).unwrap();
    world.act(ann, Action::Roll(50)).unwrap();
    let before = format!("{:?}", world.lab(ann));
    world.send(bo, Request::Member(MemberRequest::Lab(Action::Roll(1))));

    let mut world = world.restart();
    let ann = world.join("Ann");
    assert_eq!(format!("{:?}", world.lab(ann)), before);
    assert_eq!(world.room.lab_apparatus(), apparatus);

    let mut world = world.restart_after(7 * 24 * 3600);
    let ann = world.join("Ann");
    assert!(world.views[&ann].lab.is_none());
}

#[test]
fn an_experiment_takes_everyone_from_their_games_and_gives_them_back() {
    let mut world = World::new();
    let [ann, bo] = world.seat(["Ann", "Bo"], DICEICLES);
    world.member(bo, MemberRequest::SitOut(true)).unwrap();
    world.host(HostRequest::Pause(true)).unwrap();
    world.start_lab("turn").unwrap();
    assert!([ann, bo].iter().all(|client| world.views[client].table.is_none()));
    assert!(world.was_told("Your game is kept") && !world.views[&ann].is_paused);
    assert!(world.play_computer(ann).unwrap_err().contains("experiment"));
    assert!(world.member(ann, MemberRequest::Visit(1)).is_err());

    world.host(HostRequest::EndLab).unwrap();
    let mut world = world.restart();
    let ann = world.join("Ann");
    assert!(world.views[&ann].lab.is_none());
    world.member(ann, MemberRequest::Visit(1)).unwrap();
}

#[test]
fn a_tournament_ends_an_experiment_and_lets_none_begin() {
    let mut world = World::new();
    world.start_lab("dice").unwrap();
    world.host(HostRequest::StartTournament(plan(RACE, Duration::from_secs(300)))).unwrap();
    assert!(world.start_lab("dice").unwrap_err().contains("tournament"));
    assert!(world.views[&HOST].lab.is_none());
    assert!(world.restart().views[&HOST].lab.is_none());
}

#[test]
fn a_roll_during_a_pause_or_on_a_full_disk_is_refused_and_costs_nothing() {
    let mut world = World::new();
    let ann = world.join("Ann");
    world.start_lab("fill").unwrap();
    world.host(HostRequest::Pause(true)).unwrap();
    assert!(world.act(ann, Action::Roll(100)).unwrap_err().contains("paused"));
    world.host(HostRequest::Pause(false)).unwrap();
    world.disk_is_full = true;
    assert!(world.act(ann, Action::Roll(100)).is_err());
    assert_eq!(world.trials(ann), [0, 0]);
    world.disk_is_full = false;
    world.act(ann, Action::Roll(100)).unwrap();
    assert_eq!(world.trials(ann), [100, 100]);
}
