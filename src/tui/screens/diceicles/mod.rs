//! The screens that only DICEICLES has.

mod leaderboard;
mod loading;
mod menu;

pub(super) use leaderboard::Leaderboard;
pub(super) use menu::DiceMenu;
