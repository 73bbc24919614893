//! The lobby's list, its standings, and what a guest is told there.

use super::{
    served::{challenge, in_lobby},
    thumbs::on_phone,
    *,
};
use crate::{
    data::Move,
    play::{
        testing::{CHAIN, DICEICLES, RACE, plan},
        tournament::Plan,
    },
    rules::Rules,
    service::{HostRequest, MemberRequest},
    tui::Target,
};

fn is_waiting(guest: &Service) -> bool {
    guest.look().unwrap().me.as_ref().unwrap().offer.is_some()
}

fn challenged_twice(mut app: App) -> (App, [Service; 2]) {
    let guests = ["Bo", "Cy"].map(|who| app.server().guest(who));
    challenge(&guests[0], "Ann", RACE);
    challenge(&guests[1], "Ann", CHAIN);
    app.hear().wait(500);
    (app, guests)
}

#[test]
fn each_challenger_has_their_own_answers() {
    let (mut app, [bo, cy]) = challenged_twice(on_phone());
    for is_second in [false, true] {
        assert_eq!(app.height_of(Target::RowButton { row: 1, is_second }), 4);
    }
    app.click("decline");
    assert!(is_waiting(&bo) && !is_waiting(&cy));

    let (mut app, [bo, cy]) = challenged_twice(in_lobby());
    app.keys("↓").shows("Cy challenges you").keys("x");
    assert!(is_waiting(&bo) && !is_waiting(&cy));
}

#[test]
fn a_row_that_has_only_just_come_under_the_finger_takes_no_tap() {
    let mut app = on_phone();
    let _cy = app.server().guest("Cy");
    app.hear().wait(500);
    let _bo = app.server().guest("Bo");
    app.hear().wait(400).click("Bo").hides("Waiting for");
    app.wait(100).click("Bo").shows("Waiting for Bo").tap("stop waiting").hides("Waiting for");
}

#[test]
fn the_rules_setting_decides_the_next_game() {
    let mut app = in_lobby();
    app.keys("s↓↓↓↓↓↓→").shows("Tactics").keys("qc");
    assert_eq!(app.record(1).setup.variant.rules, Rules::Tactics);
}

#[test]
fn every_screen_has_the_time_left_and_the_hard_stop() {
    for keys in ["r", "t", "s", "e", "p", "c", "cqg"] {
        for mut app in [in_lobby(), on_phone()] {
            let _others = ["Bo", "Cy"].map(|who| app.server().guest(who));
            let host = app.server().host();
            app.keys(keys);
            let tournament =
                Plan { has_hard_stop: true, ..plan(DICEICLES, Duration::from_secs(600)) };
            host.order(HostRequest::StartTournament(tournament)).unwrap();
            app.hear().pass(3).shows("9:57 left, hard stop in 10:57");
            assert!(app.model.next_tick().is_some());
            host.order(HostRequest::EndTournament).unwrap();
            app.hear().shows("time is up, hard stop in 1:00");
        }
    }
}

#[test]
fn the_standings_scroll_keep_ones_own_row_and_say_when_they_are_final() {
    let mut app = in_lobby();
    let pupils: Vec<Service> =
        (10..40).map(|number| app.server().guest(&format!("P{number}"))).collect();
    let host = app.server().host();
    app.service.ask(MemberRequest::SitOut(true)).unwrap();
    host.order(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(600)))).unwrap();
    let own_rows = |app: &App| app.text().matches("-   Ann").count();
    assert_eq!(own_rows(app.hear().keys("v").shows("Standings so far")), 1);

    host.order(HostRequest::EndTournament).unwrap();
    for pupil in &pupils {
        if let Some(table) = pupil.look().unwrap().table.as_ref().filter(|table| !table.is_over()) {
            pupil.play(table, Move::GiveUp).unwrap();
        }
    }
    app.hear().keys("⇞").shows("Final standings");
    let mut seen = String::new();
    for _ in 0..20 {
        assert_eq!(own_rows(&app), 1);
        seen += &app.text();
        app.keys("↓");
    }
    assert!((10..40).all(|number| seen.contains(&format!("  P{number} "))));
    app.keys("⎋").shows("Pick a game");
}

#[test]
fn an_empty_password_asks_before_it_removes_one() {
    let mut app = in_lobby();
    app.keys("ptulip⏎tulip⏎").shows("has a new password");
    app.keys("p⏎").shows("Remove your password?").keys("⏎⎋");
    assert!(app.model.shared.room.has_password());
    app.keys("p⏎y").shows("Your password is removed");
    assert!(!app.model.shared.room.has_password());
}

#[test]
fn a_pause_covers_any_screen_and_takes_no_key() {
    let mut app = super::served::in_lobby();
    let host = app.server().host();
    app.keys("d⏎").wait(500).shows("1 of 5");
    let puzzle = app.text();
    host.order(HostRequest::Pause(true)).unwrap();
    super::screens::golden("paused", app.hear().keys("123456q⎋"));
    host.order(HostRequest::Pause(false)).unwrap();
    assert_eq!(app.hear().resize(80, 24).text(), puzzle);
}

#[test]
fn a_tournament_calls_a_guest_back_from_any_screen() {
    for keys in ["d", "c⏎", "s", "?"] {
        let mut app = super::served::in_lobby();
        app.keys(keys);
        let plan = plan(DICEICLES, Duration::from_secs(600));
        app.server().host().order(HostRequest::StartTournament(plan)).unwrap();
        assert_eq!(app.hear().screen_name(), "Lobby", "{keys}");
    }
    let mut newcomer = App::guest(crate::data::Speed::Instant);
    let _bo = newcomer.keys("⏎").shows("password").server().guest("Bo");
    let plan = plan(DICEICLES, Duration::from_secs(600));
    newcomer.server().host().order(HostRequest::StartTournament(plan)).unwrap();
    newcomer.server().host().register().unwrap();
    newcomer.hear().shows("How to play");
}
