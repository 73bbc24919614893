use std::collections::HashMap;

use super::*;
use crate::rules::{
    BoardSize, BySide, Need, Rules, chain::Chain, diceicles::Diceicles, hex::Board, race::Race,
};

fn race_at(spots: u8, rules: Rules, points: [u16; 2], held: [u8; 2], erasers: [u8; 2]) -> Game {
    let race = Race::new(BoardSize::new(spots).unwrap(), rules).unwrap();
    let race = race.at(BySide(points), BySide(held), BySide(erasers));
    race.unwrap().into()
}

fn reads(game: &Game) -> [String; 2] {
    Side::BOTH.map(|side| Odds::of(game).percent(side).to_string())
}

#[test]
fn a_float_that_rounds_to_one_does_not_read_as_certain() {
    let game = race_at(200, Rules::Classic, [9, 0], [99, 0], [0, 0]);
    assert_eq!(win(&game), 1.0);
    assert_eq!(reads(&game), [">99%", "<1%"]);
}

#[test]
fn half_the_board_is_certain_when_a_tie_is_enough() {
    let game = race_at(200, Rules::Classic, [9, 0], [100, 0], [0, 0]);
    assert_eq!(reads(&game), ["100%", "0%"]);
}

#[test]
fn an_eraser_keeps_a_lost_board_alive() {
    let with = |erasers| race_at(6, Rules::Tactics, [5, 5], [4, 1], erasers);
    assert_eq!(certain_winner(&with([0, 0])), Some(Side::First));
    assert_eq!(certain_winner(&with([0, 1])), None);
}

#[test]
fn a_win_that_could_be_thrown_away_is_not_certain() {
    let mut game = Game::from(Diceicles::at(Rules::Tactics, 9, BySide([50, 45])));
    for face in [2, 4] {
        game.step(Input::Die(face), |_| {}).unwrap();
    }
    assert_eq!(win(&game), 0.0);
    assert_eq!(reads(&game), ["<1%", ">99%"]);
}

/// Searches every continuation of the turn under way, which must be the last.
fn could_win(game: &Game, side: Side) -> bool {
    let any = |inputs: Vec<Input>| inputs.iter().any(|&i| could_win(&game.after(i), side));
    match game.need() {
        Need::Nothing => game.winner() == Some(side),
        _ if game.round() > 5 => true,
        _ => any(game.legal_inputs()),
    }
}

#[test]
fn certainty_in_the_last_turn_agrees_with_a_full_search() {
    let cases = (0..40).map(|lead| (Rules::Classic, lead));
    for (rules, lead) in cases.chain([3, 4, 5, 88].map(|lead| (Rules::Tactics, lead))) {
        let start = Game::from(Diceicles::at(rules, 9, BySide([lead, 4])));
        let after_one_die = [1, 4, 5, 6].map(|face| start.after(Input::Die(face)));
        for game in after_one_die.into_iter().chain([start]) {
            let loser = Side::BOTH.into_iter().find(|&side| !could_win(&game, side));
            assert_eq!(certain_winner(&game), loser.map(Side::other), "{game:?}");
        }
    }
}

#[test]
fn winning_from_five_nil_is_the_known_fraction() {
    let game = race_at(6, Rules::Classic, [5, 0], [0, 0], [0, 0]);
    assert_eq!(win(&game), 3_148_853.0 / 4_194_304.0);
}

#[test]
fn a_throw_is_worth_121_twelfths_on_average() {
    let throws = crate::rules::Throw::all();
    let mean: f64 = throws.iter().map(|(t, p)| f64::from(t.worth()) * p).sum();
    assert!((mean - 121.0 / 12.0).abs() < 1e-12);
}

/// The first side's chance of the round by a full search, in which either side takes its best spot
/// in each row that has room.
fn searched(board: Board, known: &mut HashMap<String, f64>) -> f64 {
    if let Some(winner) = board.joined() {
        return won_by(winner);
    }
    let key = format!("{board:?}");
    if !known.contains_key(&key) {
        let mut outcomes = Vec::new();
        for side in Side::BOTH {
            for row in 0..board.rows() {
                let chances = board
                    .empty_in(row)
                    .map(|spot| seen_by(side, searched(board.with(spot, side), known)));
                if let Some(best) = chances.reduce(f64::max) {
                    outcomes.push(seen_by(side, best));
                }
            }
        }
        known.insert(key.clone(), outcomes.iter().sum::<f64>() / outcomes.len() as f64);
    }
    known[&key]
}

#[test]
fn the_sweep_agrees_with_a_plain_search_of_the_game() {
    for text in [
        ".xo./xo../.oxx/o..x",
        "o.xox/x.o.o/.xxo./oo.xx/xo.ox",
        "oxx.xo/xo.oxx/ox.xo./xxo.ox/.oxoxo/xo.xox",
    ] {
        let board = text.parse::<Board>().unwrap();
        let known = &mut HashMap::new();
        let (round, swings) = chain::round_and_swings(board);
        assert!(0.0 < round && round < 1.0, "{text}");
        assert!((round - searched(board, known)).abs() < 1e-12, "{text}");
        for (spot, swing) in board.spots().zip(swings) {
            assert_eq!(swing.is_none(), board.owner(spot).is_some());
            let gain = swing.map(|_| searched(board.with(spot, Side::First), known) - round);
            assert!((swing.unwrap_or(0.0) - gain.unwrap_or(0.0)).abs() < 1e-12);
        }
    }
}

#[test]
fn a_chain_that_cannot_be_stopped_is_certain_only_in_the_last_round() {
    let board = ".x../.x../.x../....".parse::<Board>().unwrap();
    let at = |points, inputs: &[Input]| {
        let start =
            Game::from(Chain::at(board, BySide(points), crate::rules::chain::Rounds::Three));
        inputs.iter().fold(start, |game, &input| game.after(input))
    };
    let last_row = [Input::Coin(Side::First), Input::Die(4)];
    assert_eq!(certain_winner(&at([5, 5], &last_row)), None);
    assert_eq!(certain_winner(&at([5, 5], &last_row).after(Input::Column(1))), Some(Side::First));
    assert_eq!(certain_winner(&at([0, 5], &last_row).after(Input::Column(1))), None);
}
