//! What an answer to a turn's prompt means.

use std::io;

use super::{
    commentary::Commentary,
    console::Console,
    terms::{Terms, listed},
};
use crate::{
    play::{Names, Session, narrate},
    rules::{Game, Input, Side},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    PlayOn,
    Choose(Side, Input),
    Hint(Side),
    GiveUp,
    Leave,
}

/// The answers that give a game up whoever's turn it is, as [`word`](super::console::word) has them.
pub(super) const GIVE_UP: [&str; 2] = ["giveup", "resign"];
/// These give up only at a turn's prompt, since a script may have sent them ahead.
pub(super) const NO: [&str; 4] = ["n", "no", "q", "quit"];

/// `None` if the answer has been dealt with here, and the prompt should come again. The end of the
/// input leaves.
pub(super) fn interpret(
    console: &mut Console<'_>,
    session: &Session,
    commentary: &mut Commentary,
    word: Option<&str>,
    terms: Terms,
) -> io::Result<Option<Answer>> {
    let (game, names, word) = (session.game(), session.setup().names(), word.unwrap_or("leave"));
    let means = |&choice: &Input| {
        let (words, key) = narrate::choice(choice);
        [key.to_string(), words.replace(' ', ""), words.replace(" again", "")]
            .contains(&word.to_owned())
    };
    Ok(Some(match (word, session.decider(), game.legal_inputs().into_iter().find(means)) {
        ("leave", ..) => Answer::Leave,
        ("" | "y" | "yes", None, _) => Answer::PlayOn,
        (_, Some(side), Some(choice)) => Answer::Choose(side, choice),
        ("h" | "hint", Some(side), _) => Answer::Hint(side),
        _ if NO.contains(&word) || GIVE_UP.contains(&word) => Answer::GiveUp,
        _ if commentary.explain(console, word, game, names, &listed(session, terms))? => {
            return Ok(None);
        }
        _ => return refuse(console, game, names, word).map(|()| None),
    }))
}

/// Says what is wrong with an answer.
pub(super) fn refuse(
    console: &mut Console<'_>,
    game: &Game,
    names: Names<'_>,
    answer: &str,
) -> io::Result<()> {
    let objection = answer.parse().ok().and_then(|number| game.objection(number, names));
    console.say(objection.as_deref().unwrap_or("That is not one of the answers. help lists them."))
}

/// Whether they still want a hint once they know its price, if it has one.
pub(super) fn wants_hint(
    console: &mut Console<'_>,
    session: &Session,
    commentary: &mut Commentary,
) -> io::Result<bool> {
    let prompt = "A hinted game stays off the leaderboard. Show the hint? y or n";
    while session.hint_has_a_price() {
        let word = console.ask_word(prompt)?.unwrap_or_default();
        if !commentary.explain(
            console,
            &word,
            session.game(),
            session.setup().names(),
            "y shows the hint, and n does not",
        )? {
            return Ok(["y", "yes", "h"].contains(&word.as_str()));
        }
    }
    Ok(true)
}

pub(super) fn hint(console: &mut Console<'_>, game: &Game, side: Side) -> io::Result<()> {
    console.say(format_args!(
        "Your chance of winning: {}.",
        narrate::hint(game, side, &crate::odds::choices(game, side))
    ))
}
