//! Events in words, the same for both front ends.

use std::fmt::Display;

use super::{COMPUTER, GameKind, Names, Setup};
use crate::{
    odds,
    rules::{BySide, Choice, Event, Found, Game, Input, Side, Throw, race},
};

/// How much a line matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Quiet,
    Plain,
    Headline,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sentence {
    /// Whom it is about.
    pub(crate) side: Option<Side>,
    pub(crate) tone: Tone,
    pub(crate) text: String,
}

/// A Name Race roll's sentence also tells of its coin, so that a turn takes one line.
pub(crate) fn sentence(event: Event, names: Names<'_>) -> Sentence {
    let side = actor(event);
    let who = side.map_or("", |side| names[side]);
    let rival = side.map_or("", |side| names[side.other()]);
    let text = match event {
        Event::Flipped { side } => format!("{}. {who} rolls.", coin(side)),
        Event::Rolled { side, spot, found } => {
            let outcome = match found {
                Found::Empty => " and takes it".to_owned(),
                Found::Own => format!(": already {who}'s"),
                Found::Opponent => format!(": already {rival}'s"),
            };
            format!("{}. {who} rolls {spot}{outcome}.", coin(side))
        }
        Event::Erased { spot, left, .. } => {
            let left = count(left, "eraser");
            format!("{who} erases {rival} from spot {spot} ({left} left).")
        }
        Event::Passed { spot, .. } => format!("{who} passes on spot {spot}."),
        Event::RoundScored { round, held, .. } => match held.leader() {
            Some(side) => {
                let (won, lost) = (held[side], held[side.other()]);
                format!("Round {round} to {who}, {won}-{lost}: +{}.", race::ROUND_WIN)
            }
            None => format!("Round {round} is tied, {}: +{} each.", pair(held), race::ROUND_TIE),
        },
        Event::Leads { side } => format!("{}. {who} throws first in every round.", coin(side)),
        Event::Landed { nth: 3, face, .. } => format!("{who}'s third die is {face}."),
        Event::Landed { face, .. } => format!("{who} rolls {face}."),
        Event::Thrown { throw, .. } => format!("{}: {}.", working(throw), throw.worth()),
        Event::Potted { pot, .. } => format!("{who}'s pot holds {pot}."),
        Event::Risked { pot, .. } => format!("{who} throws again, risking {pot}."),
        Event::Banked { pot, .. } => format!("{who} banks {pot}."),
        Event::Cracked { pot, .. } => format!("The ice cracks! {who} loses the pot of {pot}."),
        Event::TurnScored { round, worth, before, .. } => {
            format!("Round {round}, {who}: {}.", running_total(before, worth))
        }
        Event::SuddenDeath => "Level after five rounds: Sudden Death!".to_owned(),
        Event::Duelled { face, .. } => format!("Sudden Death: {who} rolls {face}."),
        Event::DuelTied { face } => format!("Both rolled {face}. Again!"),
        Event::GaveUp { .. } => format!("{who} gives up."),
        Event::Won { .. } => format!("{}!", victory(who)),
    };
    let tone = tone(event);
    Sentence { side, tone, text }
}

pub(crate) fn actor(event: Event) -> Option<Side> {
    match event {
        Event::Flipped { side }
        | Event::Rolled { side, .. }
        | Event::Erased { side, .. }
        | Event::Passed { side, .. }
        | Event::Leads { side }
        | Event::Landed { side, .. }
        | Event::Thrown { side, .. }
        | Event::Potted { side, .. }
        | Event::Risked { side, .. }
        | Event::Banked { side, .. }
        | Event::Cracked { side, .. }
        | Event::TurnScored { side, .. }
        | Event::Duelled { side, .. }
        | Event::GaveUp { side }
        | Event::Won { side } => Some(side),
        Event::RoundScored { held, .. } => held.leader(),
        Event::SuddenDeath | Event::DuelTied { .. } => None,
    }
}

fn tone(event: Event) -> Tone {
    match event {
        Event::Rolled { found, .. } if found != Found::Empty => Tone::Quiet,
        Event::Flipped { .. } | Event::Passed { .. } | Event::Landed { .. } => Tone::Quiet,
        Event::RoundScored { .. }
        | Event::TurnScored { .. }
        | Event::SuddenDeath
        | Event::Won { .. } => Tone::Headline,
        _ => Tone::Plain,
    }
}

/// Scripts look for these words.
pub(crate) fn victory(name: &str) -> String {
    format!("{name} wins the game")
}

pub(crate) const fn coin(side: Side) -> &'static str {
    match side {
        Side::First => "Heads",
        Side::Second => "Tails",
    }
}

/// The scoring as far as the dice go, such as "4 + 4 = 8, even +10, double +3".
pub(crate) fn working(throw: Throw) -> String {
    let (first, second, third) = match *throw.dice() {
        [] => return String::new(),
        [first] => return format!("{first} + ?"),
        [first, second, ref third @ ..] => (first, second, third.first()),
    };
    let bonus = if throw.is_even() {
        format!("even +{}", Throw::EVEN_BONUS)
    } else {
        format!("odd -{}", Throw::ODD_PENALTY)
    };
    let double = match third {
        Some(third) => format!(", double +{third}"),
        None if first == second => ", double +?".to_owned(),
        None => String::new(),
    };
    format!("{first} + {second} = {}, {bonus}{double}", throw.sum())
}

/// Such as "20 + 21 = 41", spelling out the floor at 0.
pub(crate) fn running_total(before: u16, worth: i16) -> String {
    let sign = if worth < 0 { '-' } else { '+' };
    let sum = format!("{before} {sign} {}", worth.unsigned_abs());
    match before.checked_add_signed(worth) {
        Some(total) => format!("{sum} = {total}"),
        None => format!("{sum} stops at the floor, 0"),
    }
}

/// What giving up would do, as the end of a sentence.
pub(crate) fn forfeit(setup: &Setup) -> String {
    let opponent = if setup.second.is_some() { "the opponent" } else { COMPUTER };
    match setup.variant.kind {
        GameKind::Race => format!("hands {opponent} {} points and the game", race::FORFEIT),
        GameKind::Diceicles => format!("hands {opponent} the game as it stands"),
    }
}

/// Such as "83 (77+6)" after Sudden Death.
pub(crate) fn score(total: u32, sudden_death: u8) -> String {
    match u32::from(sudden_death) {
        0 => total.to_string(),
        face => format!("{} ({total}+{face})", total + face),
    }
}

/// The word for a choice, and the key that makes it.
pub(crate) const fn choice(choice: Choice) -> (&'static str, char) {
    match choice {
        Choice::Erase => ("erase", 'e'),
        Choice::Pass => ("pass", 'p'),
        Choice::Throw => ("throw again", 't'),
        Choice::Bank => ("bank", 'b'),
    }
}

/// A hint: the chance of winning after each choice, with enough digits to tell them apart.
pub(crate) fn hint(game: &Game, side: Side) -> String {
    let values = odds::choices(game, side);
    let gap = (values[0].1 - values[1].1).abs();
    let digits = if gap < 0.001 && gap > odds::TIE { 3 } else { 1 };
    let [bold, safe] = values.map(|(option, win)| {
        let percent = match odds::certain_winner(&game.after(Input::Choice(option))) {
            Some(winner) if winner == side => "100%".to_owned(),
            Some(_) => "0%".to_owned(),
            None => fine_percent(win, digits),
        };
        format!("{} {percent}", choice(option).0)
    });
    format!("{bold}, {safe}")
}

/// A percentage with decimals that is never rounded to 0 or 100.
fn fine_percent(chance: f64, digits: usize) -> String {
    let least = 0.1_f64.powi(digits as i32);
    match chance * 100.0 {
        percent if percent < least => format!("<{least:.digits$}%"),
        percent if percent > 100.0 - least => format!(">{:.digits$}%", 100.0 - least),
        percent => format!("{percent:.digits$}%"),
    }
}

pub(crate) fn pair<T: Display>(values: BySide<T>) -> String {
    format!("{}-{}", values[Side::First], values[Side::Second])
}

/// "1 spot", "6 spots".
pub(crate) fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// "2, 4 or 6".
pub(crate) fn either(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// An error's text as a sentence.
pub(crate) fn capitalised(message: impl Display) -> String {
    let mut text = message.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if !text.ends_with(['.', '!', '?']) {
        text.push('.');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Rules, diceicles::Diceicles};

    #[test]
    fn a_hint_reads_0_or_100_only_when_the_rules_settle_it() {
        for (totals, text) in [
            ([56, 52], "throw again 50.0%, bank 100%"),
            ([69, 52], "throw again 50.0%, bank 0%"),
            ([200, 52], "throw again 0%, bank 0%"),
            ([120, 52], "throw again 0.049%, bank 0%"),
        ] {
            let last_turn = Game::from(Diceicles::at(Rules::Tactics, 9, BySide(totals)));
            let game = last_turn.after(Input::Die(2)).after(Input::Die(4));
            assert_eq!(hint(&game, Side::Second), text);
        }
    }
}
