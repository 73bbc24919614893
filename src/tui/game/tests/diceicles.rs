use super::*;
use crate::play::testing::{DICEICLES, seed_where};

#[test]
fn the_scoring_is_spelled_out_down_to_the_floor() {
    let opens_with = |dice: &'static [u8]| {
        let is_wanted = |session: &crate::play::Session| {
            dice.iter().enumerate().all(|(n, &face)| {
                session.history().input(n) == Some(crate::rules::Input::Die(face))
            })
        };
        Game::playing(Speed::Instant, DICEICLES, &["Ann", "Bo"], seed_where(DICEICLES, is_wanted))
    };
    opens_with(&[4, 4, 3])
        .keys("  ")
        .shows("double +?")
        .keys(" ")
        .shows("4 + 4 = 8, even +10, double +3");
    opens_with(&[1, 2])
        .keys("  ")
        .shows("1 + 2 = 3, odd -5")
        .shows("0 - 2 stops at the floor, 0")
        .shows("● Ann 0 ·");
}

#[test]
fn the_computer_rolls_by_itself_and_the_next_round_has_a_card() {
    let mut game = Game::playing(Speed::Normal, DICEICLES, &["Ann"], 1);
    game.shows("Round 1 of 5").until("next round", " ").shows("Round 1, Computer");
    game.keys(" ").shows("Round 2 of 5").shows("Ann to roll");
}
