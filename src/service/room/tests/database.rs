//! Another program changes or replaces the database beside a running room.

use std::fs;

use super::*;

fn rename(world: &World, old: &str, new: &str) {
    world.store.rename_player(&world.account(old), &name(new)).unwrap();
}

#[test]
fn a_game_follows_its_player_through_a_rename_and_not_the_old_name() {
    let mut world = World::new();
    let [ann, bo] = world.seat(["Ann", "Bo"], DICEICLES);
    world.handle(Command::Disconnect(ann));
    world.protect("Ann");
    rename(&world, "Ann", "Anna");

    let stranger = world.join("Ann");
    assert!(world.views[&stranger].table.is_none());
    world.member(stranger, MemberRequest::Visit(1)).unwrap();
    assert!(world.play(stranger, Move::GiveUp).unwrap_err().contains("no seat"));

    let anna = world.join("Anna");
    world.play(anna, Move::Roll).unwrap();
    assert_eq!(world.table(bo).session.setup().names().0, ["Anna", "Bo"]);
}

#[test]
fn two_people_who_swap_names_while_playing_keep_their_seats() {
    let mut world = World::new();
    let [ann, bo] = world.seat(["Ann", "Bo"], DICEICLES);
    for (old, new) in [("Ann", "Spare"), ("Bo", "Ann"), ("Spare", "Bo")] {
        rename(&world, old, new);
    }
    world.play(ann, Move::Roll).unwrap();
    assert_eq!(world.views[&ann].my_name(), Some(&name("Bo")));
    assert_eq!([ann, bo].map(|client| world.table(client).seat.unwrap().number()), [1, 2]);
    assert!(world.dismissed.is_empty() && world.was_told("Your name is now Bo"));
}

#[test]
fn a_game_begun_just_after_a_rename_is_stored_under_the_new_name() {
    let mut world = World::new();
    let ann = world.join("Ann");
    rename(&world, "Ann", "Anna");
    world.play_computer(ann).unwrap();
    assert_eq!(world.store.games(0, 1).unwrap().rows[0].setup.names().0[0], "Anna");
    assert!(world.table(ann).seat.is_some());
}

#[test]
fn a_renamed_guest_can_be_removed_by_either_name_and_stays_out() {
    for removed in ["Ann", "Anna"] {
        let mut world = World::new();
        let ann = world.join("Ann");
        rename(&world, "Ann", "Anna");
        world.host(HostRequest::Remove(name(removed))).unwrap();
        assert!(world.dismissed[&ann].contains("removed you"));

        let again = world.connect();
        let refusal = world.ask(again, Request::Join(world.account("Anna"))).unwrap_err();
        assert!(refusal.contains("has removed Anna"));
        world.host(HostRequest::LetBack(name("Anna"))).unwrap();
        world.join("Anna");
    }
}

#[test]
fn a_delisted_guest_leaves_and_can_be_removed() {
    for is_noticed_first in [false, true] {
        let mut world = World::new();
        let ann = world.join("Ann");
        world.store.remove_player(&world.account("Ann")).unwrap();
        if is_noticed_first {
            world.join("Bo");
            assert!(world.dismissed[&ann].contains("taken off the list"));
        }
        world.host(HostRequest::Remove(name("Ann"))).unwrap();
        assert!(world.views[&ann].me.is_none());
        let again = world.connect();
        assert!(world.ask(again, Request::Join(world.account("Ann"))).is_err());
        assert!(!world.account("Ann").is_listed());
    }
}

#[test]
fn whoever_held_a_name_can_do_nothing_with_it_once_it_has_a_new_password() {
    let attempts: [fn(&World, ClientId) -> Request; 4] = [
        |_, _| Request::Member(MemberRequest::PlayComputer(RACE, Level::Easy)),
        |_, _| Request::Member(MemberRequest::Offer(Some(Offer { to: None, variant: RACE }))),
        |_, _| Request::Member(MemberRequest::SetPassword(None)),
        |world, _| Request::Join(world.room.players.named(&name("Ann")).unwrap().clone()),
    ];
    for attempt in attempts {
        let mut world = World::new();
        let [ann, bo] = ["Ann", "Bo"].map(|who| world.join(who));
        world.member(bo, MemberRequest::Offer(Some(Offer { to: None, variant: RACE }))).unwrap();
        world.protect("Ann");
        let _ = world.ask(ann, attempt(&world, ann));
        assert_eq!(
            world.dismissed[&ann],
            "Ann has to sign in again: the password has changed meanwhile."
        );
        assert!(world.account("Ann").is_protected());
        assert_eq!(world.store.games(0, 9).unwrap().total, 0);
    }
}

#[test]
fn setting_ones_own_password_ends_no_visit() {
    let mut world = World::new();
    let ann = world.join("Ann");
    let hash = Password::new("tulip").unwrap().hash().unwrap();
    world.member(ann, MemberRequest::SetPassword(Some(hash))).unwrap();
    world.play_computer(ann).unwrap();
    assert!(world.dismissed.is_empty() && world.account("Ann").is_protected());
}

/// Each leaves a database with no players and no games.
const REPLACEMENTS: [fn(&World); 2] = [
    |world| drop(world.store.restore(&world.home.path().join("empty.db")).unwrap()),
    |world| fs::remove_dir_all(world.home.path()).unwrap(),
];

fn with_empty_backup() -> World {
    let world = World::new();
    world.store.back_up(&world.home.path().join("empty.db")).unwrap();
    world
}

#[test]
fn a_live_game_outlasts_its_database_and_no_new_game_takes_its_place() {
    for replace in REPLACEMENTS {
        let mut world = with_empty_backup();
        let [ann, bo] = world.seat(["Ann", "Bo"], DICEICLES);
        let cy = world.join("Cy");
        world.play(ann, Move::Roll).unwrap();
        replace(&world);

        world.play_computer(cy).unwrap();
        world.play(cy, Move::Roll).unwrap();
        assert_eq!(world.table(bo).session.setup().names().0, ["Ann", "Bo"]);
        world.play(ann, Move::Roll).unwrap();
        let stored = world.store.load_game(world.table(bo).game).unwrap().session;
        assert_eq!(stored.game(), world.table(bo).session.game());
        assert_eq!(world.store.games(0, 9).unwrap().total, 2);
        assert!(world.was_told("deleted or replaced"));

        let mut world = world.restart();
        let ann = world.join("Ann");
        assert_eq!(world.steps(ann), 2);
    }
}

#[test]
fn an_absent_opponent_keeps_their_password_in_a_new_database() {
    for replace in REPLACEMENTS {
        let mut world = with_empty_backup();
        let [ann, _bo] = world.seat(["Ann", "Bo"], DICEICLES);
        world.handle(Command::Disconnect(ann));
        world.protect("Ann");
        world.join("Cy");
        replace(&world);

        let stranger = world.connect();
        let refusal = world.ask(stranger, Request::Join(world.account("Ann"))).unwrap_err();
        assert!(refusal.contains("sign in again") && world.account("Ann").is_protected());
    }
}

#[test]
fn a_restore_takes_back_the_games_that_nobody_is_here_for() {
    let mut world = World::new();
    let [ann, bo] = ["Ann", "Bo"].map(|who| world.join(who));
    for client in [ann, bo] {
        world.member(client, MemberRequest::PlayComputer(DICEICLES, Level::Easy)).unwrap();
    }
    let backup = world.home.path().join("backup.db");
    world.store.back_up(&backup).unwrap();
    for client in [ann, bo] {
        world.play(client, Move::Roll).unwrap();
    }
    world.handle(Command::Disconnect(bo));
    world.store.restore(&backup).unwrap();

    let bo = world.join("Bo");
    assert_eq!([ann, bo].map(|client| world.steps(client)), [1, 0]);
    assert_eq!(world.store.load_game(1).unwrap().session.history().len(), 1);
    assert_eq!(world.store.games(0, 9).unwrap().total, 2);
}

#[test]
fn a_tournament_is_carried_over_whole_and_none_of_it_leaks_into_the_next() {
    for replace in REPLACEMENTS {
        let mut world = with_empty_backup();
        let [ann, bo] = ["Ann", "Bo"].map(|who| world.join(who));
        let start = || HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(600)));
        world.host(start()).unwrap();
        world.play(ann, Move::GiveUp).unwrap();
        for client in [ann, bo] {
            world.member(client, MemberRequest::BeInLobby(true)).unwrap();
        }
        world.wait(10);
        replace(&world);
        world.host(HostRequest::EndTournament).unwrap();
        world.play(ann, Move::GiveUp).unwrap();
        world.host(start()).unwrap();

        let [next, first] = &world.store.tournaments().unwrap()[..] else { panic!() };
        let leader = &first.standings()[0];
        assert_eq!((leader.name.as_str(), leader.won), ("Bo", 2));
        assert!(next.bouts.is_empty());
        assert!(world.views[&HOST].tournament.as_ref().unwrap().standings.is_empty());
    }
}

#[test]
fn a_game_that_another_copy_has_deleted_is_closed() {
    let mut world = World::new();
    let ann = world.join("Ann");
    world.play_computer(ann).unwrap();
    world.store.delete_unfinished(1, &[world.account("Ann")]).unwrap();
    assert!(world.play(ann, Move::Roll).unwrap_err().contains("another copy"));
    assert!(world.views[&ann].table.is_none());
}
