use std::time::Duration;

use super::*;
use crate::{
    play::{
        GameKind,
        testing::{RACE, finished, variant},
    },
    rules::{Rules, Side},
};

fn board_of(spots: u8) -> Variant {
    variant(GameKind::Race, Rules::Classic, spots)
}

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
fn a_turn_takes_under_a_second_and_shows_nothing_before_it_lands() {
    let mut app = App::playing("", RACE, &["Ann"], 1);
    app.keys(" ")
        .wait(200)
        .shows("The coin spins")
        .hides("Heads")
        .hides("Tails")
        .shows("50% to win");
    app.wait(200).shows("rolls.").shows("6 empty").hides("takes it");
    let rest = app.settle();
    app.shows("5 empty").shows("takes it");
    assert!(rest + Duration::from_millis(400) < Duration::from_secs(1));
}

#[test]
fn a_key_lands_a_turn_at_once_without_starting_another() {
    let mut app = App::playing("", RACE, &["Ann"], 1);
    app.keys("  ").shows("takes it");
    assert_eq!((app.model.next_tick(), app.record(1).steps), (None, 2));
}

#[test]
fn even_200_spots_play_out_in_under_20_seconds() {
    for (speed, seed) in [("normal", 1), ("normal", 2), ("slow", 3)] {
        let mut app = App::playing(&format!("speed = \"{speed}\""), board_of(200), &["Ann"], seed);
        let elapsed = app.keys("f").settle();
        assert!((5..20).contains(&elapsed.as_secs()), "{elapsed:?}");
        app.shows("0 empty").shows("next round");
    }
}

#[test]
fn any_key_stops_a_round_playing_itself() {
    for key in ["q", "?", " "] {
        let mut app = App::playing("", board_of(200), &["Ann"], 1);
        app.keys("f").wait(900).wait(900).keys(key).shows("next turn");
        assert_eq!(app.model.next_tick(), None);
    }
}

#[test]
fn giving_up_says_what_it_costs_and_asks_who() {
    let mut app = App::playing(INSTANT, RACE, &["Ann"], 1);
    app.keys("q").shows("hands Computer 10 points").keys("⎋").shows("next turn");
    app.keys("⎋g").shows("Computer wins the game");

    let mut app = App::playing(INSTANT, RACE, &["Ann", "Bo"], 1);
    app.keys("qg").shows("Who gives up?").keys("2").shows("Ann wins the game");
    let stored = app.db().load_game(1).unwrap().session;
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
fn the_log_scrolls_to_its_first_line_and_back() {
    let mut app = App::playing(INSTANT, board_of(20), &["Ann"], 1);
    let log = |app: &App| app.text().lines().nth(10).unwrap().chars().skip(50).collect::<String>();
    let first = log(app.keys(" "));
    let last = log(app.keys("f"));
    assert_ne!(first, last);
    assert_eq!(log(app.keys(&"⇞".repeat(60))), first);
    assert_eq!(log(app.keys(&"⇟".repeat(60))), last);
}

#[test]
fn a_terminal_that_is_too_small_stops_the_game() {
    let mut app = App::playing("", RACE, &["Ann"], 1);
    app.keys(" ").resize(59, 20).shows("too small").wait(5000).keys("qg");
    assert_eq!(app.model.next_tick(), None);
    app.resize(60, 20).shows("The coin spins");
}

#[test]
fn every_spot_of_every_board_is_on_screen() {
    let names = ["李".repeat(40), "W".repeat(40)];
    for spots in 1..=200 {
        let mut app = App::playing(INSTANT, board_of(spots), &[&names[0], &names[1]], 1);
        app.keys("f");
        for (width, height, board) in [(80, 24, (50, 13)), (60, 20, (35, 11))] {
            let buffer = app.resize(width, height).buffer();
            let cells = (0..board.0).flat_map(|x| (2..board.1).map(move |y| (x, y)));
            let marks = cells.filter(|&place| ["●", "▲"].contains(&buffer[place].symbol()));
            assert_eq!(marks.count(), usize::from(spots), "{}", app.text());
        }
    }
}

#[test]
fn a_bad_name_or_key_gets_a_message() {
    let mut app = App::at_menu("");
    app.keys("x").shows("'x' does nothing here").keys("1⏎").shows("1 to 40 characters");
    app.keys("computer⏎").shows("reserved").keys(&"a".repeat(41)).keys("⏎").shows("longer");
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
    assert!(app.db().load_game(1).unwrap().session.game().winner().is_some());
}

#[test]
fn the_smallest_screen_still_offers_to_give_up() {
    let mut app = App::playing(INSTANT, RACE, &["Ann"], 1);
    app.resize(60, 20).keys("f").shows("next round").shows("give up");
}

#[test]
fn the_rules_give_the_die_without_an_article() {
    for spots in [8, 11, 80] {
        let mut app = App::at_menu(&format!("spots = {spots}"));
        app.keys("1Ann⏎").shows(&format!("A die picks a spot from 1 to {spots}.")).hides("-sided");
    }
}
