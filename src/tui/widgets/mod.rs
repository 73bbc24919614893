//! The parts that screens are drawn from. None of them holds state between frames.

pub(crate) mod ascii;
mod chart;
pub(crate) mod chrome;
mod coin;
mod die;
pub(crate) mod form;
pub(crate) mod letters;
mod log;
mod odds_bar;
mod pixels;
pub(crate) mod podium;
pub(crate) mod ranking;
pub(crate) mod table;

pub(crate) use chart::Chart;
pub(crate) use coin::Coin;
pub(crate) use die::Die;
pub(crate) use log::EventLog;
pub(crate) use odds_bar::OddsBar;
pub(crate) use pixels::Pixels;
