//! What each key asks of the table, and what the game makes of its answers.

use Effect::{Leave, ShowResult};

use super::*;
use crate::{
    play::testing::{DICEICLES, RACE, THIN_ICE, session},
    rules::{Choice, Input, Side},
};

const ROLL: Effect = Effect::Move(Move::Roll);

fn unanswered(speed: Speed, variant: Variant) -> Game {
    Game { is_unanswered: true, ..Game::playing(speed, variant, &["Ann"], 1) }
}

/// Ann's view of a server's game of DICEICLES, in which she rolls first.
fn served(adjust: impl FnOnce(&mut TableView)) -> Game {
    let session = session(DICEICLES, 1);
    let mut table = TableView::new(TableId::Served(1), &session);
    table.seat = Some(Side::First);
    adjust(&mut table);
    Game::at(Speed::Normal, table, session)
}

#[test]
fn space_asks_for_a_roll_which_reaches_the_board_the_scores_and_the_log_as_it_lands() {
    let mut game = unanswered(Speed::Normal, RACE);
    game.keys(" ").asks(&[ROLL]).answer(Move::Roll);
    assert_eq!((&game.model.board.spots[..], game.model.log.events.len()), (&[None; 6][..], 0));
    let even = game.model.scores.odds;

    game.settle();
    assert_eq!(game.model.board.spots, game.session.game().board());
    assert_eq!(game.model.log.events, game.session.history().events(2));
    assert_ne!(game.model.scores.odds, even);
    game.asks(&[]);
}

#[test]
fn the_coin_hangs_in_the_air_until_the_table_answers() {
    let mut game = unanswered(Speed::Normal, RACE);
    game.keys(" ").shows("The coin spins").wait(5000).keys("   ").shows("The coin spins");
    assert_eq!(game.asks(&[ROLL]).next_tick(), None);
    game.answer(Move::Roll).settle();
    game.shows("takes it");
}

#[test]
fn a_refused_roll_is_called_off_and_can_be_asked_for_again() {
    let mut game = unanswered(Speed::Normal, RACE);
    game.keys("f").forget_effects().send(Msg::Refused).wait(1000).asks(&[]);
    game.shows("The coin picks who plays").keys(" ").asks(&[ROLL]);
}

#[test]
fn the_computers_turn_is_asked_for_once_the_last_has_landed_and_not_during_a_question() {
    let mut game = Game::playing(Speed::Normal, DICEICLES, &["Ann"], 1);
    while !game.session.moves_by_itself() {
        game.settle();
        game.keys(" ");
    }
    game.forget_effects().keys("q").wait(5000).shows("Stop playing?").asks(&[]);
    game.keys("⎋").asks(&[ROLL]);
}

#[test]
fn play_does_not_wait_for_the_solver() {
    let session = session(THIN_ICE, 2);
    let mut game = Game::at(Speed::Instant, TableView::new(TableId::Local(1), &session), session);
    game.keys(" ").asks(&[ROLL]).answer(Move::Roll).shows("Scorecard").hides("%");
    game.send(Msg::Solved).shows("%");
}

#[test]
fn a_hint_is_shown_only_once_the_table_has_marked_the_game() {
    let mut game = Game::playing(Speed::Instant, THIN_ICE, &["Ann"], 2);
    game.until("t throw again", " ").forget_effects().is_unanswered = true;
    game.keys("h").asks(&[]).keys("h").asks(&[Effect::Move(Move::Hint)]).hides("To win:");
    game.answer(Move::Hint).shows("To win: throw again");
    game.keys("b").asks(&[Effect::Move(Move::Choose(Input::Choice(Choice::Bank)))]);
}

#[test]
fn giving_up_says_what_it_costs_and_asks_who() {
    let mut game = Game::playing(Speed::Normal, RACE, &["Ann"], 1);
    game.keys("q").shows("hands Computer 10 points").keys("⎋").shows("next turn").asks(&[]);
    game.keys("⎋g").asks(&[Effect::Move(Move::GiveUp), ShowResult]);

    let mut game = Game::playing(Speed::Normal, RACE, &["Ann", "Bo"], 1);
    game.keys("qg").shows("Who gives up?").keys("2");
    game.asks(&[Effect::Move(Move::GiveUpFor(Side::Second)), ShowResult]);
}

#[test]
fn leaving_asks_first_except_in_practice_and_for_a_watcher() {
    unanswered(Speed::Normal, RACE).keys("q").asks(&[]).keys("l").asks(&[Leave]);
    served(|table| table.id = TableId::Practice(1)).shows("PRACTICE").keys("q").asks(&[Leave]);
    served(|table| table.seat = None).shows("watching").keys(" fq").asks(&[Leave]);
}

#[test]
fn on_a_server_only_the_player_whose_turn_it_is_asks_for_a_roll() {
    served(|_| {}).shows("your turn").keys(" ").asks(&[ROLL]);
    served(|table| table.seat = Some(Side::Second)).shows("Waiting for Ann").keys(" ").asks(&[]);
    served(|table| table.is_paused = true).shows("has paused").keys(" f").asks(&[]);
}

#[test]
fn rolling_for_a_guest_asks_once_for_each_roll_and_outlasts_a_pause() {
    let mut game = served(|_| {});
    let roll_on = || [Effect::Move(Move::RollOn(1))];
    game.keys("f").wait(1000).wait(1000).asks(&roll_on());
    for is_paused in [true, false] {
        let table = TableView { is_paused, ..game.model.table.clone() };
        game.send(Msg::Table(Box::new(table)));
        if is_paused {
            game.send(Msg::Refused).asks(&[]);
        }
    }
    game.asks(&roll_on()).send(Msg::Refused).wait(1000).asks(&[]).shows("roll for me");
}

#[test]
fn on_a_server_a_round_that_has_long_been_over_does_not_hold_up_the_next_roll() {
    let mut game = served(|_| {});
    while game.answer(Move::Roll).session.game().round() == 1 {}
    game.settle();
    let wait = game.wait(5000).keys(" ").answer(Move::Roll).settle();
    assert!(wait < Duration::from_secs(1), "{wait:?}");
}

#[test]
fn space_cuts_the_pause_after_a_win_short() {
    let mut game = Game::playing(Speed::Normal, RACE, &["Ann"], 1);
    while !game.model.table.is_over() {
        game.settle();
        game.keys(" ");
    }
    game.forget_effects().wait(700).shows("wins the game").asks(&[]);
    game.keys(" ").asks(&[ShowResult]);
}
