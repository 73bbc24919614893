//! A run of puzzles in plain mode.

use super::{
    ask::{Question, give_verdict},
    solver::solver,
};
use crate::{
    data::Settings,
    plain::{console::Console, failure::Failure},
    play::{Activity, PlayerName, games::chain::run::Run},
    service::{Proof, Service},
};

pub(crate) fn puzzles(
    console: &mut Console<'_>,
    service: &Service,
    settings: &Settings,
    name: Option<PlayerName>,
) -> Result<(), Failure> {
    let Some(proof) = solver(console, service, settings, name)? else { return Ok(()) };
    solve_run(console, service, &proof, service.begin_run(&proof)?)
}

/// Goes on with a run until its first miss, or until the player leaves.
pub(in crate::plain) fn solve_run(
    console: &mut Console<'_>,
    service: &Service,
    proof: &Proof,
    mut run: Run,
) -> Result<(), Failure> {
    let player = proof.name().as_str();
    // The full-screen app may have left the run at a puzzle that has been answered.
    run.go_on();
    console.say(
        "Name Chain puzzles: find the best spot in the rolled row, until your first miss.\n",
    )?;
    while !run.is_over() {
        match run.mistake_from() {
            Some(game) => console.say(format_args!(
                "From your game {game}, where there was a better spot. This does not end the run."
            ))?,
            None => console.say(format_args!("Puzzle {}", run.number()))?,
        }
        let score = &format!("Score: {} in a row; your best is {}", run.solved, run.best());
        let question =
            Question { puzzle: run.puzzle(), player, score, leaving: "leave ends the run" };
        question.read_board(console)?;
        let Some(column) = question.ask(console)? else { break };
        if let Some(progress) = run.answer(column)
            && let Err(error) = service.note_progress(proof, progress)
        {
            console.warn(format_args!("that answer is not saved: {error}"))?;
        }
        service.bookmark(Activity::PuzzleRun(run.bookmark()));
        if let Some(verdict) = &run.verdict {
            give_verdict(console, run.puzzle(), verdict)?;
        }
        run.go_on();
    }
    console.say(format_args!("{player} solved {} in a row. {}", run.solved, run.against_best()))?;
    Ok(console.flush()?)
}
