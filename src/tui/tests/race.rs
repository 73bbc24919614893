use super::*;
use crate::{
    play::testing::{RACE, finished},
    rules::Side,
};

#[test]
fn a_newcomer_gets_from_the_menu_to_a_result_and_is_remembered() {
    let mut app = App::at_menu("");
    app.keys("1Ann⏎").shows("How to play").keys("⏎").shows("next turn").shows("give up");
    app.until("wins the game", " ").shows("rematch");
    app.wait(1000).keys("⏎1").shows("Your name Ann");
    assert!(app.file("settings.toml").contains("player = \"Ann\""));
}

#[test]
fn a_seed_gives_the_same_game_at_every_speed_and_by_any_keys() {
    let expected = finished(RACE, 9);
    for (speed, keys) in [("slow", " "), ("normal", "f"), ("fast", "  x"), ("instant", "⏎")] {
        let mut app = App::playing(&format!("speed = \"{speed}\""), RACE, &["Ann"], 9);
        app.until("wins the game", keys);
        assert_eq!(app.db().load_game(1).unwrap().session.game(), expected.game());
    }
}

#[test]
fn a_game_that_is_given_up_is_stored_with_its_forfeit() {
    let mut app = App::playing(INSTANT, RACE, &["Ann", "Bo"], 1);
    let stored = app.keys("qg2").shows("Ann wins the game").db().load_game(1).unwrap().session;
    assert_eq!(
        (stored.game().points().0, stored.history().gave_up()),
        ([10, 0], Some(Side::Second))
    );
}

#[test]
fn leftover_keys_do_not_dismiss_the_result() {
    let mut app = App::playing(INSTANT, RACE, &["Ann"], 1);
    app.until("wins the game", "⏎");
    for _ in 0..40 {
        app.wait(100).keys("⏎ f");
    }
    for _ in 0..5 {
        app.wait(850).keys("⏎");
    }
    app.shows("wins the game").shows("0 empty").keys("r").shows("6 empty");
    assert!(app.record(1).seed.chosen && !app.record(2).seed.chosen);
}

#[test]
fn a_game_that_was_left_continues_from_the_menu() {
    let mut app = App::playing(INSTANT, RACE, &["Ann"], 1);
    let before = app.keys("     ").text();
    app.keys("ql").shows("Continue The Name Race").keys("c");
    assert_eq!(app.text(), before);
}

#[test]
fn a_step_waits_for_its_save_but_keys_do_not() {
    let mut app = App::playing(INSTANT, RACE, &["Ann"], 1);
    app.stalled = true;
    app.keys(" ").wait(700).shows("6 empty").shows("Waiting for the disk");
    app.keys("?").shows("Keys").keys("⎋q").shows("Stop playing?").keys("⎋");
    app.stalled = false;
    app.wait(0).shows("5 empty").hides("Waiting for the disk");
    assert_eq!(app.record(1).steps, 2);
}

#[test]
fn a_terminal_that_is_too_small_stops_the_game() {
    let mut app = App::playing("", RACE, &["Ann"], 1);
    app.keys(" ").resize(59, 20).shows("too small").wait(5000).keys("qg");
    assert_eq!(app.model.next_tick(), None);
    app.resize(60, 20).shows("The coin spins");
}

#[test]
fn a_bad_name_or_key_gets_a_message() {
    let mut app = App::at_menu("");
    app.keys("x").shows("'x' does nothing here").keys("1⏎").shows("1 to 100 characters");
    app.keys("computer⏎").shows("reserved").keys(&"a".repeat(101)).keys("⏎").shows("longer");
    app.send(Msg::Paste("a\u{202e}b".into())).shows("direction-override");
    app.keys("q?1↓→↓Q?1↑↑⏎⏎").shows("cannot take both seats");
}

#[test]
fn a_replay_steps_both_ways_and_jumps_by_round() {
    let mut app = App::playing(INSTANT, RACE, &["Ann"], 1);
    app.until("wins the game", "f").keys("⎋r⏎").shows("Replay 0/");
    let second = app.keys("→→").shows("Replay 4/").text();
    assert_eq!(app.keys("→←").text(), second);
    app.keys("↓").shows("Round 1").shows("0 empty").keys("↑").shows("Replay 0/");
    app.keys(" ").wait(500).keys(" ").hides("Replay 0/");
    assert_eq!(app.model.next_tick(), None);
    app.keys(" ").settle();
    app.shows("wins the game").keys("⇥⇥").shows("Biggest swing").hides("rematch");
}

#[test]
fn a_result_says_that_it_is_not_saved_until_it_is() {
    let mut app = App::playing(INSTANT, RACE, &["Ann"], 1);
    let other = rusqlite::Connection::open(app.home.path().join("namerace.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    app.keys(" ").shows("Playing without saving").keys("q").shows("leave, unsaved").keys("⎋");
    app.until("wins the game", "f").shows("NOT SAVED");
    drop(other);
    app.keys("⇥").hides("NOT SAVED");
    assert!(app.db().load_game(1).unwrap().session.is_over());
}

#[test]
fn the_rules_give_the_die_without_an_article() {
    for spots in [8, 11, 80] {
        let mut app = App::at_menu(&format!("spots = {spots}"));
        app.keys("1Ann⏎").shows(&format!("A die picks a spot from 1 to {spots}.")).hides("-sided");
    }
}
