//! The daily puzzles in plain mode.

use jiff::civil::Date;

use super::{answers::refuse, commentary::Commentary, console::Console, failure::Failure, sign_in};
use crate::{
    play::{
        PlayerName,
        games::chain::daily::{self, PUZZLES, Puzzle, RIVAL},
        narrate,
    },
    rules::{BySide, Input},
    service::Service,
    store::Settings,
};

pub(crate) fn daily(
    console: &mut Console<'_>,
    service: &Service,
    settings: &Settings,
    name: Option<PlayerName>,
    day: Option<Date>,
) -> Result<(), Failure> {
    let is_given = name.is_some();
    let proofs = sign_in::seat(console, service, settings, Vec::from_iter(name), daily::GAME)?;
    let Some(proof) = proofs.first() else { return Ok(()) };
    // The menu shows the progress of whoever is remembered.
    if is_given && settings.player.is_none() {
        sign_in::remember(console, service, proof)?;
    }
    let mut attempt = service.attempt(proof, day)?;
    let puzzles = daily::puzzles(attempt.day);
    console.say(format_args!(
        "Name Chain daily for {}: find the best spot in the rolled row. The first answer counts.\n",
        attempt.day
    ))?;
    while let Some(puzzle) = puzzles.get(attempt.answers.len()) {
        let number = attempt.answers.len();
        console.say(format_args!("Puzzle {} of {PUZZLES}", number + 1))?;
        let score = format!("Score: {} right of {number}", attempt.score(&puzzles));
        let Some(column) = ask(console, puzzle, proof.name(), &score)? else {
            console.say("Your answers so far are kept.")?;
            return Ok(console.flush()?);
        };
        attempt.answers.push(column);
        match service.answer(proof, &attempt) {
            Ok(stored) => attempt = stored,
            Err(error) => console.warn(format_args!("that answer is not saved: {error}"))?,
        }
        console.say(puzzle.verdict(attempt.answers[number]))?;
        console.say("What each spot adds, in percent:")?;
        console.say(format_args!("{}\n", narrate::swings(puzzle.board, &puzzle.swings)))?;
    }
    console.say(format_args!(
        "{} scored {} of {PUZZLES}. Streak: {}.",
        proof.name(),
        attempt.score(&puzzles),
        narrate::count(attempt.streak, "day")
    ))?;
    console.say(format_args!("To share: {}", attempt.line_to_share(&puzzles)))?;
    Ok(console.flush()?)
}

/// Asks for the column that answers a puzzle. Returns `None` if the player leaves.
fn ask(
    console: &mut Console<'_>,
    puzzle: &Puzzle,
    name: &PlayerName,
    score: &str,
) -> Result<Option<u8>, Failure> {
    let game = &puzzle.game;
    let names = BySide([name.as_str(), RIVAL]);
    let mut commentary = Commentary::new(false);
    commentary.standing(console, game, names)?;
    let prompt = format!("{name}: {}; leave keeps it for later", game.question());
    while let Some(answer) = console.ask_word(&prompt)? {
        if let Ok(column) = answer.parse()
            && game.legal_inputs().contains(&Input::Column(column))
        {
            return Ok(Some(column));
        }
        match answer.as_str() {
            "leave" | "q" | "quit" => break,
            "score" => console.say(score)?,
            word => {
                if !commentary.explain(console, word, game, names, &prompt)? {
                    refuse(console, game, names, word)?;
                }
            }
        }
    }
    Ok(None)
}
