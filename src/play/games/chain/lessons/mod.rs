//! The lessons, which are data in `assets/lessons.toml`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    coach::Route,
    puzzle::{Puzzle, Verdict},
};
use crate::rules::{
    Side,
    hex::{Board, Spot},
};

/// How many lessons there are, for whoever has no need to read them.
pub(crate) const COUNT: usize = 6;

/// The lessons that someone has finished, counted from 0.
pub(crate) type LessonsDone = BTreeSet<usize>;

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
    /// A bridge that the question draws: its two ends, and the spots that would link them.
    pub(crate) bridge: Option<Route>,
}

#[derive(Deserialize)]
struct WrittenStep {
    board: String,
    row: u8,
    bridge: Option<[[u8; 2]; 2]>,
    ask: String,
    answers: Vec<u8>,
    praise: String,
}

impl TryFrom<WrittenStep> for Step {
    type Error = &'static str;

    fn try_from(step: WrittenStep) -> Result<Self, Self::Error> {
        let WrittenStep { board, row, bridge, ask, answers, praise } = step;
        let board = board.parse()?;
        let puzzle = Puzzle::new(board, Side::First, row.wrapping_sub(1));
        let puzzle = puzzle.ok_or("that row offers no choice")?;
        let bridge = bridge.map(|ends| bridge_between(board, ends));
        Ok(Self { puzzle, ask, answers, praise, bridge })
    }
}

/// The bridge between two names, each given as a row and a spot, counted from 1.
fn bridge_between(board: Board, ends: [[u8; 2]; 2]) -> Route {
    let is_end = |spot: &Spot| ends.contains(&[spot.row + 1, spot.column + 1]);
    let spots: Vec<Spot> = board.spots().filter(is_end).collect();
    let is_link = |link: &Spot| spots.iter().all(|end| end.touches(*link));
    Route { side: Side::First, alternatives: board.spots().filter(is_link).collect(), spots }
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

    let file: File = toml_edit::de::from_str(include_str!("../../../../../assets/lessons.toml"))?;
    Ok(file.lesson)
}

#[cfg(test)]
mod tests;
