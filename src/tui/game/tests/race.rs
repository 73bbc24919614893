use super::*;
use crate::{
    play::{
        GameKind,
        testing::{RACE, variant},
    },
    rules::Rules,
};

fn board_of(spots: u8) -> Variant {
    variant(GameKind::Race, Rules::Classic, spots)
}

#[test]
fn a_turn_takes_under_a_second_and_shows_nothing_before_it_lands() {
    let mut game = Game::playing(Speed::Normal, RACE, &["Ann"], 1);
    game.keys(" ")
        .wait(200)
        .shows("The coin spins")
        .hides("Heads")
        .hides("Tails")
        .shows("50% to win");
    game.wait(200).shows("rolls.").shows("6 empty").hides("takes it");
    let rest = game.settle();
    game.shows("5 empty").shows("takes it");
    assert!(rest + Duration::from_millis(400) < Duration::from_secs(1));
}

#[test]
fn a_key_lands_a_turn_at_once_without_starting_another() {
    let mut game = Game::playing(Speed::Normal, RACE, &["Ann"], 1);
    game.keys("  ").shows("takes it");
    assert_eq!((game.next_tick(), game.session.record().steps), (None, 2));
}

#[test]
fn even_200_spots_play_out_in_under_20_seconds() {
    for (speed, seed) in [(Speed::Normal, 1), (Speed::Normal, 2), (Speed::Slow, 3)] {
        let mut game = Game::playing(speed, board_of(200), &["Ann"], seed);
        let elapsed = game.keys("f").settle();
        assert!((5..20).contains(&elapsed.as_secs()), "{elapsed:?}");
        game.shows("0 empty").shows("next round");
    }
}

#[test]
fn any_key_stops_a_round_playing_itself() {
    for key in ["q", "?", " "] {
        let mut game = Game::playing(Speed::Normal, board_of(200), &["Ann"], 1);
        game.keys("f").wait(900).wait(900).keys(key).shows("next turn");
        assert_eq!(game.next_tick(), None);
    }
}

#[test]
fn the_log_scrolls_to_its_first_line_and_back() {
    let mut game = Game::playing(Speed::Instant, board_of(20), &["Ann"], 1);
    let log =
        |game: &Game| game.text().lines().nth(10).unwrap().chars().skip(50).collect::<String>();
    let first = log(game.keys(" "));
    let last = log(game.keys("f"));
    assert_ne!(first, last);
    assert_eq!(log(game.keys(&"⇞".repeat(60))), first);
    assert_eq!(log(game.keys(&"⇟".repeat(60))), last);
}

#[test]
fn every_spot_of_every_board_is_on_screen() {
    let names = ["李".repeat(100), "W".repeat(100)];
    for spots in 1..=200 {
        let mut game = Game::playing(Speed::Instant, board_of(spots), &[&names[0], &names[1]], 1);
        game.keys("f");
        for (width, height, board) in [(80, 24, (50, 13)), (60, 20, (35, 11))] {
            let buffer = game.resize(width, height).buffer();
            let cells = (0..board.0).flat_map(|x| (2..board.1).map(move |y| (x, y)));
            let marks = cells.filter(|&place| ["●", "▲"].contains(&buffer[place].symbol()));
            assert_eq!(marks.count(), usize::from(spots), "{}", game.text());
        }
    }
}

#[test]
fn the_smallest_screen_still_offers_to_give_up() {
    let mut game = Game::playing(Speed::Instant, RACE, &["Ann"], 1);
    game.resize(60, 20).keys("f").shows("next round").shows("give up");
}
