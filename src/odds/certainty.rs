//! Whether the rules have already settled a game. No floats are involved: the rest of the game
//! is played with everything going one side's way, and if that side still loses, it cannot win.

use crate::rules::{
    Choice, Game, Input, Rules, Side, State,
    diceicles::{self, Diceicles, SIDES},
    race::{self, Race},
};

/// The side that wins whatever is flipped, rolled or chosen, short of giving up.
pub(crate) fn certain_winner(game: &Game) -> Option<Side> {
    let hopeless = Side::BOTH.into_iter().find(|&side| !can_win(game, side));
    hopeless.map(Side::other)
}

fn can_win(game: &Game, lucky: Side) -> bool {
    let mut game = game.clone();
    loop {
        let input = match &game.0 {
            State::Race(race) => luckiest_in_race(race, lucky),
            State::Diceicles(dice) => luckiest_in_diceicles(dice, lucky),
        };
        if game.step(input, |_| {}).is_err() {
            return game.winner() == Some(lucky);
        }
    }
}

fn luckiest_in_race(race: &Race, lucky: Side) -> Input {
    let (own, theirs) = (Some(lucky), Some(lucky.other()));
    let first_of = |owners: &[Option<Side>]| {
        let spot = owners.iter().find_map(|&owner| race.first_spot(owner));
        Input::Die(spot.unwrap_or(1))
    };
    match race.phase() {
        race::Phase::Roll(side) if side != lucky => first_of(&[own, theirs]),
        race::Phase::Roll(_) if race.erasers()[lucky] > 0 => first_of(&[theirs, None]),
        race::Phase::Roll(_) => first_of(&[None]),
        race::Phase::Decide { side, .. } if side == lucky => Input::Choice(Choice::Erase),
        race::Phase::Decide { .. } => Input::Choice(Choice::Pass),
        _ => Input::Coin(lucky),
    }
}

fn luckiest_in_diceicles(game: &Diceicles, lucky: Side) -> Input {
    let is_lucky = game.thrower() == lucky;
    let may_crack_later = game.rules() == Rules::Tactics && game.potted() == 0;
    match game.phase() {
        diceicles::Phase::Flip => Input::Coin(lucky),
        // The lucky side adds to its pot, and the other one loses it.
        diceicles::Phase::Decide => Input::Choice(Choice::Throw),
        _ => Input::Die(match (game.throw().dice(), is_lucky) {
            (&[first], true) => first,
            // Any odd throw would score, whereas an even one can still be lost.
            (&[first @ (5 | 6)], false) if may_crack_later => first - 2,
            (&[first], false) => 1 + first % 2,
            (_, true) => SIDES,
            (_, false) => 1,
        }),
    }
}
