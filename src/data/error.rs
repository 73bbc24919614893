//! Why something was refused or has failed, in words for the user.

use std::path::PathBuf;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("there is no home folder to keep files in: set NAMERACE_HOME")]
    NoHome,
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("{}, line {line}: {reason}", path.display())]
    Line { path: PathBuf, line: usize, reason: String },
    #[error(
        "{} is damaged and is left untouched; restore a backup, or move it away to start afresh",
        .0.display()
    )]
    Damaged(PathBuf),
    #[error("{} is from a newer version of namerace and is left untouched", .0.display())]
    Newer(PathBuf),
    #[error(
        "{} has been deleted or replaced, so nobody can move. Put it back, or restart the server",
        .0.display()
    )]
    Replaced(PathBuf),
    #[error("the class {0} has been removed")]
    ClassRemoved(String),
    #[error("{} is locked by another program", .0.display())]
    Locked(PathBuf),
    #[error("the disk is full, so {} cannot be written", .0.display())]
    Full(PathBuf),
    #[error("{}: {cause}", path.display())]
    Database { path: PathBuf, cause: String },
    /// A database error, before the store has added which file it is about.
    #[error("{cause}")]
    Sql { fault: Fault, cause: String },
    #[error("there is no game {0}; `namerace games` lists them")]
    NoSuchGame(i64),
    #[error("game {0} is stored with values that no game could have left")]
    BadGame(i64),
    #[error("another copy of namerace has played this game on differently, or deleted it")]
    Superseded,
    #[error("the disk is not answering")]
    NotAnswering,
    /// A local game has had to stop, for this reason.
    #[error("this game cannot go on here: {0}")]
    CannotGoOn(String),
    #[error("{0} is not on the list of players")]
    Unlisted(String),
    #[error("{0} is already on the list of players")]
    AlreadyListed(String),
    #[error("{0} looks too much like {1}, who is on the list of players")]
    LooksLike(String, String),
    /// What a server's guest is told in place of an error about the host's files.
    #[error(
        "the server cannot use its files just now, so nothing was changed. Try again, or tell the host"
    )]
    Unavailable,
    #[error("the host has to let this device have that name")]
    AwaitingApproval,
    #[error("only the host can do that")]
    Forbidden,
    /// A refusal by a server, in its own words.
    #[error("{0}")]
    Refused(String),
    #[error("{0} cannot take both seats")]
    BothSeats(String),
    #[error("{0} has to sign in again: the password has changed meanwhile")]
    Lapsed(String),
    #[error("nobody could be signed in when this game began: {0}")]
    Unchecked(String),
    #[error("game {0} is finished, and is in the history")]
    Finished(i64),
    #[error(transparent)]
    Name(#[from] crate::play::NameError),
    #[error(transparent)]
    Rules(#[from] crate::rules::Error),
    #[error("{0} has a game against someone called {1}, and cannot take both seats in it")]
    OwnOpponent(String, String),
    #[error("the password could not be hashed: {0}")]
    Hash(String),
}

/// What kind of trouble a database has reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Damaged,
    Locked,
    Full,
    /// The database works, but a row holds something that cannot be used.
    BadValue,
    Other,
}

impl Error {
    /// Whether trying again soon may work. A locked database is no reason to skip a password check.
    pub(crate) const fn is_locked(&self) -> bool {
        matches!(self, Self::Locked(_))
    }

    /// Whether the files cannot be used, for a reason other than a lock.
    pub(crate) const fn is_unusable(&self) -> bool {
        matches!(
            self,
            Self::NoHome
                | Self::File { .. }
                | Self::Damaged(_)
                | Self::Newer(_)
                | Self::Replaced(_)
                | Self::ClassRemoved(_)
                | Self::Full(_)
                | Self::Database { .. }
        )
    }

    /// Whether the fault is with the files, and not with what was asked of them.
    pub(crate) const fn is_about_files(&self) -> bool {
        self.is_unusable() || self.is_locked()
    }
}
