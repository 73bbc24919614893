//! A device comes back to its seat, under whatever the host has decided, until the lesson ends.

use super::*;
use crate::play::{Activity, games::chain::lessons::LessonStep};

const HOURS: u64 = 3600;

/// Runs a test's second half on the same server, and again on one that has been killed first.
fn with_and_without_a_kill<T>(before: impl Fn(&mut World) -> T, after: impl Fn(&mut World, T)) {
    for is_killed in [false, true] {
        let mut world = World::new();
        let kept = before(&mut world);
        if is_killed {
            world = world.restart();
        }
        after(&mut world, kept);
    }
}

#[test]
fn a_sleeper_wakes_under_their_new_name_at_their_game() {
    with_and_without_a_kill(
        |world| {
            world.store.add_player(&name("Ruby"), None).unwrap();
            let [wombat, _bo] = world.seat(["Wombat", "Bo"], DICEICLES);
            let seat = world.sleep(wombat);
            assert!(world.store.rename_guest(&world.account("Wombat"), &name("Ruby")).unwrap());
            seat
        },
        |world, seat| {
            let ruby = world.wake("Wombat", seat).unwrap();
            assert_eq!(world.views[&ruby].my_name(), Some(&name("Ruby")));
            world.play(ruby, Move::Roll).unwrap();
            assert!(!world.account("Wombat").is_listed());
        },
    );
}

#[test]
fn a_sleeper_is_told_of_a_release_a_removal_or_a_new_password() {
    type Decision = fn(&mut World);
    let decisions: [(Decision, &str); 4] = [
        (|world| world.host(HostRequest::Release(name("Ann"))).unwrap(), "back to its owner"),
        (|world| world.host(HostRequest::Remove(name("Ann"))).unwrap(), "has removed you"),
        (|world| world.protect("Ann"), "sign in again"),
        (|world| world.store.remove_player(&world.account("Ann")).unwrap(), "taken off the list"),
    ];
    for (decide, words) in decisions {
        with_and_without_a_kill(
            |world| {
                let ann = world.join("Ann");
                let seat = world.sleep(ann);
                decide(world);
                seat
            },
            |world, seat| assert!(world.wake("Ann", seat).unwrap_err().contains(words), "{words}"),
        );
    }
}

#[test]
fn a_released_name_goes_to_its_owner_and_not_back_to_the_impostor() {
    with_and_without_a_kill(
        |world| {
            world.ask_for("Ann", "Impostor").1.unwrap();
            world.host(HostRequest::Lock(true)).unwrap();
            world.host(HostRequest::Release(name("Ann"))).unwrap();
        },
        |world, ()| {
            let (impostor, _) = world.ask_for("Ann", "Impostor");
            assert!(world.views[&impostor].awaits_approval);
            world.host(HostRequest::Release(name("Ann"))).unwrap();
            world.join("Ann");
        },
    );
}

#[test]
fn a_sleepers_name_goes_to_another_device_only_from_the_host() {
    with_and_without_a_kill(
        |world| {
            let [ann, _bo] = world.seat(["Ann", "Bo"], DICEICLES);
            world.host(HostRequest::Lock(true)).unwrap();
            world.sleep(ann)
        },
        |world, seat| {
            let [thief, spare] = ["Thief", "Spare"].map(|device| world.ask_for("Ann", device).0);
            assert!(world.views[&HOST].host.applicants.iter().all(|one| one.is_handover));
            world.host(HostRequest::RequireApproval(false)).unwrap();
            assert!(world.views[&thief].awaits_approval && world.views[&thief].me.is_none());
            world.ask(thief, Request::Leave).unwrap();

            world.host(HostRequest::Decide(name("Ann"), true)).unwrap();
            world.ask(spare, Request::Return(world.views[&spare].seat.unwrap())).unwrap();
            world.play(spare, Move::Roll).unwrap();
            assert!(world.wake("Ann", seat).is_err() && world.views[&spare].me.is_some());
        },
    );
}

#[test]
fn a_seat_opens_only_for_its_own_device() {
    let mut world = World::new();
    let ann = world.join("Ann");
    let seat = world.sleep(ann);
    assert!(world.wake("Thief", seat).unwrap_err().contains("no longer kept"));
}

#[test]
fn a_name_that_waits_goes_on_waiting_and_gets_the_answer_that_came_while_it_slept() {
    with_and_without_a_kill(
        |world| {
            world.host(HostRequest::RequireApproval(true)).unwrap();
            let seats = ["Waits", "Yes", "No"].map(|who| {
                let (client, _) = world.ask_for(who, who);
                world.sleep(client)
            });
            world.host(HostRequest::Decide(name("Yes"), true)).unwrap();
            world.host(HostRequest::Decide(name("No"), false)).unwrap();
            seats
        },
        |world, [waits, yes, no]| {
            assert_eq!(world.wake("Waits", waits), Err(Error::AwaitingApproval.to_string()));
            assert!(world.ask_for("Yes", "Thief").1.is_err());
            world.wake("Yes", yes).unwrap();
            assert!(world.wake("No", no).unwrap_err().contains("not approved"));
            assert!(world.ask_for("Newt", "Newt").1.is_err());
        },
    );
}

#[test]
fn a_password_moves_a_name_and_the_device_that_wakes_cannot_take_it_back() {
    let mut world = World::new();
    world.store.add_player(&name("Ann"), Password::new("tulip").as_ref()).unwrap();
    let phone = world.join("Ann");
    world.play_computer(phone).unwrap();
    let seat = world.sleep(phone);
    let (laptop, _) = world.ask_for("Ann", "Laptop");
    assert!(world.wake("Ann", seat).unwrap_err().contains("somewhere else"));
    assert_eq!(world.table(laptop).game, Some(1));
}

#[test]
fn the_next_person_at_a_device_inherits_no_name_that_has_a_password() {
    for leaving in [Request::Leave, Request::MakeWay] {
        let mut world = World::new();
        world.store.add_player(&name("Ann"), Password::new("tulip").as_ref()).unwrap();
        let mut client = world.join("Ann");
        let seat = world.views[&client].seat.unwrap();
        if matches!(leaving, Request::MakeWay) {
            world.sleep(client);
            client = world.connect("Ann");
        }
        world.ask(client, leaving).unwrap();
        assert!(world.wake("Ann", seat).is_err());
    }
}

#[test]
fn a_seat_keeps_its_activity_its_sitting_out_and_a_result_that_came_meanwhile() {
    const LESSON: Activity = Activity::Lessons(LessonStep { lesson: 2, step: 1 });
    with_and_without_a_kill(
        |world| {
            let [ann, bo] = world.seat(["Ann", "Bo"], DICEICLES);
            let cy = world.join("Cy");
            world.member(cy, MemberRequest::SitOut(true)).unwrap();
            world.member(cy, MemberRequest::Bookmark(LESSON)).unwrap();
            let seats = [ann, cy].map(|client| world.sleep(client));
            world.play(bo, Move::GiveUp).unwrap();
            world.member(bo, MemberRequest::BeInLobby(true)).unwrap();
            seats
        },
        |world, [ann, cy]| {
            let ann = world.wake("Ann", ann).unwrap();
            let result = world.table(ann);
            assert!(result.session.game().winner() == result.seat && result.standing.is_some());
            let cy = world.wake("Cy", cy).unwrap();
            assert_eq!(world.views[&cy].activity, Some(LESSON));
            assert!(world.views[&cy].me.as_ref().unwrap().sits_out);
        },
    );
}

#[test]
fn nobody_hears_of_a_change_that_a_kill_could_take_back() {
    let mut world = World::new();
    let ann = world.join("Ann");
    let requests = [
        world.send(HOST, Request::Host(HostRequest::Lock(true))),
        world.send(ann, Request::Member(MemberRequest::SitOut(true))),
    ];
    let is_heard = |world: &World| {
        [
            requests.iter().any(|request| world.replies[request].is_some()),
            world.log.iter().any(|event| event.contains("locked")),
            world.views[&ann].me.as_ref().unwrap().sits_out,
        ]
    };
    assert_eq!(is_heard(&world), [false; 3]);
    world.write();
    assert_eq!(is_heard(&world), [true; 3]);
}

#[test]
fn a_seat_lapses_after_three_hours_of_silence_and_not_while_it_is_connected() {
    let mut world = World::new();
    let [ann, bo] = ["Ann", "Bo"].map(|who| world.join(who));
    let [anns, bos] = [world.sleep(ann), world.views[&bo].seat.unwrap()];
    world.wait(2 * HOURS);
    let mut world = world.restart_after(HOURS + 60);
    assert!(world.wake("Ann", anns).unwrap_err().contains("no longer kept"));
    world.ask_for("Ann", "Another").1.unwrap();

    let bo = world.wake("Bo", bos).unwrap();
    world.sleep(bo);
    world.wait(3 * HOURS + 60);
    assert!(world.wake("Bo", bos).is_err());
}

#[test]
fn a_lesson_ends_at_the_hosts_word_or_after_three_hours_away() {
    type Ending = fn(World) -> World;
    let endings: [Ending; 3] = [
        |mut world| {
            world.host(HostRequest::FinishLesson).unwrap();
            world.restart()
        },
        |world| world.restart_after(3 * HOURS),
        |mut world| {
            world.suspend(3 * HOURS);
            world
        },
    ];
    for end in endings {
        let mut world = World::new();
        let [ann, _bo, cy, _di, _rude] =
            ["Ann", "Bo", "Cy", "Di", "Rude"].map(|who| world.join(who));
        let seat = world.views[&cy].seat.unwrap();
        world
            .host(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(600))))
            .unwrap();
        world.host(HostRequest::Remove(name("Rude"))).unwrap();
        world.host(HostRequest::Lock(true)).unwrap();
        world.play(ann, Move::GiveUp).unwrap();

        let mut world = end(world);
        assert!(world.views[&HOST].tournament.is_none());
        assert!(world.wake("Cy", seat).is_err());
        world.join("Rude");
        let [tournament] = &world.tournaments()[..] else { panic!() };
        assert!(tournament.is_over() && tournament.bouts.len() == 1);

        // The tournament game that was left is an ordinary one now, with no clock.
        let (cy, _) = world.ask_for("Cy", "Another");
        assert!(world.views[&cy].table.is_none());
        world.member(cy, MemberRequest::Visit(2)).unwrap();
        world.wait(600);
        assert!(world.steps(cy) == 0 && !world.table(cy).is_in_tournament);
    }
}

#[test]
fn a_tournament_reads_as_over_once_its_lesson_has_lapsed() {
    let mut world = World::new();
    let _players = ["Ann", "Bo"].map(|who| world.join(who));
    world.host(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(600)))).unwrap();
    world.clock.advance(Duration::from_secs(3 * HOURS - 1));
    assert!(!world.tournaments()[0].is_over());
    world.clock.advance(Duration::from_secs(1));
    assert!(world.tournaments()[0].is_over());
}

#[test]
fn the_hosts_own_name_stays_theirs_from_lesson_to_lesson() {
    let mut world = World::new();
    world.ask(HOST, Request::Join(world.account("Ms Hill"))).unwrap();
    world.ask(HOST, Request::Leave).unwrap();
    world.host(HostRequest::FinishLesson).unwrap();

    let mut world = world.restart_after(7 * 24 * HOURS);
    assert_eq!(world.room.next_deadline(), None);
    let (pupil, _) = world.ask_for("Ms Hill", "Pupil");
    assert!(world.views[&pupil].awaits_approval);
    world.ask(HOST, Request::Join(world.account("Ms Hill"))).unwrap();
}

#[test]
fn a_terminal_keeps_its_seat_from_another_on_its_device_for_as_long_as_it_answers() {
    for is_there in [true, false] {
        let mut world = World::new();
        let [first, second] = [(); 2].map(|()| world.connect_from(Device::Key("key".to_owned())));
        world.ask(first, Request::Join(world.account("Ann"))).unwrap();
        world.send(second, Request::Join(world.account("Ann")));
        world.write_all();
        assert_eq!(world.probes, [first]);
        world.handle(Command::Probed { client: first, is_there });
        world.write_all();
        assert_eq!(
            [first, second].map(|client| world.views[&client].me.is_some()),
            [is_there, !is_there]
        );
    }
}
