use super::*;
use crate::play::testing::{ERASERS, THIN_ICE, seed_where};

fn odds_row(game: &Game) -> String {
    let text = game.text();
    text.lines()
        .find(|line| line.contains("to win") && line.contains('▲'))
        .unwrap()
        .chars()
        .skip(50)
        .collect()
}

#[test]
fn a_decision_waits_for_its_own_key() {
    for (variant, offer, key) in [(ERASERS, "e erase", "e"), (THIN_ICE, "t throw again", "t")] {
        let mut game = Game::playing(Speed::Normal, variant, &["Ann"], 2);
        game.until(offer, " ");
        let before = game.session.record();
        game.keys("   ⏎⏎f").wait(5000);
        assert_eq!(game.session.record(), before);
        game.keys(key);
        assert_eq!(game.session.record().decisions, [before.decisions, vec![1]].concat());
    }
}

#[test]
fn the_odds_hold_still_until_the_choice_is_made() {
    let mut game = Game::playing(Speed::Normal, ERASERS, &["Ann", "Bo"], 2);
    let mut before = String::new();
    while game.session.decider().is_none() {
        assert!(!game.model.table.is_over());
        before = odds_row(game.keys(" ").wait(400));
        game.settle();
    }
    assert_eq!(odds_row(&game), before);
    game.keys("e").settle();
    assert_ne!(odds_row(&game), before);
}

#[test]
fn the_odds_hold_still_from_the_second_die_of_a_double() {
    let odds = |game: &Game| -> Vec<String> {
        game.text().split_whitespace().filter(|w| w.contains('%')).map(String::from).collect()
    };
    let seed =
        seed_where(THIN_ICE, |session| session.history().input(1) == session.history().input(2));
    let mut game = Game::playing(Speed::Instant, THIN_ICE, &["Ann", "Bo"], seed);
    let before = odds(game.until(" + ?", " "));
    assert_eq!(before.len(), 2);
    assert_eq!(odds(game.keys(" ").hides("t throw again")), before);
    assert_eq!(odds(game.keys(" ").shows("t throw again")), before);
    assert_ne!(odds(game.keys("b")), before);
}

#[test]
fn a_hint_costs_a_chosen_seed_its_accuracy_but_no_rank() {
    let mut game = Game::playing(Speed::Instant, THIN_ICE, &["Ann"], 2);
    game.until("t throw again", " ").keys("h").hides("leaderboard").shows("your accuracy");
    game.hides("To win:").keys("h").shows("To win:");
}

#[test]
fn the_odds_say_when_they_leave_out_the_last_die() {
    for (variant, decision, answer) in [(ERASERS, "e erase", "p"), (THIN_ICE, "t throw again", "b")]
    {
        let mut game = Game::playing(Speed::Instant, variant, &["Ann"], 2);
        game.resize(60, 20).hides("odds before").until(decision, " ").shows("odds before last");
        game.keys(answer).hides("odds before");
    }
}
