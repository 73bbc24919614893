//! What a series counts, and who follows a rematch.

use super::*;

fn give_up_and_go_to_lobby(world: &mut World, loser: ClientId, others: &[ClientId]) {
    world.play(loser, Move::GiveUp).unwrap();
    for &client in others.iter().chain([&loser]) {
        world.member(client, MemberRequest::BeInLobby(true)).unwrap();
    }
}

fn rematch(world: &mut World, clients: &[ClientId]) {
    for &client in clients {
        world.member(client, MemberRequest::Rematch).unwrap();
    }
}

fn series(world: &World, client: ClientId) -> [u32; 2] {
    world.table(client).session.series().0
}

#[test]
fn a_series_counts_rematches_through_a_restart_and_a_new_challenge_begins_another() {
    let mut world = World::new();
    let [ann, bo] = world.seat(["Ann", "Bo"], DICEICLES);
    give_up_and_go_to_lobby(&mut world, bo, &[ann]);
    rematch(&mut world, &[bo, ann]);
    assert_eq!(world.table(ann).session.setup().names().0, ["Bo", "Ann"]);
    assert_eq!(series(&world, ann), [0, 1]);
    give_up_and_go_to_lobby(&mut world, bo, &[ann]);

    let mut world = world.restart();
    let [ann, bo] = ["Ann", "Bo"].map(|who| world.join(who));
    let challenge =
        |who| MemberRequest::Offer(Some(Offer { to: Some(name(who)), variant: DICEICLES }));
    rematch(&mut world, &[ann]);
    world.member(bo, challenge("Ann")).unwrap();
    assert_eq!(series(&world, ann), [2, 0]);

    give_up_and_go_to_lobby(&mut world, bo, &[ann]);
    world.member(ann, challenge("Bo")).unwrap();
    world.member(bo, challenge("Ann")).unwrap();
    assert_eq!(series(&world, ann), [0, 0]);
}

#[test]
fn against_the_computer_only_a_rematch_goes_on_with_a_series() {
    let mut world = World::new();
    let ann = world.join("Ann");
    world.play_computer(ann).unwrap();
    give_up_and_go_to_lobby(&mut world, ann, &[]);
    rematch(&mut world, &[ann]);
    assert_eq!(series(&world, ann), [0, 1]);
    give_up_and_go_to_lobby(&mut world, ann, &[]);
    world.play_computer(ann).unwrap();
    assert_eq!(series(&world, ann), [0, 0]);
}

#[test]
fn a_tournament_game_begins_no_series() {
    let mut world = World::new();
    let [ann, bo] = ["Ann", "Bo"].map(|who| world.join(who));
    world.host(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(600)))).unwrap();
    world.host(HostRequest::EndTournament).unwrap();
    give_up_and_go_to_lobby(&mut world, bo, &[ann]);
    rematch(&mut world, &[bo, ann]);
    assert_eq!(series(&world, ann), [0, 0]);
}

#[test]
fn a_watcher_follows_a_rematch_unless_they_have_left_the_result() {
    let mut world = World::new();
    let [ann, bo] = world.seat(["Ann", "Bo"], DICEICLES);
    let watchers = ["Stays", "Plain", "Sleeps", "Leaves"].map(|who| world.join(who));
    for watcher in watchers {
        world.member(watcher, MemberRequest::Visit(1)).unwrap();
    }
    let [stays, plain, sleeps, leaves] = watchers;
    let seat = world.sleep(sleeps);
    give_up_and_go_to_lobby(&mut world, bo, &[ann, leaves]);
    world.member(plain, MemberRequest::WaitAtResult).unwrap();
    rematch(&mut world, &[ann, bo]);

    let woken = world.wake("Sleeps", seat).unwrap();
    assert_eq!([stays, plain, woken].map(|watcher| world.table(watcher).game), [Some(2); 3]);
    assert!(world.views[&leaves].table.is_none());
}
