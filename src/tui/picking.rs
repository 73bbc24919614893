//! Picking one of a row of numbered spots: by its digit, or with the arrows and Enter.

use super::{ButtonKind, Key, Keymap, SPACE};
use crate::{
    play::{Names, narrate},
    rules::{Game, Input},
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Pick {
    Number(u8),
    Point { rightward: bool },
    Confirm,
    Remind,
}

/// Where the arrows are. They start nowhere, so Enter alone never decides.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pointer(pub(crate) Option<Input>);

/// Whether the awaited choices are numbered spots.
pub(crate) fn is_numbered(game: &Game) -> bool {
    matches!(game.legal_inputs().first(), Some(Input::Column(_)))
}

fn columns(game: &Game) -> u8 {
    game.board().len().isqrt() as u8
}

/// The keys that stand for a number, with its digit first.
pub(crate) fn keys_of(number: u8) -> impl Iterator<Item = Key> {
    narrate::ways_to_type(number).chars().map(Key::Char)
}

/// A key and a button for each spot of a row. A taken spot's button keeps its place.
pub(crate) fn spot_keys<M: 'static>(game: &Game, meaning: &str, to_msg: fn(u8) -> M) -> Keymap<M> {
    let numbers = 1..=columns(game);
    let digits =
        numbers.clone().filter_map(|number| Some((keys_of(number).next()?, to_msg(number))));
    let is_free = |number| game.legal_inputs().contains(&Input::Column(number));
    let label = |number: u8| if is_free(number) { number.to_string() } else { "·".to_owned() };
    let keys = Keymap::new()
        .bind(digits, numbers.len(), meaning)
        .labelled(ButtonKind::Spot, numbers.clone().map(label));
    numbers.fold(keys, |keys, number| keys.unlisted(keys_of(number), to_msg(number)))
}

impl Pointer {
    pub(crate) fn keys(self, game: &Game) -> Keymap<Pick> {
        let arrows = [
            (Key::Left, Pick::Point { rightward: false }),
            (Key::Right, Pick::Point { rightward: true }),
        ];
        let is_pointing = self.0.is_some();
        let mut keys = spot_keys(game, "take a spot", Pick::Number)
            .bind([(Key::Enter, Pick::Confirm)], usize::from(is_pointing), "take the marked one")
            .bind(arrows, if is_pointing { 0 } else { 2 }, "mark")
            .unlisted([SPACE], Pick::Remind);
        // A digit that is no spot's is answered with the reason.
        for number in (columns(game) + 1..=9).chain([0]) {
            keys = keys.unlisted(keys_of(number), Pick::Number(number));
        }
        keys
    }

    /// Returns the choice, if that makes one, or else what to tell the user.
    pub(crate) fn apply(
        &mut self,
        pick: Pick,
        game: &Game,
        names: Names<'_>,
    ) -> Result<Option<Input>, String> {
        let choices = game.legal_inputs();
        let reminder = || narrate::capitalised(game.question());
        let choice = match pick {
            Pick::Point { rightward } => {
                let from =
                    self.0.or(if rightward { choices.last() } else { choices.first() }.copied());
                self.0 = from
                    .map(|from| crate::play::cycle(&choices, from, if rightward { 1 } else { -1 }));
                return Ok(None);
            }
            Pick::Number(number) if choices.contains(&Input::Column(number)) => {
                Input::Column(number)
            }
            Pick::Number(number) => {
                return Err(game.objection(number.into(), names).unwrap_or_else(reminder));
            }
            Pick::Confirm => self.0.ok_or_else(reminder)?,
            Pick::Remind => return Err(reminder()),
        };
        self.0 = None;
        Ok(Some(choice))
    }
}
