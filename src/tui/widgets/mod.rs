//! The parts that screens are drawn from. None of them holds state between frames.

pub(super) mod ascii;
mod chart;
pub(super) mod chrome;
mod coin;
mod die;
pub(super) mod form;
pub(super) mod letters;
mod log;
mod pixels;
pub(super) mod ranking;
mod score;
mod scorecard;
mod spots;

pub(super) use chart::Chart;
pub(super) use coin::Coin;
pub(super) use die::Die;
pub(super) use log::EventLog;
pub(super) use score::{OddsBar, ScorePanel};
pub(super) use scorecard::ScorecardTable;
pub(super) use spots::{Highlight, SpotsGrid, Stroke};
