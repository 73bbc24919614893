//! What a server's guest may see of their classmates.

use super::{screens::golden, served::in_lobby, *};
use crate::play::{
    Record, Seat, Session, Setup, Variant,
    testing::{CHAIN, THIN_ICE, finished},
};
use crate::rules::{BySide, Side};

/// Ann's lobby, after her game against Bo and then Al's against the computer.
fn after_two_games(variant: Variant) -> App {
    let mut app = in_lobby();
    let mut game = finished(variant, 3);
    let computer = game.setup().seat(Side::Second).clone();
    for (first, second) in [("Bo", Seat::Person(name("Ann"))), ("Al", computer)] {
        game = Session::restore(&Record {
            setup: Setup::new(variant, name(first), second),
            ..game.record()
        })
        .unwrap();
        app.db().add_game(&game).unwrap();
    }
    app
}

#[test]
fn statistics_open_on_the_guest_and_have_nobody_elses_skill() {
    let mut app = after_two_games(CHAIN);
    let (careers, _) = app.service.statistics().unwrap();
    let graded = careers.iter().filter(|career| career.skill().decisions > 0);
    assert_eq!(graded.map(|career| &career.name).collect::<Vec<_>>(), ["Ann"]);
    let (careers, _) = app.server().host().statistics().unwrap();
    assert_eq!(careers.iter().filter(|career| career.skill().decisions > 0).count(), 3);

    app.keys("t").shows("╭ Ann ").keys("⇥⇥⇥").shows("accuracy 100");
    golden("skill_private", app.keys("↓").hides("accuracy 100"));
}

#[test]
fn a_guest_with_no_game_does_not_open_on_a_classmate() {
    let mut app = in_lobby();
    let setup = Setup::new(CHAIN, name("Al"), Seat::Person(name("Bo")));
    let record = Record { setup, ..finished(CHAIN, 3).record() };
    app.db().add_game(&Session::restore(&record).unwrap()).unwrap();
    app.keys("t").shows("Finish a game to start your record").keys("↓").shows("╭ Bo ");
    app.keys("qr").shows("No games yet").keys("⇥").shows("1 game");
}

#[test]
fn the_history_opens_on_the_guests_own_games() {
    let mut app = after_two_games(CHAIN);
    golden("history_own", app.keys("r").shows("1 game").hides("Al "));
    app.keys("⇥").shows("2 games").shows("Al ").click("Yours").shows("1 game");
}

#[test]
fn a_result_judges_only_the_guests_own_choices() {
    for variant in [CHAIN, THIN_ICE] {
        let mut app = after_two_games(variant);
        app.keys("r⏎⇥").hides("Bo: accuracy").hides("Bo's accuracy").hides("Luck and skill");
        assert_eq!(app.text().to_lowercase().matches("accuracy").count(), 1, "{}", app.text());
        app.keys("⇥").hides("Luck and skill");
        app.keys("⇥").shows("Your choices").hides("Luck and skill").hides("a all");
        app.keys("a").shows("Your choices");
        app.keys("q⇥⏎⇥").hides("ccuracy").hides("Review");
    }
}

#[test]
fn a_replay_judges_only_the_guests_own_choices() {
    let mut app = after_two_games(THIN_ICE);
    let mut judged = BySide([0, 0]);
    app.keys("r⏎");
    for _ in 0..60 {
        let is_judged = app.keys("→").text().contains("To win:");
        let Screen::Replay(replay) = &app.model.current.screen else { panic!() };
        if let Some(side) = replay.game.board.position.mover().filter(|_| is_judged) {
            judged[side] += 1;
        }
    }
    assert!(judged[Side::First] == 0 && judged[Side::Second] > 0, "{judged:?}");
}
