//! Which spots can decide the round or the game.

use crate::{
    play::{Names, narrate::either},
    rules::{
        BySide, Position, Side,
        race::{self, Race},
    },
};

pub(super) fn of(race: &Race, names: Names<'_>) -> Option<String> {
    let numbered = (1..=race.size().get()).zip(race.board());
    let empty = numbered.filter(|(_, owner)| owner.is_none()).map(|(spot, _)| spot);
    let spots = match race.empty() {
        0..=4 => format!("spot {}", either(empty)),
        _ => "any empty spot".to_owned(),
    };
    let prize = |winner| match race::champion(race::scored(race.points(), winner)) {
        Some(champion) if winner.is_none_or(|side| side == champion) => "game",
        _ => "round",
    };
    if let Some(side) = sure_of_round(race, race.held(), race.empty()) {
        let name = names[side];
        let prize = prize(Some(side));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{BoardSize, Game, Rules};

    fn says(game: &Game) -> String {
        game.outlook(BySide(["Ann", "Bo"])).unwrap_or_default()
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
}
