//! What the coming roll needs, when it can decide the round or the game.

use super::{Names, narrate::either};
use crate::{
    odds::certain_winner,
    rules::{
        BySide, Game, Input, Need, Side, State,
        diceicles::{self, Diceicles, SIDES, TURNS},
        race::{self, Race},
    },
};

/// Silent at a decision, which it must not influence.
pub(crate) fn outlook(game: &Game, names: Names<'_>) -> Option<String> {
    match (game.need(), &game.0) {
        (Need::Decision(_) | Need::Nothing, _) => None,
        (_, State::Race(race)) if race.between_rounds() => None,
        (_, State::Race(race)) => in_race(race, names),
        (_, State::Diceicles(dice)) => in_diceicles(game, dice, names),
    }
}

fn in_race(race: &Race, names: Names<'_>) -> Option<String> {
    let empty = (1..=race.size().get()).zip(race.board());
    let empty = empty.filter_map(|(spot, owner)| owner.is_none().then_some(spot));
    let spots = match race.empty() {
        0..=4 => format!("spot {}", either(empty)),
        _ => "any empty spot".to_owned(),
    };
    let prize = |winner| match race::champion(race::scored(race.points(), winner)) {
        Some(champion) if winner.is_none_or(|side| side == champion) => "game",
        _ => "round",
    };
    if let Some(side) = sure_of_round(race, race.held(), race.empty()) {
        let (name, prize) = (names[side], prize(Some(side)));
        return Some(match race.empty() {
            1 => format!("The {prize} is {name}'s once {spots} is filled."),
            _ => format!("{name} is sure of the {prize}."),
        });
    }
    let aim = |side: Side| {
        let mut held = race.held();
        held[side] += 1;
        if sure_of_round(race, held, race.empty() - 1) == Some(side) {
            return Some(format!("win the {}", prize(Some(side))));
        }
        let ties = race.empty() == 1 && held.leader().is_none();
        match race::champion(race::scored(race.points(), None)) {
            None if ties => Some("tie the round".to_owned()),
            Some(champion) if ties && champion == side => Some("tie, and win the game".to_owned()),
            _ => None,
        }
    };
    let may_roll = |side| race.mover().is_none_or(|mover| mover == side);
    let needs = |side: Side, aim| format!("{} needs {spots} to {aim}", names[side]);
    match Side::BOTH.map(|side| aim(side).filter(|_| may_roll(side))) {
        [Some(a), Some(b)] if a == b => Some(format!("Either player needs {spots} to {a}.")),
        [Some(a), Some(b)] => {
            let second = names[Side::Second];
            Some(format!("{}; {second} needs it to {b}.", needs(Side::First, a)))
        }
        [Some(aim), None] => Some(needs(Side::First, aim) + "."),
        [None, Some(aim)] => Some(needs(Side::Second, aim) + "."),
        [None, None] => None,
    }
}

/// Who would end the round ahead even if every empty spot and every eraser went against them.
fn sure_of_round(race: &Race, held: BySide<u8>, empty: u8) -> Option<Side> {
    held.leader().filter(|&side| {
        let erasable = match empty {
            0 => 0,
            _ => race.erasers()[side.other()].min(held[side]),
        };
        held[side] - erasable > held[side.other()] + empty + erasable
    })
}

fn in_diceicles(game: &Game, dice: &Diceicles, names: Names<'_>) -> Option<String> {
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
    let short = (dice.totals()[side.other()] + 1).saturating_sub(dice.totals()[side] + dice.pot());
    let last_turn = dice.turns() == TURNS - 1;
    if last_turn && short > 0 && dice.throw().dice().is_empty() {
        Some(format!("{name} needs {short} more to win the game."))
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
    use crate::rules::{BoardSize, Rules};

    fn says(game: &Game) -> String {
        outlook(game, BySide(["Ann", "Bo"])).unwrap_or_default()
    }

    #[test]
    fn a_race_names_the_spots_that_decide() {
        use Rules::*;
        for (rules, points, held, text) in [
            (Classic, [0, 0], [1, 1], ""),
            (Classic, [0, 0], [3, 1], "Ann needs spot 5 or 6 to win the round."),
            (Tactics, [0, 0], [3, 1], ""),
            (
                Classic,
                [5, 0],
                [3, 2],
                "Ann needs spot 6 to win the game; Bo needs it to tie the round.",
            ),
            (
                Classic,
                [9, 0],
                [2, 3],
                "Ann needs spot 6 to tie, and win the game; Bo needs it to win the round.",
            ),
            (Classic, [5, 0], [4, 0], "Ann is sure of the game."),
            (Classic, [5, 0], [1, 4], "The round is Bo's once spot 6 is filled."),
        ] {
            let race = Race::new(BoardSize::default(), rules).unwrap();
            let race = race.at(BySide(points), BySide(held), BySide([2, 2])).unwrap();
            assert_eq!(says(&race.into()), text);
        }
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
