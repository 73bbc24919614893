//! The screens that only DICEICLES has.

mod leaderboard;
mod loading;
mod menu;

pub(super) use menu::DiceMenu;
