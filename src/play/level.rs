//! How well the computer plays.

use super::keywords;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Level {
    Easy,
    #[default]
    Normal,
    Perfect,
}

impl Level {
    pub(crate) const fn harder(self) -> Option<Self> {
        match self {
            Self::Easy => Some(Self::Normal),
            Self::Normal => Some(Self::Perfect),
            Self::Perfect => None,
        }
    }
}

keywords!(Level { Easy => "easy", Normal => "normal", Perfect => "perfect" });
