//! The screens that only Name Chain has: its puzzles and its lessons.

pub(crate) mod calendar;
pub(crate) mod daily;
mod daily_score;
pub(crate) mod lessons;
pub(crate) mod puzzle_run;
pub(crate) mod puzzle_sign_in;
mod puzzle_view;
