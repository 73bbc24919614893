use super::*;

const MINUTE: Duration = Duration::from_secs(60);

/// Ann and Bo are in a tournament game, and it is Ann's turn.
fn in_tournament(length: Duration) -> (World, ClientId) {
    let mut world = World::new();
    let [ann, _bo] = ["Ann", "Bo"].map(|who| world.join(who));
    world.host(HostRequest::StartTournament(DICEICLES, length)).unwrap();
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
    assert_eq!(world.room.next_deadline(), None);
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
    world.wait(299);
    assert_eq!(progress(&mut world).phase(), "5:01 left");

    let mut world = world.restart();
    assert_eq!(progress(&mut world).phase(), "5:00 left");
    world.wait(300);
    assert!(progress(&mut world).is_over);

    world.clock.set_back(60 * MINUTE);
    assert!(world.restart().room.arena.is_none());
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
fn two_who_have_just_met_hold_out_for_fresher_opponents_but_not_for_long() {
    let mut world = World::new();
    let [ann, bo, _cy, _di] = ["Ann", "Bo", "Cy", "Di"].map(|who| world.join(who));
    world.host(HostRequest::StartTournament(DICEICLES, 60 * MINUTE)).unwrap();
    world.play(ann, Move::GiveUp).unwrap();
    for client in [ann, bo] {
        world.member(client, MemberRequest::BeInLobby(true)).unwrap();
    }
    world.wait(14);
    assert!(world.views[&ann].table.is_none());
    world.wait(1);
    assert_eq!(world.table(ann).id, world.table(bo).id);
}
