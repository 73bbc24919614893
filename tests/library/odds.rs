use namerace::odds::win;

use super::*;

/// The mean over a coin or a die, or the decider's best.
fn from_successors(game: &Game) -> f64 {
    let value = |input| {
        let mut next = game.clone();
        play(&mut next, [input]);
        win(&next)
    };
    let values: Vec<f64> = game.legal_inputs().into_iter().map(value).collect();
    match game.need() {
        Need::Nothing => f64::from(game.winner() == Some(Side::First)),
        Need::Decision(Side::First) => values.into_iter().fold(0.0, f64::max),
        Need::Decision(Side::Second) => values.into_iter().fold(1.0, f64::min),
        Need::Coin | Need::Die(_) => values.iter().sum::<f64>() / values.len() as f64,
    }
}

fn assert_consistent(game: &Game) {
    assert!((win(game) - from_successors(game)).abs() < 1e-12, "{game:?}");
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn odds_are_the_weighted_mean_of_their_successors(
        game in any_game(),
        picks in prop::collection::vec(any::<u16>(), 600),
    ) {
        assert_consistent(&game);
        walk(game, &picks, |game, _| assert_consistent(game));
    }

    /// Random play seldom gets this far.
    #[test]
    fn that_holds_in_deciding_rounds_too(
        half in 1..=10_u8,
        tactics in any::<bool>(),
        picks in prop::collection::vec(any::<u16>(), 200),
    ) {
        let mut game = race(2 * half, if tactics { Rules::Tactics } else { Rules::Classic });
        let sides = [Side::First, Side::Second];
        let tied_round = (1..=2 * half).flat_map(|spot| [Input::Coin(sides[usize::from(spot % 2)]), Input::Die(spot)]);
        play(&mut game, tied_round.cycle().take(10 * 4 * usize::from(half)));
        assert_eq!(game.points().0, [10, 10]);
        walk(game, &picks, |game, _| assert_consistent(game));
    }
}
