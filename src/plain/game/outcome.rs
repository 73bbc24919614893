//! What a table reports to the game loop, wherever the table is.

use crate::{
    data::Standing,
    play::{Reader, skill::Skill},
    rules::BySide,
};

/// What the game needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Next {
    /// A person at this console must roll or decide.
    Prompt,
    /// The next step is up to the dice, the computer or a person at another console.
    Wait,
    /// The game is over.
    Finish,
    /// A watcher has been taken to another game.
    OtherTable,
}

/// What came of an answer, or of a wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// The game may have moved on.
    GoOn,
    /// No step was taken, so the prompt comes again.
    AskAgain,
    /// The person leaves the game unfinished.
    Leave,
}

/// What the report of a finished game needs, besides the game itself.
pub(super) struct Ending {
    /// The seed, if it may be shown.
    pub(super) seed: Option<u64>,
    /// The leaderboard, if the game has one and its result is stored.
    pub(super) standing: Option<Standing>,
    /// Each side's wins in the series, this game included.
    pub(super) series: BySide<u32>,
    /// How well each person chose in their games before this one.
    pub(super) earlier_skill: BySide<Vec<Skill>>,
    pub(super) reader: Reader,
}
