//! People's names.

use std::{collections::HashMap, fmt, str::FromStr};

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::likeness;

pub(crate) const COMPUTER: &str = "Computer";
/// A server shows this and a number in place of a name that its host has removed.
pub(crate) const REMOVED: &str = "Removed";

/// What to call each side.
pub(crate) type Names<'a> = crate::rules::BySide<&'a str>;

const MAX_CHARACTERS: usize = 100;
/// One character can carry any number of accents. A hundred family emoji still fit in this.
const MAX_BYTES: usize = 2600;

/// A person's name as they typed it. Names are equal if they differ only in case or composition.
#[derive(Clone, Debug)]
pub(crate) struct PlayerName {
    text: String,
    key: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NameError {
    #[error("a name needs 1 to 100 characters, and this one is empty")]
    Empty,
    #[error("a name can have 1 to 100 characters, and this one is longer")]
    TooLong,
    #[error("a name cannot hold control or direction-override characters")]
    Control,
    #[error("the name Computer is reserved for the computer")]
    Reserved,
    #[error("names such as Removed 1 are reserved for those whom a host has removed")]
    StandsForRemoved,
}

impl PlayerName {
    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// The form in which names are compared.
    pub(crate) fn key(&self) -> &str {
        &self.key
    }

    /// The form in which names are compared by appearance. `Ann` with a Cyrillic А has the same
    /// form as `Ann`.
    pub(crate) fn look(&self) -> String {
        Self::fold(&likeness::shape(&self.text))
    }

    /// What names are sorted by for a reader, which puts Łukasz among the Ls.
    pub(crate) fn alphabetical(&self) -> (String, String) {
        (deunicode::deunicode(&self.key).to_lowercase(), self.key.clone())
    }

    /// This name tidied and checked for a new player. Parsing alone is more lenient, because names
    /// that are already stored must still load.
    pub(crate) fn tidied(&self) -> Result<Self, NameError> {
        let look = self.look();
        if look.is_empty() {
            return Err(NameError::Empty);
        }
        if look.eq_ignore_ascii_case(COMPUTER) {
            return Err(NameError::Reserved);
        }
        let without_number = look.trim_end_matches(|c: char| c.is_ascii_digit());
        if without_number != look && without_number.trim_end().eq_ignore_ascii_case(REMOVED) {
            return Err(NameError::StandsForRemoved);
        }
        likeness::tidy(&self.text).parse()
    }

    /// The one of `names` that this name is most likely a misspelling of, or the start of.
    pub(crate) fn nearest<'a>(&self, names: impl Iterator<Item = &'a Self>) -> Option<&'a Self> {
        let likeness = |name: &Self| {
            let is_part =
                name.key.starts_with(&self.key) || name.key.split(' ').any(|word| word == self.key);
            let bonus = if is_part { 0.6 } else { 0.0 };
            strsim::normalized_damerau_levenshtein(&self.key, &name.key) + bonus
        };
        let scored =
            names.map(|name| (likeness(name), name)).filter(|(likeness, _)| *likeness >= 0.6);
        // Of equally good names the first wins, whereas `max_by` would pick the last.
        scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name)
    }

    /// Whether someone who typed this name may well be `listed`: they gave only some of its words,
    /// or an initial for one, or other accents, spaces or punctuation. A misspelling does not
    /// count, because in a class Ann and Anna are two people.
    pub(crate) fn could_mean(&self, listed: &Self) -> bool {
        let typed = likeness::loose_words(&self.text);
        let full = likeness::loose_words(&listed.text);
        let Some((first, others)) = typed.split_first() else { return false };
        let is_initial = |word: &str| word.len() == 1 && word.chars().all(char::is_alphabetic);
        let is_in_full = |word: &String| {
            full.contains(word)
                || (is_initial(word) && full.iter().any(|own| own.starts_with(word)))
        };
        let is_part =
            typed.len() <= full.len() && full.contains(first) && others.iter().all(is_in_full);
        is_part || typed.concat() == full.concat()
    }

    /// This name with spaces for its dots and underscores, which is how a shell user avoids quotes.
    pub(crate) fn spaced(&self) -> Option<Self> {
        self.text.replace(['.', '_'], " ").parse().ok()
    }

    /// Any text in the form of [`key`](Self::key): Unicode's canonical caseless form, composed.
    pub(crate) fn fold(text: &str) -> String {
        if text.is_ascii() {
            return text.to_ascii_lowercase();
        }
        text.nfd().default_case_fold().nfc().collect()
    }

    /// Whether a character could move the cursor or reorder the text around it.
    pub(crate) fn forbids(c: char) -> bool {
        c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    }
}

impl FromStr for PlayerName {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let text = text.trim();
        if text.len() > MAX_BYTES || text.graphemes(true).count() > MAX_CHARACTERS {
            return Err(NameError::TooLong);
        }
        if text.chars().any(Self::forbids) {
            return Err(NameError::Control);
        }
        if text.split_whitespace().all(|word| word.width() == 0) {
            return Err(NameError::Empty);
        }
        let key = Self::fold(text);
        if key.eq_ignore_ascii_case(COMPUTER) {
            return Err(NameError::Reserved);
        }
        let text = text.to_owned();
        Ok(Self { text, key })
    }
}

impl PartialEq for PlayerName {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for PlayerName {}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Changes of name that all take effect at once, so that two people can swap.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Renames(HashMap<String, PlayerName>);

impl Renames {
    pub(crate) fn add(&mut self, old: &PlayerName, new: &PlayerName) {
        if old.text != new.text {
            self.0.insert(old.key.clone(), new.clone());
        }
    }

    /// Whether the name with this [key](PlayerName::key) is changed.
    pub(crate) fn changes(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub(crate) fn apply(&self, name: &PlayerName) -> PlayerName {
        self.0.get(&name.key).unwrap_or(name).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<PlayerName, NameError> {
        text.parse()
    }

    #[test]
    fn length_is_counted_as_a_reader_counts_it() {
        for unit in ["a", "李", "e\u{301}", "👨‍👩‍👧‍👦"] {
            assert!(parse(&unit.repeat(100)).is_ok(), "{unit}");
            assert_eq!(parse(&unit.repeat(101)), Err(NameError::TooLong));
        }
    }

    #[test]
    fn case_and_composition_do_not_matter() {
        for (a, b) in [("Zoë", " ZOE\u{308} "), ("Straße", "STRASSE"), ("ΟΔΟΣ", "οδος")] {
            assert_eq!(parse(a).unwrap(), parse(b).unwrap());
        }
        assert_ne!(parse("Zoë").unwrap(), parse("Zoe").unwrap());
    }

    #[test]
    fn names_that_look_alike_are_known_to() {
        let look = |text: &str| parse(text).unwrap().look();
        for twin in [
            "Ann\u{200b} Lim",
            "A\u{2060}nn Lim",
            "An\u{ad}n Lim",
            "Ann\u{a0}Lim",
            "Ann  Lim",
            "\u{410}nn Lim",
            "\u{391}NN L\u{406}\u{41c}",
            "Ann Lim\u{200d}",
            "Ann \u{200c} Lim\u{fe0f}",
            "Ann\u{2800}Lim\u{3164}",
            "Ａnn 𝖫im",
            "Ann Lim\u{e0041}",
            "\u{200e}Ann Lim\u{34f}",
        ] {
            assert_eq!(look(twin), look("Ann Lim"), "{twin:?}");
        }
        for (a, b) in [
            ("Zoë", "Zoe"),
            ("Arnie", "Amie"),
            ("Ian", "Lan"),
            ("Анна", "Anna"),
            ("राम", "रम"),
            ("Bo 1", "Bo l"),
        ] {
            assert_ne!(look(a), look(b));
        }
    }

    #[test]
    fn a_new_name_is_tidied_but_keeps_what_its_script_needs() {
        let tidied = |text: &str| parse(text).unwrap().tidied().map(|name| name.to_string());
        assert_eq!(tidied("Ann\u{200b} \u{a0}Lee").unwrap(), "Ann Lee");
        for real in
            ["علی\u{200c}رضا", "ශ්\u{200d}රී", "👩‍🔬", "❤️", "Nguyễn", "Вера", "李小龍", "김민준"]
        {
            assert_eq!(tidied(real).unwrap(), real);
        }
        assert_eq!(tidied("\u{2800}\u{1d159}"), Err(NameError::Empty));
        assert_eq!(tidied("\u{421}omputer"), Err(NameError::Reserved));
        assert_eq!(tidied("Computer\u{200d}"), Err(NameError::Reserved));
        for mask in ["Removed 1", "removed  12", "R\u{435}moved \u{ff12}", "Removed3"] {
            assert_eq!(tidied(mask), Err(NameError::StandsForRemoved), "{mask}");
        }
    }

    #[test]
    fn a_name_could_mean_a_listed_one_that_it_is_part_of_or_a_plainer_form_of() {
        let could_mean = |typed, listed| parse(typed).unwrap().could_mean(&parse(listed).unwrap());
        for (typed, listed) in [
            ("amara", "Amara Okafor"),
            ("Amara O", "Amara Okafor"),
            ("Okafor, Amara", "Amara Okafor"),
            ("amaraokafor", "Amara Okafor"),
            ("Zoe Muller", "Zoë Müller"),
            ("zoe", "Zoë Müller"),
            ("Lukasz", "Łukasz Wałęsa"),
            ("Ciara O’Neill", "Ciara O'Neill"),
            ("Ciara ONeill", "Ciara O’Neill"),
            ("Mary Jane", "Mary-Jane Watson"),
        ] {
            assert!(could_mean(typed, listed), "{typed}");
        }
        for (typed, listed) in [
            ("Ann", "Anna"),
            ("A", "Amara Okafor"),
            ("Amara Singh", "Amara Okafor"),
            ("Amara A", "Amara"),
            ("Player 1", "Player 10"),
            ("???", "!!!"),
        ] {
            assert!(!could_mean(typed, listed), "{typed}");
        }
    }

    #[test]
    fn punctuation_and_digits_are_kept() {
        assert_eq!(parse(" Lee, \"Jo\" 2 ").unwrap().as_str(), "Lee, \"Jo\" 2");
    }

    #[test]
    fn unusable_names_are_refused() {
        for (text, error) in [
            ("  ", NameError::Empty),
            ("\u{200b} \u{200b}", NameError::Empty),
            ("a\x1b[2J", NameError::Control),
            ("a\tb", NameError::Control),
            ("a\u{202e}b", NameError::Control),
            ("a\u{2067}b", NameError::Control),
            ("cOMPUTER", NameError::Reserved),
        ] {
            assert_eq!(parse(text), Err(error), "{text:?}");
        }
    }
}
