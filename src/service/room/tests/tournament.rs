use super::*;
use crate::{
    odds,
    play::{Finish, Story, testing::CHAIN, tournament::Plan},
    rules::{Need, Side},
};

const MINUTE: Duration = Duration::from_secs(60);

/// Ann and Bo are in a tournament game, and it is Ann's turn.
fn in_tournament(length: Duration) -> (World, ClientId) {
    let mut world = World::new();
    let [ann, _bo] = ["Ann", "Bo"].map(|who| world.join(who));
    world.host(HostRequest::StartTournament(plan(DICEICLES, length))).unwrap();
    (world, ann)
}

fn progress(world: &mut World) -> Progress {
    world.ask(HOST, Request::Look).unwrap();
    world.views[&HOST].tournament.clone().unwrap()
}

#[test]
fn the_third_miss_in_a_row_forfeits_and_the_game_outlasts_the_bell() {
    let (mut world, ann) = in_tournament(MINUTE);
    world.wait(19);
    assert_eq!(world.steps(ann), 0);
    world.wait(1);
    assert!(world.steps(ann) == 1 && world.was_told("miss 1 of the 3"));
    world.wait(45);
    assert_eq!(progress(&mut world).phase(), "time is up, with 1 game to finish");
    world.wait(600);
    assert!(world.table(ann).session.history().gave_up().is_some());
    assert!(world.was_told("The tournament is over"));
    assert_eq!(world.room.next_deadline(), world.room.next_heartbeat());
}

#[test]
fn turns_that_a_full_disk_prevented_are_not_misses() {
    for tries_to_move in [false, true] {
        let (mut world, ann) = in_tournament(60 * MINUTE);
        world.disk_is_full = true;
        if tries_to_move {
            assert!(world.play(ann, Move::Roll).is_err());
        }
        world.wait(599);
        assert_eq!(world.table(ann).clock, None);
        assert_eq!(world.log.iter().filter(|event| event.contains("disk is full")).count(), 1);

        world.disk_is_full = false;
        world.wait(1);
        assert_eq!(world.table(ann).clock, Some(Duration::from_secs(20)));
        assert!(world.steps(ann) == 0 && !world.was_told("Your time ran out"));
        world.wait(20);
        assert!(world.was_told("miss 1 of the 3"));
    }
}

#[test]
fn setting_the_clock_back_does_not_lengthen_a_tournament_even_over_a_restart() {
    let (mut world, ann) = in_tournament(10 * MINUTE);
    world.clock.set_back(60 * MINUTE);
    world.play(ann, Move::GiveUp).unwrap();
    world.wait(301);
    assert_eq!(progress(&mut world).phase(), "4:59 left");

    // The clock is stored every five seconds.
    let mut world = world.restart();
    world.join("Ann");
    assert_eq!(progress(&mut world).phase(), "5:00 left");
    world.wait(300);
    assert!(progress(&mut world).is_over);

    world.clock.set_back(60 * MINUTE);
    assert!(progress(&mut world.restart()).is_over);
}

#[test]
fn after_a_restart_the_clocks_wait_and_the_results_stand() {
    let (mut world, ann) = in_tournament(60 * MINUTE);
    world.play(ann, Move::GiveUp).unwrap();
    world.join("Cy");
    world.join("Di");
    let standings = progress(&mut world).standings;

    let mut world = world.restart();
    assert_eq!(progress(&mut world).standings, standings);
    let cy = world.join("Cy");
    world.wait(139);
    assert_eq!(world.steps(cy), 0);
    world.wait(1);
    assert_eq!(world.steps(cy), 1);
}

#[test]
fn two_who_have_just_met_watch_a_game_until_others_are_free_and_are_then_paired_first() {
    let mut world = World::new();
    let [ann, bo, cy, di] = ["Ann", "Bo", "Cy", "Di"].map(|who| world.join(who));
    world.host(HostRequest::StartTournament(plan(DICEICLES, 60 * MINUTE))).unwrap();
    world.play(ann, Move::GiveUp).unwrap();
    for client in [ann, bo] {
        world.member(client, MemberRequest::BeInLobby(true)).unwrap();
    }
    world.wait(30);
    assert!(world.views[&ann].table.is_none());
    assert_eq!(world.views[&ann].featured.as_ref().unwrap().id, world.table(cy).id);

    let ed = world.join("Ed");
    assert!([ann, bo].iter().any(|client| {
        world.views[client].table.as_ref().is_some_and(|table| table.id == world.table(ed).id)
    }));
    world.play(di, Move::GiveUp).unwrap();
    world.wait(10);
    assert_ne!(world.table(ann).id, world.table(bo).id);
    assert!([ann, bo].iter().all(|&client| !world.table(client).session.is_over()));
}

#[test]
fn two_who_are_alone_meet_again_once_they_have_read_their_result() {
    let (mut world, ann) = in_tournament(60 * MINUTE);
    let first = world.table(ann).id;
    world.play(ann, Move::GiveUp).unwrap();
    world.wait(9);
    assert_eq!(world.table(ann).id, first);
    world.wait(1);
    assert_ne!(world.table(ann).id, first);
}

#[test]
fn during_a_pause_every_clock_waits_even_over_a_restart() {
    let (mut world, ann) = in_tournament(10 * MINUTE);
    world.wait(15);
    world.host(HostRequest::Pause(true)).unwrap();
    assert!(world.table(ann).is_paused && world.table(ann).clock.is_none());
    assert!(world.play(ann, Move::Roll).unwrap_err().contains("paused"));
    world.wait(3600);
    assert_eq!(world.steps(ann), 0);

    let mut world = world.restart();
    assert_eq!(progress(&mut world).phase(), "paused: 9:45 left");
    let [ann, _bo, cy, _di] = ["Ann", "Bo", "Cy", "Di"].map(|who| world.join(who));
    assert!(world.views[&cy].table.is_none());
    world.host(HostRequest::Pause(false)).unwrap();
    world.wait(5);
    assert_eq!(progress(&mut world).phase(), "9:40 left");
    assert!(world.views[&cy].table.is_some());
    world.play(ann, Move::Roll).unwrap();
}

#[test]
fn a_hard_stop_plays_out_perfectly_what_is_left_and_nobody_is_judged_on_it() {
    let mut world = World::new();
    let [ann, _bo] = ["Ann", "Bo"].map(|who| world.join(who));
    let plan = Plan { has_hard_stop: true, ..plan(CHAIN, Duration::from_secs(1)) };
    world.host(HostRequest::StartTournament(plan)).unwrap();
    world.wait(60);
    assert_eq!(progress(&mut world).phase(), "time is up, with 0:01 to finish 1 game");
    let steps_before = world.steps(ann);
    world.wait(1);
    assert!(progress(&mut world).is_over);

    let session = world.store.load_game(1).unwrap().session;
    assert_eq!(session.finish(), Finish::PlayedOut);
    let mut decisions = 0;
    for step in steps_before..session.history().len() {
        let position = session.history().position(step);
        if let Need::Decision(side) = position.need() {
            let choices = odds::choices(&position, side);
            let made =
                choices.iter().find(|(choice, _)| Some(*choice) == session.history().input(step));
            assert!(odds::best(&choices).unwrap().1 - made.unwrap().1 <= odds::TIE);
            decisions += 1;
        }
    }
    assert!(decisions > 5);
    let story = Story::of(&session);
    assert!(
        Side::BOTH.iter().all(|&side| story.assess(&session, side, Default::default()).is_none())
    );
    assert!(world.tournaments()[0].standings().iter().all(|entrant| entrant.played_out == 1));
}

/// Ann and Bo are in a game with ten seconds until the bell, and a hard stop after it.
fn near_a_hard_stop() -> (World, ClientId) {
    let mut world = World::new();
    let [ann, _bo] = ["Ann", "Bo"].map(|who| world.join(who));
    let plan = Plan { has_hard_stop: true, ..plan(DICEICLES, Duration::from_secs(20)) };
    world.host(HostRequest::StartTournament(plan)).unwrap();
    world.wait(10);
    (world, ann)
}

#[test]
fn no_time_is_counted_while_the_server_is_down_or_before_anyone_is_back() {
    let (world, _) = near_a_hard_stop();
    let mut world = world.restart_after(3600);
    world.wait(100);
    assert_eq!(progress(&mut world).phase(), "0:10 left");
    let ann = world.join("Ann");
    world.wait(19);
    assert_eq!(world.steps(ann), 0);
    world.wait(50);
    assert!(!progress(&mut world).is_over);
    world.wait(1);
    assert_eq!(world.table(ann).session.finish(), Finish::PlayedOut);
}

#[test]
fn a_tournament_that_nobody_comes_back_to_still_ends() {
    let (world, _) = near_a_hard_stop();
    let mut world = world.restart();
    world.wait(120 + 70);
    assert!(progress(&mut world).is_over);
}

#[test]
fn no_time_is_counted_while_the_server_is_suspended() {
    let (mut world, ann) = near_a_hard_stop();
    world.suspend(600);
    // Screens have run their clocks down meanwhile, so they are sent the time unasked.
    assert_eq!(world.views[&HOST].tournament.as_ref().unwrap().phase(), "0:10 left");
    world.wait(30);
    assert!(world.steps(ann) == 0 && !world.was_told("Your time ran out"));
}

#[test]
fn little_time_is_counted_while_nothing_can_be_saved() {
    let (mut world, ann) = near_a_hard_stop();
    world.disk_is_full = true;
    world.wait(600);
    world.disk_is_full = false;
    world.wait(1);
    assert_eq!((progress(&mut world).phase().as_str(), world.steps(ann)), ("0:05 left", 0));

    // Another program's lock keeps the writer from answering.
    let (mut world, ann) = near_a_hard_stop();
    world.send(ann, world.move_of(ann, Move::Roll));
    for _ in 0..600 {
        world.clock.advance(Duration::from_secs(1));
        world.handle(Command::Tick);
    }
    world.write_all();
    assert_eq!(progress(&mut world).phase(), "0:07 left");
}

#[test]
fn a_tournament_brings_in_everyone_who_has_not_sat_out_and_keeps_their_games() {
    let mut world = World::new();
    let [ann, bo, cy, di] = ["Ann", "Bo", "Cy", "Di"].map(|who| world.join(who));
    world.member(bo, MemberRequest::BeInLobby(false)).unwrap();
    world.member(cy, MemberRequest::SitOut(true)).unwrap();
    for client in [ann, cy, di] {
        world.play_computer(client).unwrap();
    }
    let seat = world.sleep(di);
    world.host(HostRequest::Pause(true)).unwrap();
    world.host(HostRequest::StartTournament(plan(DICEICLES, MINUTE))).unwrap();

    assert!(world.table(ann).is_in_tournament && world.table(ann).id == world.table(bo).id);
    assert!(!world.table(cy).is_in_tournament && !world.views[&ann].is_paused);
    let di = world.wake("Di", seat).unwrap();
    assert!(world.views[&di].table.is_none());
    assert_eq!(world.views[&di].own_games().count(), 1);
}

#[test]
fn a_pause_stops_every_game_and_every_match_without_a_tournament() {
    let mut world = World::new();
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|who| world.join(who));
    world.play_computer(ann).unwrap();
    world.host(HostRequest::Pause(true)).unwrap();
    assert!(world.play(ann, Move::Roll).is_err() && world.play_computer(bo).is_err());
    for client in [bo, cy] {
        world
            .member(client, MemberRequest::Offer(Some(Offer { to: None, variant: RACE })))
            .unwrap();
    }
    assert!(world.views[&bo].is_paused && world.views[&bo].table.is_none());
    world.host(HostRequest::Pause(false)).unwrap();
    assert_eq!(world.table(bo).id, world.table(cy).id);

    world.host(HostRequest::Pause(true)).unwrap();
    world.host(HostRequest::FinishLesson).unwrap();
    let mut world = world.restart();
    let ann = world.join("Ann");
    assert!(!world.views[&ann].is_paused);
}
