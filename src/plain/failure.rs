//! Why a command or a plain game did not finish.

use std::{fmt::Display, io};

use crate::data;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Service(#[from] data::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Ctrl-C or a signal stopped the command, with this exit status. No message is printed.
    #[error("stopped")]
    Stopped(u8),
}

impl Failure {
    pub(crate) fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    pub(crate) fn refused(message: impl Display) -> Self {
        Self::Refused(message.to_string())
    }

    /// Returns the exit status, and the message to print, if any.
    pub(crate) fn ending(self) -> (u8, Option<String>) {
        match self {
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => (0, None),
            Self::Stopped(status) => (status, None),
            Self::Usage(message) => (2, Some(format!("error: {message}"))),
            failure => (1, Some(format!("error: {failure}"))),
        }
    }
}
