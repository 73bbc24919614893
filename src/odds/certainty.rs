//! Whether the rules have already settled a game. No floats are involved: the rest of the game
//! is played with everything going one side's way, and if that side still loses, it cannot win.

use super::solvable::Solvable;
use crate::rules::{Game, Side, on_position};

/// The side that wins whatever is flipped, rolled or chosen, short of giving up.
pub(crate) fn certain_winner(game: &Game) -> Option<Side> {
    let hopeless = Side::BOTH.into_iter().find(|&side| !can_win(game, side));
    hopeless.map(Side::other)
}

fn can_win(game: &Game, lucky: Side) -> bool {
    let mut game = game.clone();
    loop {
        let input = on_position!(&game.0, position => position.luckiest(lucky));
        if game.step(input, |_| {}).is_err() {
            return game.winner() == Some(lucky);
        }
    }
}
