//! Name Chain's coach in plain mode: the daily puzzles, a run of puzzles and the lessons.

mod ask;
mod daily;
mod lessons;
mod run;
mod solver;

pub(crate) use daily::daily;
pub(crate) use lessons::lessons;
pub(super) use lessons::lessons_from;
pub(crate) use run::puzzles;
pub(super) use run::solve_run;
