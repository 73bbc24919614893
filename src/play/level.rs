//! How well the computer plays.

use super::keywords;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Level {
    Easy,
    #[default]
    Normal,
    Perfect,
}

keywords!(Level { Easy => "easy", Normal => "normal", Perfect => "perfect" });
