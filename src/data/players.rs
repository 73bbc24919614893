//! The people on the list of players, and their passwords.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::play::PlayerName;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Player {
    pub(crate) name: PlayerName,
    pub(crate) has_password: bool,
}

/// Someone to put on the list of players.
pub(crate) type Newcomer = (PlayerName, Option<Password>);

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Password(String);

impl Password {
    /// Returns `None` for empty text. Accents are composed, so any keyboard gives the same
    /// password.
    pub(crate) fn new(text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| Self(text.nfc().collect()))
    }

    /// Whether text is the row of stars that some school systems export in place of a password.
    pub(crate) fn is_mask(text: &str) -> bool {
        !text.is_empty() && text.chars().all(|c| "*•●".contains(c))
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}
