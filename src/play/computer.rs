//! The computer's decisions. The computer sees only the position, never a coming roll.

use super::{Level, Playable};
use crate::{
    odds,
    rules::{Game, Input, Side, on_position},
};

impl Level {
    /// What this level picks at the decision that `side` faces.
    pub(crate) fn choose(self, game: &Game, side: Side) -> Option<Input> {
        match self {
            Self::Easy => on_position!(&game.0, position => position.easy_choice(side)),
            Self::Normal => on_position!(&game.0, position => position.normal_choice(side)),
            Self::Perfect => odds::best(&odds::choices(game, side)).map(|(choice, _)| choice),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{BoardSize, BySide, Choice, Input, Rules, diceicles::Diceicles, race::Race};

    /// The last thrower, holding a pot of 16.
    fn on_thin_ice(totals: [u16; 2]) -> Game {
        let game = Game::from(Diceicles::at(Rules::Tactics, 9, BySide(totals)));
        game.after(Input::Die(2)).after(Input::Die(4))
    }

    /// The second player, having rolled the first player's spot.
    fn on_a_rival_spot(held: [u8; 2]) -> Game {
        let race = Race::new(BoardSize::default(), Rules::Tactics).unwrap();
        let game = Game::from(race.at(BySide([0, 0]), BySide(held), BySide([2, 2])).unwrap());
        game.after(Input::Coin(Side::Second)).after(Input::Die(1))
    }

    #[test]
    fn each_level_follows_its_rule() {
        use Choice::*;
        use Level::*;
        for (level, game, choice) in [
            (Easy, on_a_rival_spot([3, 0]), Pass),
            (Normal, on_a_rival_spot([2, 2]), Erase),
            (Normal, on_a_rival_spot([1, 2]), Pass),
            (Easy, on_thin_ice([0, 50]), Throw),
            (Normal, on_thin_ice([46, 30]), Throw),
            (Normal, on_thin_ice([45, 30]), Bank),
            (Perfect, on_thin_ice([47, 30]), Throw),
            // In these two the choices are equally good: first Sudden Death against one more even
            // throw, then a game that is lost either way.
            (Perfect, on_thin_ice([46, 30]), Bank),
            (Perfect, on_thin_ice([300, 0]), Bank),
        ] {
            assert_eq!(
                level.choose(&game, Side::Second),
                Some(Input::Choice(choice)),
                "{level:?} {game:?}"
            );
        }
    }
}
