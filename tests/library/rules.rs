use Side::{First, Second};
use namerace::rules::{Error, Found};

use super::*;

/// Name Race turns, written as `H3 T1`, with `e` and `p` for decisions.
fn turns(script: &str) -> Vec<Input> {
    let inputs = |word: &str| match word.split_at(1) {
        ("e", _) => vec![Input::Choice(Choice::Erase)],
        ("p", _) => vec![Input::Choice(Choice::Pass)],
        (coin, spot) => {
            vec![
                Input::Coin(if coin == "H" { First } else { Second }),
                Input::Die(spot.parse().unwrap()),
            ]
        }
    };
    script.split_whitespace().flat_map(inputs).collect()
}

/// DICEICLES, with a digit for each die, `H` or `T` for the coin, and `t` or `b` for decisions.
fn dice(rules: Rules, script: &str) -> Game {
    let input = |c: char| match c {
        'H' => Input::Coin(First),
        'T' => Input::Coin(Second),
        't' => Input::Choice(Choice::Throw),
        'b' => Input::Choice(Choice::Bank),
        face => Input::Die(face as u8 - b'0'),
    };
    let mut game = Game::diceicles(rules);
    play(&mut game, script.replace(' ', "").chars().map(input));
    game
}

#[test]
fn board_sizes_are_checked() {
    for bad in ["0", "201", "-3", "6.5", "abc", "", &"9".repeat(30)] {
        assert_eq!(bad.parse::<BoardSize>(), Err(Error::BoardSize));
    }
    assert_eq!(" 200 ".parse::<BoardSize>().map(BoardSize::get), Ok(200));
    for spots in [1, 21] {
        assert_eq!(
            Game::race(BoardSize::new(spots).unwrap(), Rules::Tactics),
            Err(Error::TacticsSize)
        );
    }
}

#[test]
fn a_taken_spot_is_not_written_again() {
    let found = |event| match event {
        Event::Rolled { found, .. } => Some(found),
        _ => None,
    };
    let events = play(&mut race(6, Rules::Classic), turns("H3 H3 T3"));
    let found: Vec<Found> = events.into_iter().filter_map(found).collect();
    assert_eq!(found, [Found::Empty, Found::Own, Found::Opponent]);
}

#[test]
fn rounds_score_five_or_one_each_until_someone_leads_with_ten() {
    let (win, tie, loss) = ("H1 H2 ", "H1 T2 ", "T1 T2 ");
    for (script, points, winner) in [
        (win.to_owned(), [5, 0], None),
        (tie.to_owned(), [1, 1], None),
        ([win, loss, loss].concat(), [5, 10], Some(Second)),
        (win.to_owned() + &tie.repeat(5), [10, 5], Some(First)),
        (tie.repeat(11), [11, 11], None),
        (tie.repeat(10) + loss, [10, 15], Some(Second)),
    ] {
        let mut game = race(2, Rules::Classic);
        play(&mut game, turns(&script));
        assert_eq!((game.points().0, game.winner()), (points, winner), "{script}");
    }
}

#[test]
fn giving_up_costs_ten_points_in_the_race_and_none_in_diceicles() {
    for (mut game, points) in
        [(race(1, Rules::Classic), [0, 10]), (dice(Rules::Classic, "24"), [16, 0])]
    {
        play(&mut game, [Input::GiveUp(First)]);
        assert_eq!((game.points().0, game.winner()), (points, Some(Second)));
    }
}

#[test]
fn two_erasers_last_the_whole_game() {
    let mut game = race(3, Rules::Tactics);
    play(&mut game, turns("T1 H1 p H1 e T2 H3"));
    assert_eq!(game.points().0, [5, 0]);
    play(&mut game, turns("T1 T2 H1 e H2"));
    assert_eq!(game.need(), Need::Coin);
    play(&mut game, turns("T1"));
    assert_eq!(game.need(), Need::Decision(Second));
}

#[test]
fn a_throw_scores_as_the_table_says() {
    assert_eq!(dice(Rules::Classic, "12").points()[First], 0);
    for (throw, total) in [("12", 18), ("65", 26), ("24", 36), ("443", 41), ("111", 33)] {
        assert_eq!(dice(Rules::Classic, &format!("46 12 {throw}")).points()[First], total);
    }
    assert_eq!(dice(Rules::Classic, &"666 12".repeat(5)).points().0, [140, 0]);
}

#[test]
fn sudden_death_adds_only_the_deciding_face() {
    let game = dice(Rules::Classic, &("24".repeat(10) + "33 55 26"));
    assert_eq!((game.points().0, game.winner()), ([80, 86], Some(Second)));
    let led_by_second = dice(Rules::Tactics, &format!("T {} 52", "14".repeat(10)));
    assert_eq!(led_by_second.points().0, [0, 5]);
}

#[test]
fn thin_ice_banks_cracks_and_stops_at_three_throws() {
    for (script, points, need) in [
        ("T 65", [0, 6], Need::Die(6)),
        ("H 24", [0, 0], Need::Decision(First)),
        ("H 24 b", [16, 0], Need::Die(6)),
        ("H 24 t 443 b", [37, 0], Need::Die(6)),
        ("H 65 14 24 t 12", [6, 0], Need::Die(6)),
        ("H 24 t 24 t 24", [48, 0], Need::Die(6)),
    ] {
        let game = dice(Rules::Tactics, script);
        assert_eq!((game.points().0, game.need()), (points, need), "{script}");
    }
}

fn any_input() -> impl Strategy<Value = Input> {
    let choices = [Choice::Erase, Choice::Pass, Choice::Throw, Choice::Bank];
    prop_oneof![
        Just(Input::Coin(Second)),
        any::<u8>().prop_map(Input::Die),
        (0..8_u8).prop_map(Input::Die),
        (0..10_u8).prop_map(Input::Column),
        prop::sample::select(choices.to_vec()).prop_map(Input::Choice),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_input_is_either_awaited_or_changes_nothing(
        game in any_game(),
        picks in prop::collection::vec(any::<u16>(), 0..150),
        input in any_input(),
    ) {
        let before = walk(game, &picks, |_, _| {});
        let (mut game, mut events) = (before.clone(), 0);
        let outcome = game.step(input, |_| events += 1);
        prop_assert_eq!(outcome.is_ok(), before.legal_inputs().contains(&input));
        prop_assert_eq!(outcome.is_ok(), events > 0);
        prop_assert!(outcome.is_ok() || game == before);
    }

    #[test]
    fn a_game_ends_once_with_the_winner_ahead(
        game in any_game(),
        picks in prop::collection::vec(any::<u16>(), 800),
    ) {
        let mut won = Vec::new();
        let end = walk(game, &picks, |game, events| {
            assert_eq!(game.need() == Need::Nothing, game.winner().is_some());
            won.extend(events.iter().filter(|event| matches!(event, Event::Won { .. })).copied());
        });
        prop_assert_eq!(won, Vec::from_iter(end.winner().map(|side| Event::Won { side })));
        if let Some(side) = end.winner() {
            prop_assert!(end.points()[side] > end.points()[side.other()]);
        }
    }

    #[test]
    fn the_race_agrees_with_a_board_kept_by_hand(
        spots in 2..=20_u8,
        tactics in any::<bool>(),
        picks in prop::collection::vec(any::<u16>(), 800),
    ) {
        let (mut board, mut points) = (vec![None; spots.into()], [0, 0]);
        let game = race(spots, if tactics { Rules::Tactics } else { Rules::Classic });
        walk(game, &picks, |game, events| {
            match events[0] {
                Event::Rolled { side, spot, .. } => _ = board[usize::from(spot - 1)].get_or_insert(side),
                Event::Erased { side, spot, .. } => board[usize::from(spot - 1)] = Some(side),
                _ => {}
            }
            if board.iter().all(Option::is_some) {
                let first = 2 * board.iter().filter(|&&owner| owner == Some(First)).count();
                let gains = [[0, 5], [1, 1], [5, 0]][(first.cmp(&board.len()) as i8 + 1) as usize];
                points = [points[0] + gains[0], points[1] + gains[1]];
                board.fill(None);
            }
            assert_eq!(game.points().0, points);
            assert_eq!(game.winner().is_some(), points[0] != points[1] && points[0].max(points[1]) >= 10);
        });
    }
}
