//! The host in charge of the room: removals, the lock, approval, and giving a name back.

use super::*;
use crate::play::Finish;

fn try_to_join(world: &mut World, who: &str) -> (ClientId, Result<(), String>) {
    world.ask_for(who, who)
}

#[test]
fn a_removed_name_leaves_every_view_at_once_and_stays_out_after_a_restart() {
    let mut world = World::new();
    let [ann, rude, _cy] = ["Ann", "Rude", "Cy"].map(|who| world.join(who));
    world.host(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(600)))).unwrap();
    assert!(names_in(&world.views[&ann]).contains(&name("Rude")));

    // Nothing has been written yet.
    world.send(HOST, Request::Host(HostRequest::Remove(name("Rude"))));
    for (client, view) in world.views.iter().filter(|(client, _)| **client != rude) {
        assert!(!names_in(view).contains(&name("Rude")), "client {client}");
    }
    world.write_all();
    assert_eq!(world.table(ann).session.finish(), Finish::Forfeit);
    assert_eq!(world.table(ann).session.setup().names().0, ["Ann", "Removed 1"]);

    let mut world = world.restart();
    assert!(try_to_join(&mut world, "rude").1.unwrap_err().contains("removed"));
    assert!(!names_in(&world.views[&HOST]).contains(&name("Rude")));
    world.host(HostRequest::LetBack(name("Rude"))).unwrap();
    world.restart().join("Rude");
}

#[test]
fn a_removal_that_a_full_disk_refused_holds_and_is_saved_later() {
    let mut world = World::new();
    world.join("Rude");
    world.disk_is_full = true;
    world.host(HostRequest::Remove(name("Rude"))).unwrap();
    assert!(world.was_told("has not been saved"));
    world.disk_is_full = false;
    world.wait(60);
    assert!(try_to_join(&mut world.restart(), "Rude").1.is_err());
}

#[test]
fn a_locked_room_takes_back_only_those_who_have_been_in_it() {
    let mut world = World::new();
    let ann = world.join("Ann");
    world.store.add_player(&name("Bo"), None).unwrap();
    world.host(HostRequest::Lock(true)).unwrap();
    for who in ["Bo", "Cy"] {
        assert!(try_to_join(&mut world, who).1.unwrap_err().contains("locked"));
    }
    assert!(!world.account("Cy").is_listed());
    world.handle(Command::Disconnect(ann));
    world.join("Ann");
    world.host(HostRequest::Lock(false)).unwrap();
    world.join("Bo");
}

#[test]
fn a_new_name_is_seen_and_stored_only_once_it_is_approved() {
    let mut world = World::new();
    let ann = world.join("Ann");
    world.store.add_player(&name("Bo"), None).unwrap();
    world.host(HostRequest::RequireApproval(true)).unwrap();
    world.join("Bo");

    let [cy, rude] = ["Cy", "Rude"].map(|who| try_to_join(&mut world, who).0);
    assert!(world.views[&cy].awaits_approval);
    let applicants = world.views[&HOST].host.applicants.iter().map(|one| one.name.as_str());
    assert_eq!(applicants.collect::<Vec<_>>(), ["Cy", "Rude"]);
    assert_eq!(names_in(&world.views[&ann]), [name("Ann"), name("Bo")]);
    assert_eq!(world.views[&ann].host, HostView::default());

    world.host(HostRequest::Decide(name("Cy"), true)).unwrap();
    world.host(HostRequest::Decide(name("Rude"), false)).unwrap();
    assert!(!world.views[&cy].awaits_approval);
    world.ask(cy, Request::Join(world.account("Cy"))).unwrap();
    let refusal = world.ask(rude, Request::Join(world.account("Rude"))).unwrap_err();
    assert!(refusal.contains("not approved") && !world.account("Rude").is_listed());
}

#[test]
fn a_guest_cannot_give_the_hosts_orders() {
    let mut world = World::new();
    let ann = world.join("Ann");
    let orders = [
        HostRequest::Lock(true),
        HostRequest::RequireApproval(true),
        HostRequest::Decide(name("Bo"), true),
        HostRequest::Release(name("Ann")),
        HostRequest::Pause(true),
        HostRequest::Feature(1),
        HostRequest::FinishLesson,
    ];
    for order in orders {
        assert_eq!(world.ask(ann, Request::Host(order)), Err(Error::Forbidden.to_string()));
    }
}

#[test]
fn the_host_watches_any_game_without_being_paired() {
    let mut world = World::new();
    for who in ["Ann", "Bo", "Cy", "Di", "Ed"] {
        world.join(who);
    }
    world.host(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(600)))).unwrap();
    for game in [1, 2, 1] {
        world.host(HostRequest::Feature(game)).unwrap();
        assert_eq!(world.views[&HOST].featured.as_ref().unwrap().game, Some(game));
    }
    assert_eq!(world.store.games(0, 9).unwrap().total, 2);
}

#[test]
fn the_podium_and_the_stored_standings_agree_on_a_removal_even_after_the_lesson() {
    for is_removed_afterwards in [false, true] {
        let mut world = World::new();
        let [ann, _rude, _cy, di] = ["Ann", "Rude", "Cy", "Di"].map(|who| world.join(who));
        world
            .host(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(600))))
            .unwrap();
        world.host(HostRequest::EndTournament).unwrap();
        world.play(ann, Move::GiveUp).unwrap();
        if is_removed_afterwards {
            world.play(di, Move::GiveUp).unwrap();
        }
        world.host(HostRequest::Remove(name("Rude"))).unwrap();
        world.play(di, Move::GiveUp).unwrap();
        let podium = world.views[&HOST].tournament.clone().unwrap().standings;

        world.host(HostRequest::FinishLesson).unwrap();
        world.join("Rude");
        let stored = world.tournaments()[0].standings();
        assert_eq!(*podium, stored[..3]);
        let rows: Vec<_> =
            stored.iter().map(|one| (one.name.as_str(), one.rank, one.won)).collect();
        assert_eq!(
            rows,
            [("Cy", Some(1), 1), ("Ann", Some(2), 0), ("Di", Some(2), 0), ("Rude", None, 1)]
        );
    }
}

#[test]
fn a_removed_name_is_not_shown_as_one_that_an_old_list_has() {
    let mut world = World::new();
    let sql = rusqlite::Connection::open(world.home.path().join("namerace.db")).unwrap();
    sql.execute("INSERT INTO players (name_key, name) VALUES ('removed 1', 'Removed 1')", [])
        .unwrap();
    world.join("Rude");
    world.host(HostRequest::Remove(name("Rude"))).unwrap();
    assert_eq!(world.views[&HOST].shown_name(&name("Rude")), name("Removed 2"));
}

#[test]
fn a_refused_name_cannot_be_asked_for_again_at_once() {
    let mut world = World::new();
    world.join("Ann");
    world.host(HostRequest::RequireApproval(true)).unwrap();
    let answer = |world: &mut World, who, device| world.ask_for(who, device).1.unwrap_err();
    for who in ["Rude", "Ann"] {
        answer(&mut world, who, "joker");
        world.host(HostRequest::Decide(name(who), false)).unwrap();
        assert!(answer(&mut world, who, "joker").contains("not approved"));
        assert!(answer(&mut world, who, "joker").contains("just refused"));
    }
    assert!(answer(&mut world, "RUDE", "private tab").contains("just refused"));
    assert!(world.views[&HOST].host.applicants.is_empty());

    answer(&mut world, "Ann", "her spare");
    world.wait(120);
    answer(&mut world, "Rude", "joker");
    assert_eq!(world.views[&HOST].host.applicants.len(), 2);
}

#[test]
fn a_request_goes_when_its_device_comes_back_under_another_name() {
    let mut world = World::new();
    world.store.add_player(&name("Ann"), None).unwrap();
    world.host(HostRequest::RequireApproval(true)).unwrap();
    let (client, _) = world.ask_for("Anny", "Ann");
    world.sleep(client);
    assert_eq!(world.views[&HOST].host.applicants.len(), 1);
    world.join("Ann");
    assert!(world.views[&HOST].host.applicants.is_empty());
}
