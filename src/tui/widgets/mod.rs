//! The parts that screens are drawn from. None of them holds state between frames.

mod accuracy_scale;
pub(crate) mod ascii;
mod blank;
pub(crate) mod chrome;
mod coin;
mod confetti;
pub(crate) mod dialog;
mod die;
mod empty_state;
mod event_log;
pub(crate) mod footer;
pub(crate) mod form;
mod game_chart;
pub(crate) mod letters;
mod odds_bar;
mod odds_chart;
mod pixels;
pub(crate) mod podium;
mod qr;
pub(crate) mod ranking;
mod score_panel;
mod sign;
mod spots_grid;
pub(crate) mod table;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use accuracy_scale::AccuracyScale;
pub(crate) use blank::Blank;
pub(crate) use coin::Coin;
pub(crate) use confetti::Confetti;
pub(crate) use dialog::Dialog;
pub(crate) use die::Die;
pub(crate) use empty_state::EmptyState;
pub(crate) use event_log::{EventLog, LogLines};
pub(crate) use game_chart::GameChart;
pub(crate) use odds_bar::OddsBar;
pub(crate) use odds_chart::OddsChart;
pub(crate) use pixels::Pixels;
pub(crate) use qr::{Qr, QrCode};
pub(crate) use score_panel::ScorePanel;
pub(crate) use sign::Sign;
pub(crate) use spots_grid::{Highlight, SpotsGrid, Stroke};
