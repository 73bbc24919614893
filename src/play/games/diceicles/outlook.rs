//! Which faces can decide the game.

use crate::{
    odds::certain_winner,
    play::{Names, narrate::either},
    rules::{
        Game, Input, Position, Side,
        diceicles::{self, Diceicles, SIDES, TURNS},
    },
};

pub(super) fn of(dice: &Diceicles, names: Names<'_>) -> Option<String> {
    let game = &Game::from(dice.clone());
    let side = dice.mover()?;
    let name = names[side];
    if dice.phase() == diceicles::Phase::Duel(None) {
        return Some("The higher face wins the game.".to_owned());
    }
    if let Some(winner) = certain_winner(game) {
        return Some(format!("{} is sure of the game.", names[winner]));
    }
    let settled = |face| (face, certain_winner(&game.after(Input::Die(face))));
    let outcomes: Vec<(u8, Option<Side>)> = (1..=SIDES).map(settled).collect();
    let faces = |wanted: &dyn Fn(Option<Side>) -> bool| -> Vec<u8> {
        let matching = outcomes.iter().filter(|&&(_, winner)| wanted(winner));
        matching.map(|&(face, _)| face).collect()
    };
    let winning = faces(&|winner| winner == Some(side));
    let surviving = faces(&|winner| winner != Some(side.other()));
    let points_needed =
        (dice.totals()[side.other()] + 1).saturating_sub(dice.totals()[side] + dice.pot());
    let last_turn = dice.turns() == TURNS - 1;
    if last_turn && points_needed > 0 && dice.throw().dice().is_empty() {
        Some(format!("{name} needs {points_needed} more to win the game."))
    } else if !winning.is_empty() {
        Some(format!("{name} needs to roll {} to win the game.", either(winning)))
    } else if surviving.len() < outcomes.len() {
        Some(format!("{name} needs to roll {} to stay in the game.", either(surviving)))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{BySide, Rules};

    fn says(game: &Game) -> String {
        game.outlook(BySide(["Ann", "Bo"])).unwrap_or_default()
    }

    #[test]
    fn diceicles_names_the_faces_that_decide() {
        for (turns, totals, dice, text) in [
            (4, [30, 22], &[][..], ""),
            (9, [60, 45], &[], "Bo needs 16 more to win the game."),
            (9, [60, 45], &[2], "Bo needs to roll 4 or 6 to win the game."),
            (9, [70, 45], &[5], "Bo needs to roll 5 to stay in the game."),
            (9, [90, 45], &[], "Ann is sure of the game."),
            (10, [50, 50], &[4], "Bo needs to roll 5 or 6 to win the game."),
            (10, [50, 50], &[6], "Bo needs to roll 6 to stay in the game."),
        ] {
            let start = Game::from(Diceicles::at(Rules::Classic, turns, BySide(totals)));
            let game = dice.iter().fold(start, |game, &face| game.after(Input::Die(face)));
            assert_eq!(says(&game), text);
        }
    }
}
