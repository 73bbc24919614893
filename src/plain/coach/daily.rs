//! The daily puzzles in plain mode.

use jiff::civil::Date;

use super::{
    ask::{Question, give_verdict},
    solver::solver,
};
use crate::{
    data::Settings,
    plain::{console::Console, failure::Failure},
    play::{
        PlayerName,
        games::chain::daily::{self, PUZZLES},
        narrate,
    },
    service::Service,
};

pub(crate) fn daily(
    console: &mut Console<'_>,
    service: &Service,
    settings: &Settings,
    name: Option<PlayerName>,
    day: Option<Date>,
) -> Result<(), Failure> {
    let Some(proof) = solver(console, service, settings, name)? else { return Ok(()) };
    let player = proof.name().as_str();
    let mut attempt = service.attempt(&proof, day)?;
    let puzzles = daily::puzzles(attempt.day);
    console.say(format_args!(
        "Name Chain daily for {}: find the best spot in the rolled row. The first answer counts.\n",
        attempt.day
    ))?;
    while let Some(puzzle) = puzzles.get(attempt.answers.len()) {
        let number = attempt.answers.len();
        console.say(format_args!("Puzzle {} of {PUZZLES}", number + 1))?;
        let score = &format!("Score: {} right of {number}", attempt.score(&puzzles));
        let question = Question { puzzle, player, score, leaving: "leave keeps it for later" };
        question.read_board(console)?;
        let Some(column) = question.ask(console)? else {
            console.say("Your answers so far are kept.")?;
            return Ok(console.flush()?);
        };
        attempt.answers.push(column);
        match service.answer(&proof, &attempt) {
            Ok(stored) => attempt = stored,
            Err(error) => console.warn(format_args!("that answer is not saved: {error}"))?,
        }
        if let Some(verdict) = attempt.answers.get(number).and_then(|&stored| puzzle.judge(stored))
        {
            give_verdict(console, puzzle, &verdict)?;
        }
    }
    console.say(format_args!(
        "{player} scored {} of {PUZZLES}. Streak: {}.",
        attempt.score(&puzzles),
        narrate::count(attempt.streak, "day")
    ))?;
    console.say(format_args!("To share: {}", attempt.line_to_share(&puzzles, ['+', '-'])))?;
    Ok(console.flush()?)
}
