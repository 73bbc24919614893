//! Looks words up in `assets/headings.toml`, which says what each of its lists is for.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::LazyLock,
};

use serde::Deserialize;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::roles::Role;

/// The most words in a heading that only ends in a known one. More make it a sentence.
const MAX_WORDS: usize = 4;

/// One of the table's lists.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub(super) enum Term {
    Forename,
    First,
    Last,
    Whole,
    Login,
    Address,
    Other,
    Title,
    Summary,
    #[serde(untagged)]
    Is(Role),
}

/// What a heading means. Of two columns with the same term, the lesser meaning is preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Meaning {
    pub(super) term: Term,
    has_more_words: bool,
    place_in_list: usize,
    has_note: bool,
}

impl Meaning {
    /// Whether a column with this heading could give a name, or part of one.
    pub(super) const fn is_of_names(self) -> bool {
        use Term::{First, Forename, Is, Last, Login, Whole};
        matches!(
            self.term,
            Forename | First | Last | Whole | Login | Is(Role::Name | Role::Surname)
        )
    }
}

#[derive(Default)]
struct Table {
    headings: HashMap<String, Meaning>,
    /// The headings that may follow other words.
    endings: HashMap<String, Meaning>,
    words: HashSet<(Term, String)>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    // A test checks that the file parses.
    let languages: BTreeMap<String, BTreeMap<Term, Vec<String>>> =
        toml_edit::de::from_str(include_str!("../../../assets/headings.toml")).unwrap_or_default();
    let mut table = Table::default();
    for (term, list) in languages.into_values().flatten() {
        for (place_in_list, entry) in list.iter().enumerate() {
            let meaning = Meaning { term, has_more_words: false, place_in_list, has_note: false };
            if matches!(term, Term::Other | Term::Title | Term::Summary) {
                table.words.insert((term, plain(entry)));
            } else if entry.starts_with('*') {
                table.endings.insert(plain(entry), meaning);
            } else {
                table.headings.insert(plain(entry), meaning);
            }
        }
    }
    table
});

/// The form in which headings are compared.
pub(super) fn plain(text: &str) -> String {
    words(text).concat()
}

/// The words of a text, in lower case and without accents. `givenName` is two words.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in text.nfd().filter(|&c| !is_combining_mark(c)) {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// How many of a text's words are in one of the lists of single words.
pub(super) fn count(text: &str, term: Term) -> usize {
    words(text).into_iter().filter(|word| TABLE.words.contains(&(term, word.clone()))).count()
}

/// Looks a heading up. What follows a bracket is a note, such as `[Required]` or a unit.
pub(super) fn meaning(heading: &str) -> Option<Meaning> {
    let main = heading.split(['(', '[']).find(|part| !part.is_empty())?;
    let words = words(main);
    let may_end = words.len() <= MAX_WORDS && count(main, Term::Other) == 0;
    let has_note = main.len() < heading.len();
    let ending_from = |start: usize| {
        let known =
            TABLE.endings.get(&words[start..].concat()).filter(|_| start == 0 || may_end)?;
        Some(Meaning { has_more_words: start > 0, ..*known })
    };
    let exact = TABLE.headings.get(&words.concat()).copied();
    Some(Meaning { has_note, ..exact.or_else(|| (0..words.len()).find_map(ending_from))? })
}

/// Whether a field is a heading of names, word for word. `Big Name` only ends in one, and `Adi`
/// is one only beside a surname.
pub(super) fn is_name_heading(field: &str) -> bool {
    meaning(field).is_some_and(|meaning| {
        let needs_other_half = matches!(meaning.term, Term::First | Term::Last);
        meaning.is_of_names() && !meaning.has_more_words && !needs_other_half
    })
}

pub(super) fn is_password(heading: &str) -> bool {
    meaning(heading).is_some_and(|meaning| meaning.term == Term::Is(Role::Password))
}

/// Whether a field is a heading that the table knows, even if its column is of no use.
pub(super) fn is_known(heading: &str) -> bool {
    meaning(heading).is_some() || TABLE.words.contains(&(Term::Other, plain(heading)))
}
