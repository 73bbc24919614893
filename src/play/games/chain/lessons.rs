//! The lessons, which are data in `assets/lessons.toml`.

use serde::{Deserialize, Serialize};

use super::puzzle::{Puzzle, Verdict};
use crate::rules::Side;

#[derive(Debug, Deserialize)]
pub(crate) struct Lesson {
    pub(crate) title: String,
    #[serde(rename = "step")]
    pub(crate) steps: Vec<Step>,
}

/// A place in the lessons. Both numbers are counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct LessonStep {
    pub(crate) lesson: usize,
    pub(crate) step: usize,
}

/// One position of a lesson. The learner is always the first side.
#[derive(Debug, Deserialize)]
#[serde(try_from = "WrittenStep")]
pub(crate) struct Step {
    pub(crate) puzzle: Puzzle,
    /// What is taught, and then asked.
    pub(crate) ask: String,
    /// The best spots, counted from 1.
    answers: Vec<u8>,
    /// What is said after a right answer.
    praise: String,
}

#[derive(Deserialize)]
struct WrittenStep {
    board: String,
    row: u8,
    ask: String,
    answers: Vec<u8>,
    praise: String,
}

impl TryFrom<WrittenStep> for Step {
    type Error = &'static str;

    fn try_from(step: WrittenStep) -> Result<Self, Self::Error> {
        let WrittenStep { board, row, ask, answers, praise } = step;
        let puzzle = Puzzle::new(board.parse()?, Side::First, row.wrapping_sub(1));
        Ok(Self { puzzle: puzzle.ok_or("that row offers no choice")?, ask, answers, praise })
    }
}

impl Step {
    /// A right answer gets the lesson's own words, and a wrong one the coach's.
    pub(crate) fn judge(&self, column: u8) -> Option<Verdict> {
        let verdict = self.puzzle.judge(column)?;
        Some(if self.answers.contains(&column) {
            Verdict { headline: "Yes!".to_owned(), why: self.praise.clone(), ..verdict }
        } else {
            let why = verdict.explanation.sentence(self.puzzle.names("you"));
            Verdict { headline: "Not quite.".to_owned(), why, is_right: false, ..verdict }
        })
    }
}

/// Every lesson, in order.
pub(crate) fn all() -> Vec<Lesson> {
    // The file is built in, and a test reads it.
    parse().unwrap_or_default()
}

fn parse() -> Result<Vec<Lesson>, toml_edit::de::Error> {
    #[derive(Deserialize)]
    struct File {
        lesson: Vec<Lesson>,
    }

    let file: File = toml_edit::de::from_str(include_str!("../../../../assets/lessons.toml"))?;
    Ok(file.lesson)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{odds, play::games::chain::coach::Reason, rules::Input};

    #[test]
    fn the_answers_are_the_solvers_best_and_every_other_spot_has_a_reason() {
        let lessons = parse().unwrap();
        assert_eq!(lessons.len(), 6);
        for step in lessons.iter().flat_map(|lesson| &lesson.steps) {
            let choices = odds::choices(&step.puzzle.game(), Side::First);
            let (_, best) = odds::best(&choices).unwrap();
            let mut best_columns = Vec::new();
            for (choice, win) in choices {
                let Input::Column(column) = choice else { panic!() };
                let verdict = step.judge(column).unwrap();
                assert_ne!(verdict.explanation.reason, Reason::Other, "{}", step.ask);
                if win + odds::TIE >= best {
                    best_columns.push(column);
                } else {
                    assert!(best - win >= 0.02 && !verdict.is_right, "{}", step.ask);
                }
            }
            assert_eq!(step.answers, best_columns, "{}", step.ask);
        }
    }
}
