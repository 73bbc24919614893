//! What an answer to a turn's prompt means.

use std::io;

use super::{commentary::Commentary, console::Console, terms::listed};
use crate::{
    data::TableView,
    odds,
    play::{Names, Session, games::chain::coach, narrate},
    rules::{Game, Input, Side},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    PlayOn,
    Choose(Input),
    Hint(Side),
    GiveUp,
    Leave,
}

/// The answers that give a game up whoever's turn it is, as [`word`](super::console::word) spells
/// them.
pub(super) const GIVE_UP: [&str; 2] = ["giveup", "resign"];
/// The answers that give a game up only at a turn's prompt, since a script may have sent them
/// ahead.
pub(super) const NO: [&str; 4] = ["n", "no", "q", "quit"];

/// Works out what an answer means. Returns `None` if the answer has been dealt with here, and the
/// prompt should come again. The end of the input means leaving.
pub(super) fn interpret(
    console: &mut Console<'_>,
    table: &TableView,
    commentary: &mut Commentary,
    word: Option<&str>,
) -> io::Result<Option<Answer>> {
    let session = &table.session;
    let Some(word) = word else { return Ok(Some(Answer::Leave)) };
    if let Some(answer) = meaning(session, word) {
        return Ok(Some(answer));
    }
    let game = session.game();
    let names = session.setup().names();
    if !commentary.explain(console, word, game, names, &listed(table))? {
        refuse(console, game, names, word)?;
    }
    Ok(None)
}

fn meaning(session: &Session, word: &str) -> Option<Answer> {
    if word == "leave" {
        return Some(Answer::Leave);
    }
    if let Some(side) = session.decider() {
        let choices = session.game().legal_inputs();
        if let Some(choice) = choices.into_iter().find(|&choice| names_choice(word, choice)) {
            return Some(Answer::Choose(choice));
        }
        if matches!(word, "h" | "hint") {
            return Some(Answer::Hint(side));
        }
    } else if matches!(word, "" | "y" | "yes") {
        return Some(Answer::PlayOn);
    }
    let gives_up = NO.contains(&word) || GIVE_UP.contains(&word);
    gives_up.then_some(Answer::GiveUp)
}

/// Whether the word is a choice's key or its name, with or without "again".
fn names_choice(word: &str, choice: Input) -> bool {
    let (name, key) = narrate::choice(choice);
    narrate::typed_number(word).map(Input::Column) == Some(choice)
        || word == key.to_string()
        || word == name.replace(' ', "")
        || word == name.replace(" again", "")
}

/// Says what is wrong with an answer.
pub(super) fn refuse(
    console: &mut Console<'_>,
    game: &Game,
    names: Names<'_>,
    answer: &str,
) -> io::Result<()> {
    let number = narrate::typed_number(answer).map(u32::from).or(answer.parse().ok());
    let objection = number.and_then(|number| game.objection(number, names));
    console.say(objection.as_deref().unwrap_or("That is not one of the answers. help lists them."))
}

/// Asks whether the player still wants a hint that would keep the game off the leaderboard. Any other
/// hint is shown at once, since the list of answers has given its price.
pub(super) fn wants_hint(
    console: &mut Console<'_>,
    session: &Session,
    commentary: &mut Commentary,
) -> io::Result<bool> {
    while session.hint_costs_a_rank() {
        let prompt = format!("{} Show the hint? y or n", session.hint_price().unwrap_or_default());
        let word = console.ask_word(&prompt)?.unwrap_or_default();
        let help = "y shows the hint, and n does not";
        if !commentary.explain(console, &word, session.game(), session.setup().names(), help)? {
            return Ok(["y", "yes", "h"].contains(&word.as_str()));
        }
    }
    Ok(true)
}

pub(super) fn hint(console: &mut Console<'_>, session: &Session, side: Side) -> io::Result<()> {
    let game = session.game();
    let values = odds::shown_choices(game, side);
    let Some(explanation) = game.explain(None) else {
        let chances = narrate::hint(game, side, &values);
        return console.say(format_args!("Your chance of winning: {chances}."));
    };
    console.say(narrate::spot_costs(&values))?;
    let names = coach::to_mover(session.setup().names(), side);
    console.say(explanation.advice(names))?;
    if let Some(route) = explanation.route_in_words(names) {
        console.say(route)?;
    }
    Ok(())
}
