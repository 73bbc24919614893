//! The screens that only DICEICLES has.

pub(crate) mod dice_menu;
pub(crate) mod leaderboard;
pub(crate) mod loading;
