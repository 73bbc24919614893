//! What comes into `update`, and what goes out of it.

use std::time::Duration;

use ratatui::layout::{Position, Size};

use super::keymap::Key;
use crate::{
    play::{PlayerName, Record, fairness::Counts, statistics::Career},
    rules::{Game, Rules},
    store::{
        Admission, GameId, Password, Player, Ranked, ScoreId, Setting, Slice, Standing, Stored,
        Summary,
    },
};

/// Numbers each screen as it opens, so that a late reply cannot reach a different one.
pub(crate) type Visit = u64;

#[derive(Debug)]
pub(crate) enum Msg {
    Key(Key),
    Paste(String),
    Click(Position),
    Resize(Size),
    /// The time since the last tick. One comes before every batch of other messages.
    Tick(Duration),
    Reply(Visit, Reply),
    /// Something the user should know that no request was waiting for.
    Warning(String),
}

#[derive(Debug)]
pub(crate) enum Effect {
    /// Gets exactly one reply, except that saves in a row may share one.
    Store(Visit, Request),
    /// Solves a game on another thread, and replies with [`Reply::Solved`].
    Solve(Visit, Game),
    Suspend,
    Exit(u8),
}

#[derive(Debug)]
pub(crate) enum Request {
    SaveSetting(Setting),
    /// `id` is that of a resumed game. A new game is known by the visit that saves it.
    Save {
        id: Option<crate::store::Place>,
        record: Box<Record>,
    },
    Load(GameId),
    LatestUnfinished,
    Games {
        offset: usize,
        limit: usize,
    },
    DeleteGame(GameId),
    Players,
    SignIn(PlayerName, Option<Password>),
    AddPlayer(PlayerName),
    RenamePlayer {
        old: PlayerName,
        new: PlayerName,
    },
    RemovePlayer(PlayerName),
    SetPassword(PlayerName, Option<Password>),
    Scores {
        rules: Rules,
        filter: String,
        offset: usize,
        limit: usize,
    },
    DeleteScore(ScoreId),
    ClearBoard(Rules),
    Statistics,
}

#[derive(Debug)]
pub(crate) enum Reply {
    Done,
    /// The user is shown the reason before the screen hears of it.
    Failed(String),
    /// The user closed the password prompt.
    Cancelled,
    Saved(Result<Saved, String>),
    Solved,
    Loaded(Box<Stored>),
    LatestUnfinished(Option<Summary>),
    Games(Slice<Summary>),
    Players(Vec<Player>),
    SignedIn(Admission),
    Scores(Slice<Ranked>),
    Statistics(Vec<Career>, Vec<Counts>),
}

/// How much of a game is safely stored.
#[derive(Debug, Default)]
pub(crate) struct Saved {
    pub(crate) steps: usize,
    pub(crate) hinted: bool,
    /// The leaderboard, once a game of DICEICLES is over.
    pub(crate) standing: Option<Standing>,
}

impl Effect {
    /// Whether keys are held until its reply comes. Play itself never holds them.
    pub(crate) const fn is_awaited(&self) -> bool {
        matches!(self, Self::Store(_, request) if !matches!(request, Request::Save { .. }))
    }
}

impl Reply {
    /// Whether it answers an awaited effect.
    pub(crate) const fn is_awaited(&self) -> bool {
        !matches!(self, Self::Saved(_) | Self::Solved | Self::Cancelled)
    }
}
