//! The lessons in plain mode.

use super::ask::Question;
use crate::{
    data::Settings,
    plain::{console::Console, failure::Failure},
    play::{
        Activity,
        games::chain::lessons::{self, LessonStep, Step},
    },
    service::Service,
};

/// Begins at the first lesson even if that is done, so that the same answers always fit.
pub(crate) fn lessons(
    console: &mut Console<'_>,
    service: &Service,
    settings: &Settings,
) -> Result<(), Failure> {
    lessons_from(console, service, settings, LessonStep::default())
}

/// Teaches the lessons from one step on.
pub(in crate::plain) fn lessons_from(
    console: &mut Console<'_>,
    service: &Service,
    settings: &Settings,
    first: LessonStep,
) -> Result<(), Failure> {
    let lessons = lessons::all();
    console
        .say("Spot 3 of a row touches spots 2 and 4 beside it, spots 3 and 4 of the row above,")?;
    console.say("and spots 2 and 3 of the row below. The other spots touch in the same way.\n")?;
    for (index, lesson) in lessons.iter().enumerate().skip(first.lesson) {
        let heading = format!("Lesson {} of {}: {}", index + 1, lessons.len(), lesson.title);
        console.say(&heading)?;
        let places = (0..).map(|step| LessonStep { lesson: index, step });
        for (place, step) in places.zip(&lesson.steps).filter(|&(place, _)| place >= first) {
            service.bookmark(Activity::Lessons(place));
            if !teach(console, step, &heading)? {
                return Ok(console.flush()?);
            }
        }
        if let Err(error) = service.note_lesson_done(settings.player.as_ref(), index) {
            console.warn(format_args!("that lesson is not saved as done: {error}"))?;
        }
    }
    console.say("Those are all the lessons. Try the puzzles next, or a game.")?;
    Ok(console.flush()?)
}

/// Asks a step's question until it is answered rightly. Returns false if the learner leaves.
fn teach(console: &mut Console<'_>, step: &Step, heading: &str) -> std::io::Result<bool> {
    let puzzle = &step.puzzle;
    let question = Question { puzzle, player: "You", score: heading, leaving: "leave stops" };
    question.read_board(console)?;
    console.say(&step.ask)?;
    while let Some(verdict) = question.ask(console)?.and_then(|column| step.judge(column)) {
        console.say(format_args!("{} {}\n", verdict.headline, verdict.why))?;
        if verdict.is_right {
            return Ok(true);
        }
    }
    Ok(false)
}
