//! Classes. Each has players, games and scores of its own.

use std::{fmt, str::FromStr};

use jiff::civil::Date;
use unicode_width::UnicodeWidthStr;

use super::Error;
use crate::play::{PlayerName, narrate};

const MAX_CHARACTERS: usize = 60;

/// What a teacher calls a class. It does not name the folder, so `8/C` and `CON` are as good as any.
/// Names are equal if they differ only in case or in their runs of spaces.
#[derive(Clone, Debug)]
pub(crate) struct ClassName(String);

#[derive(Clone, Debug)]
pub(crate) struct Class {
    pub(crate) name: ClassName,
    /// The name of its folder, which stays the same through a rename.
    pub(crate) folder: String,
}

/// How large a class is, and when it met.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ClassFacts {
    /// The names on its list, without any that the host plays under.
    pub(crate) pupils: usize,
    /// The day of the last lesson that anyone came to.
    pub(crate) last_met: Option<Date>,
    /// Whether that lesson has not ended, so that hosting would go on with it.
    pub(crate) is_in_lesson: bool,
}

impl ClassName {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// What names are sorted by, which puts 9A before 10A.
    pub(crate) fn order(&self) -> impl Ord + use<> {
        let key = PlayerName::fold(&self.0);
        let (words, rest) = key.split_at(key.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        let digits = rest.chars().take_while(char::is_ascii_digit).count();
        let before_number = if digits > 0 { words.to_owned() } else { key.clone() };
        // Of two numbers, the one with fewer digits is the smaller.
        (before_number, digits, key)
    }
}

impl FromStr for ClassName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let is_valid = text.width() > 0
            && text.chars().count() <= MAX_CHARACTERS
            && !text.chars().any(PlayerName::forbids);
        if !is_valid {
            let reason = format!("a class's name has 1 to {MAX_CHARACTERS} printable characters");
            return Err(Error::Refused(reason));
        }
        Ok(Self(text.split_whitespace().collect::<Vec<_>>().join(" ")))
    }
}

impl PartialEq for ClassName {
    fn eq(&self, other: &Self) -> bool {
        PlayerName::fold(&self.0) == PlayerName::fold(&other.0)
    }
}

impl fmt::Display for ClassName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Class {
    /// What is asked before the class is deleted.
    pub(crate) fn removal_question(&self, facts: Option<ClassFacts>) -> String {
        let pupils =
            facts.map_or("pupils".to_owned(), |facts| narrate::count(facts.pupils, "pupil"));
        format!(
            "Delete {} for good, with its {pupils} and their games, scores and workbooks?",
            self.name
        )
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        self.folder == other.folder
    }
}
