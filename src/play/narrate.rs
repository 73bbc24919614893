//! Events in words, the same for both front ends.

use std::fmt::Display;

use super::{GameKind, Names};
use crate::{
    odds,
    rules::{BySide, Choice, Event, Game, Input, Side, chain::Rounds},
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
    /// The player whom the sentence is about.
    pub(crate) side: Option<Side>,
    pub(crate) tone: Tone,
    pub(crate) text: String,
}

impl Tone {
    pub(super) fn about(self, side: impl Into<Option<Side>>, text: String) -> Sentence {
        Sentence { side: side.into(), tone: self, text }
    }
}

/// The sentence for an event that any game can report.
pub(super) fn common(event: Event, names: Names<'_>) -> Sentence {
    match event {
        Event::Flipped { side } => {
            Tone::Quiet.about(side, format!("{}. {} rolls.", coin(side), names[side]))
        }
        Event::GaveUp { side } => Tone::Plain.about(side, format!("{} gives up.", names[side])),
        Event::Won { side } => Tone::Headline.about(side, format!("{}!", victory(names[side]))),
        other => Tone::Quiet.about(None, format!("{other:?}")),
    }
}

/// What a guest is told whose name is new, or is another device's.
pub(crate) const AWAITING_HOST: &str = "Waiting for the host to let this device have that name.";

pub(crate) const PLAYED_OUT: &str = "Time was up, so the server played it out for both.";

/// The announcement of a winner. Scripts look for these exact words.
pub(crate) fn victory(name: &str) -> String {
    format!("{name} wins the game")
}

pub(crate) const fn coin(side: Side) -> &'static str {
    match side {
        Side::First => "Heads",
        Side::Second => "Tails",
    }
}

/// A game's length, as a choice on a form.
pub(crate) const fn length(rounds: Rounds) -> &'static str {
    match rounds {
        Rounds::One => "One round",
        Rounds::Three => "Best of 3",
    }
}

/// A final score, such as "83 (77+6)" after Sudden Death.
pub(crate) fn score(total: u32, sudden_death: u8) -> String {
    match u32::from(sudden_death) {
        0 => total.to_string(),
        face => format!("{} ({total}+{face})", total + face),
    }
}

/// The words for a choice, and the key that makes it.
pub(crate) fn choice(choice: Input) -> (String, char) {
    let (words, key) = match choice {
        Input::Choice(Choice::Erase) => ("erase", 'e'),
        Input::Choice(Choice::Pass) => ("pass", 'p'),
        Input::Choice(Choice::Throw) => ("throw again", 't'),
        Input::Choice(Choice::Bank) => ("bank", 'b'),
        Input::Column(column) => return (format!("spot {column}"), char::from(b'0' + column % 10)),
        Input::Coin(_) | Input::Die(_) | Input::GiveUp(_) => ("", ' '),
    };
    (words.to_owned(), key)
}

/// A number's digit, and then what its key types without Shift on an AZERTY keyboard.
pub(crate) fn ways_to_type(number: u8) -> &'static str {
    const WAYS: [&str; 10] = ["0à", "1&", "2é", "3\"", "4'", "5(", "6-§", "7è", "8_!", "9ç"];
    WAYS.get(usize::from(number)).copied().unwrap_or_default()
}

/// The number that an answer gives, where a spot is asked for.
pub(crate) fn typed_number(answer: &str) -> Option<u8> {
    let typed: char = answer.parse().ok()?;
    (0..=9).find(|&number| ways_to_type(number).contains(typed))
}

/// Each awaited choice with its key, such as "e to erase".
pub(crate) fn keys(game: &Game) -> Vec<String> {
    let with_key = |(words, key)| format!("{key} to {words}");
    game.legal_inputs().into_iter().map(choice).map(with_key).collect()
}

/// A hint: the chance of winning after each choice, with enough digits to tell the best apart.
pub(crate) fn hint(game: &Game, side: Side, values: &[(Input, f64)]) -> String {
    let best = odds::best(values).map_or(0.0, |(_, win)| win);
    let is_close = values.iter().any(|(_, win)| (odds::TIE..0.001).contains(&(best - win)));
    let describe = |&(option, win): &(Input, f64)| {
        format!("{} {}", choice(option).0, chance_after(game, side, (option, win), is_close))
    };
    values.iter().map(describe).collect::<Vec<_>>().join(", ")
}

/// What each spot of a row gives away, for someone who cannot see it on the board.
pub(crate) fn spot_costs(values: &[(Input, f64)]) -> String {
    let describe = |&(spot, _): &(Input, f64)| {
        format!("{} {}", choice(spot).0, cost(odds::cost(values, spot).unwrap_or(0.0)))
    };
    let costs: Vec<String> = values.iter().map(describe).collect();
    format!("The {}, against the best spot: {}.", GameKind::Chain.unit_of_cost(), costs.join(", "))
}

/// What a choice was worth against the best of these.
pub(crate) fn judgement(made: Input, values: &[(Input, f64)], game: GameKind) -> Option<String> {
    let (best, _) = odds::best(values)?;
    let cost = odds::cost(values, made)?;
    if cost > 0.0 {
        let (best_words, _) = choice(best);
        Some(format!("That {}. The best was: {best_words}.", given_away(cost, game)))
    } else {
        Some("That was the best choice.".to_owned())
    }
}

/// What a choice did, such as "lowered the chance of the round by 5.5%".
pub(crate) fn given_away(cost: f64, game: GameKind) -> String {
    format!("lowered the {} by {}", game.unit_of_cost(), fine_percent(cost, 1))
}

/// A chance that has been given away, such as "-5.5%", or "best" if none has.
pub(crate) fn cost(cost: f64) -> String {
    match 100.0 * cost {
        _ if cost <= odds::TIE => "best".to_owned(),
        ..0.05 => "<0.1%".to_owned(),
        percent => format!("-{percent:.1}%"),
    }
}

pub(crate) fn chance_after(
    game: &Game,
    side: Side,
    (option, win): (Input, f64),
    is_close: bool,
) -> String {
    match odds::certain_winner(&game.after(option)) {
        Some(winner) if winner == side => "100%".to_owned(),
        Some(_) => "0%".to_owned(),
        None => fine_percent(win, if is_close { 3 } else { 1 }),
    }
}

/// A percentage with decimals that is never rounded to 0 or 100.
pub(super) fn fine_percent(chance: f64, digits: usize) -> String {
    let least = 0.1_f64.powi(digits as i32);
    let percent = chance * 100.0;
    if percent < least {
        format!("<{least:.digits$}%")
    } else if percent > 100.0 - least {
        format!(">{:.digits$}%", 100.0 - least)
    } else {
        format!("{percent:.digits$}%")
    }
}

/// A board with each empty spot's swing as a percentage, a line for each row.
pub(crate) fn swings(board: crate::rules::hex::Board, swings: &[Option<f64>]) -> String {
    let cell = |spot| match swings[board.index(spot)] {
        Some(swing) => format!("{:6.1}", 100.0 * swing),
        None => {
            let mark = if board.owner(spot) == Some(Side::First) { "x" } else { "o" };
            format!("{mark:>6}")
        }
    };
    let row = |row: u8| "   ".repeat(row.into()) + &board.row(row).map(cell).collect::<String>();
    (0..board.rows()).map(row).collect::<Vec<_>>().join("\n")
}

/// The wins in a run of rematches, or `None` until two games have been won.
pub(crate) fn series(names: Names<'_>, wins: BySide<u32>) -> Option<String> {
    let games: u32 = wins.0.iter().sum();
    (games > 1).then(|| format!("Series: {}", each(names, |side| wins[side])))
}

/// Each name with its value, such as "Ann 5, Bo 0".
pub(crate) fn each<T: Display>(names: Names<'_>, value: impl Fn(Side) -> T) -> String {
    Side::BOTH.map(|side| format!("{} {}", names[side], value(side))).join(", ")
}

pub(crate) fn pair<T: Display>(values: BySide<T>) -> String {
    format!("{}-{}", values[Side::First], values[Side::Second])
}

/// A typed command's first word, and the rest of it.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    match text.split_once(char::is_whitespace) {
        Some((word, rest)) => (word, rest.trim()),
        None => (text, ""),
    }
}

/// A number with its noun, such as "1 spot" or "6 spots".
pub(crate) fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// A number with its thousands marked, such as "1,240".
pub(crate) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A length of time in minutes and seconds, such as "4:05".
pub(crate) fn clock(time: std::time::Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

/// The end of the news of a challenge.
pub(crate) const HOW_TO_ANSWER: &str = "Answer in the lobby, with accept or decline.";

/// What everyone is told while the host has paused them.
pub(crate) const EYES_ON_THE_BOARD: &str = "Eyes on the board";

/// What a guest is told once they have been asked for a new password.
pub(crate) const fn password_change(had_one: bool, has_one: bool) -> &'static str {
    match (had_one, has_one) {
        (_, true) => "Your name has a new password.",
        (true, false) => "Your password is removed. Your name has no password.",
        (false, false) => "Your name has no password.",
    }
}

pub(crate) fn did_you_mean(names: impl IntoIterator<Item = impl Display>) -> String {
    format!("Did you mean {}?", either(names))
}

/// A list of alternatives, such as "2, 4 or 6".
pub(crate) fn either(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Text from outside, such as a file's name, with any character that could control a terminal
/// escaped.
pub(crate) fn printable(text: impl Display) -> String {
    let mut escaped = String::new();
    for c in text.to_string().chars() {
        if super::PlayerName::forbids(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// A phrase as a heading, which has a capital and no full stop.
pub(crate) fn heading(phrase: impl Display) -> String {
    let mut text = printable(phrase);
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// An error's text as a sentence.
pub(crate) fn capitalised(message: impl Display) -> String {
    let mut text = heading(message);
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
            assert_eq!(hint(&game, Side::Second, &odds::choices(&game, Side::Second)), text);
        }
    }
}
