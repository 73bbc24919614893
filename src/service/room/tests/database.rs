//! Another program changes or replaces the database beside a running room.

use std::{fs, path::Path};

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

    let (stranger, _) = world.ask_for("Ann", "Stranger");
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

        let refusal = world.ask_for("Anna", "Ann").1.unwrap_err();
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
        assert!(world.ask_for("Ann", "Ann").1.is_err());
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

#[test]
fn while_its_file_is_deleted_or_replaced_a_room_refuses_moves_and_writes_to_no_other() {
    type Swap = fn(&Path, &Path);
    let swaps: [Swap; 3] = [
        |file, _| fs::remove_file(file).unwrap(),
        |file, older| _ = fs::copy(older, file).unwrap(),
        |file, _| {
            fs::remove_file(file).unwrap();
            let folder = file.parent().unwrap();
            Store::new(Some(Paths::within(folder, folder))).check_writable().unwrap();
        },
    ];
    for swap in swaps {
        let mut world = World::new();
        let file = world.home.path().join("namerace.db");
        let older = world.home.path().join("older.db");
        fs::copy(&file, &older).unwrap();
        let [ann, bo] = world.seat(["Ann", "Bo"], DICEICLES);
        let own = fs::read(&file).unwrap();
        swap(&file, &older);
        let swapped = fs::read(&file).ok();

        assert!(world.play(ann, Move::Roll).unwrap_err().contains("cannot use its files"));
        let stranger = world.connect("Stranger");
        let bos_account = world.room.players.named(&name("Bo")).unwrap().clone();
        assert!(world.ask(stranger, Request::Join(bos_account)).is_err());
        world.wait(5);
        let trouble = world.views[&HOST].host.disk_trouble.clone().unwrap();
        assert!(trouble.contains("deleted or replaced"), "{trouble}");
        assert!(fs::read(&file).ok() == swapped && world.steps(bo) == 0);

        fs::write(&file, own).unwrap();
        world.play(ann, Move::Roll).unwrap();
        assert!(world.steps(bo) == 1 && world.views[&HOST].host.disk_trouble.is_none());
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
