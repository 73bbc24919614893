//! Checks that the fields taken for names, in a file with no header, can really be names.
//!
//! One odd name is somebody's nickname. The same oddity all down the file means that the file was
//! misread, and so does an oddity that no nickname would have.

use super::{columns::Role, headings::words, numbers::is_numeric, report::Refusal};

const LABELS: &[&str] = &["name", "username", "password", "score", "scored", "points"];
const VERBS: &[&str] = &["got", "has", "had", "won", "with", "of", "is", "was", "rolled"];

/// The names in a file, each with its line number. A check returns the line to complain about.
struct Names<'a>(&'a [(usize, &'a str)]);

/// Refuses names that look misread. `other` is the column that goes with the names in this kind of
/// file. The refusal quotes no name, since any name could hold a password.
pub(super) fn check(names: &[(usize, &str)], other: Role) -> Result<(), Refusal> {
    let names = Names(names);
    let is_list = other == Role::Password;
    let as_they_are = if is_list { "name" } else { "name,score" };
    let with_a_word_between = if is_list { "-,name,-,password" } else { "name,-,score" };
    let with_a_word_after =
        if is_list { "name,password or name,-" } else { "name,-,score or name,score,-" };
    let checks = [
        (
            names.syntax(),
            "the names hold what looks like a program's syntax. Save the file as CSV, or as a \
             JSON list of objects"
                .to_owned(),
        ),
        (
            names.trailing_field().or_else(|| names.lone_password().filter(|_| is_list)),
            format!(
                "a name seems to be followed by a password or another field. If so, use \
                 --columns {with_a_word_after}, with its --separator if need be"
            ),
        ),
        (
            names.alternating_passwords().filter(|_| is_list),
            "every second line looks like a password. If so, use --columns name,password,... \
             with the dots"
                .to_owned(),
        ),
        (
            names.run_together().or_else(|| names.any(holds_score).filter(|_| !is_list)),
            "there seems to be more than one record on a line. If so, list a record's words and \
             end with three dots, as in --columns name,-,score,... for Ada - 5 Bo - 4"
                .to_owned(),
        ),
        (
            names.trailing_number(),
            format!(
                "each name is followed by a number. If that is another field, use --columns \
                 {with_a_word_after}"
            ),
        ),
        (
            names.sentence(),
            format!(
                "the names seem to hold the rest of a sentence. Mark each other word with a dash, \
                 as in --columns {with_a_word_between}"
            ),
        ),
    ];
    match checks.into_iter().find_map(|(line, complaint)| Some((line?, complaint))) {
        Some((line, complaint)) => Err(Refusal {
            line,
            reason: format!(
                "{complaint}. If they really are the names, say so with --columns {as_they_are}"
            ),
        }),
        None => Ok(()),
    }
}

impl Names<'_> {
    fn any(&self, test: impl Fn(&str) -> bool) -> Option<usize> {
        self.0.iter().find(|(_, name)| test(name)).map(|&(line, _)| line)
    }

    /// Returns the line of the first name that passes `test`, if at least one name in every `share`
    /// passes. A single name among several is not enough.
    fn share(&self, share: usize, test: impl Fn(&str) -> bool) -> Option<usize> {
        let count = self.0.iter().filter(|(_, name)| test(name)).count();
        let is_common = share * count >= self.0.len() && count >= self.0.len().min(2);
        if is_common { self.any(test) } else { None }
    }

    fn differ(&self, part: fn(&str) -> &str) -> bool {
        self.0.windows(2).any(|pair| part(pair[0].1) != part(pair[1].1))
    }

    fn syntax(&self) -> Option<usize> {
        self.any(is_only_syntax).or_else(|| self.share(2, holds_syntax))
    }

    fn trailing_field(&self) -> Option<usize> {
        let may_be_pairs = self.0.len() > 1 && self.any(has_number_inside).is_none();
        self.share(3, ends_in_password).or_else(|| self.share(1, is_pair).filter(|_| may_be_pairs))
    }

    fn lone_password(&self) -> Option<usize> {
        self.any(if self.0.len() <= 3 { ends_in_password } else { surely_ends_in_password })
    }

    fn run_together(&self) -> Option<usize> {
        let are_people = self.0.len() == 1 || self.differ(first_word);
        self.share(2, has_number_inside).filter(|_| are_people)
    }

    fn trailing_number(&self) -> Option<usize> {
        self.share(1, |name| has_words(name) && is_numeric(last_word(name)))
            .filter(|_| self.differ(first_word))
    }

    fn sentence(&self) -> Option<usize> {
        let shares_last_word = !self.differ(last_word) && self.differ(first_word);
        self.share(2, |name| is_sentence(name, shares_last_word))
            .or_else(|| self.any(|name| has_words(name) && last_word(name) == "scored"))
    }

    fn alternating_passwords(&self) -> Option<usize> {
        let count = |start: usize| {
            self.0
                .iter()
                .skip(start)
                .step_by(2)
                .filter(|(_, name)| !has_words(name) && is_password(name))
                .count()
        };
        let on_odd_lines = count(0);
        let on_even_lines = count(1);
        let is_common = on_even_lines >= 2 && 4 * on_even_lines >= self.0.len();
        let alternates = 3 * on_odd_lines < on_even_lines;
        (is_common && alternates).then(|| self.0[1].0)
    }
}

fn parts(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(|c: char| c.is_whitespace() || "/=:,;|".contains(c)).filter(|word| !word.is_empty())
}

fn has_words(name: &str) -> bool {
    parts(name).nth(1).is_some()
}

fn first_word(name: &str) -> &str {
    parts(name).next().unwrap_or_default()
}

fn last_word(name: &str) -> &str {
    parts(name).next_back().unwrap_or_default()
}

fn is_only_syntax(name: &str) -> bool {
    name.contains(['{', '}', '[', ']'])
        && name.chars().all(|c| c.is_ascii_punctuation() || c == ' ')
}

fn holds_syntax(name: &str) -> bool {
    name.starts_with(['{', '<'])
        || name.ends_with(['}', '>', '='])
        || ["\":", "':", "('", "['", "[\"", "</", "=\""].iter().any(|mark| name.contains(mark))
}

/// Whether a word mixes letters with digits or symbols, and is longer than a class's code or
/// `User3`.
fn is_password(word: &str) -> bool {
    word.len() >= 6
        && word.contains(char::is_alphabetic)
        && word.contains(|c: char| c.is_ascii_digit() || "!#$%&*?@^".contains(c))
}

fn ends_in_password(name: &str) -> bool {
    let word = last_word(name);
    let is_lower_case_with_digits =
        word.starts_with(char::is_lowercase) && word.contains(|c: char| c.is_ascii_digit());
    has_words(name) && (is_password(word) || is_lower_case_with_digits)
}

/// Whether a name is like `ada tulip42`. A nickname's last word would be shorter, or have a
/// capital.
pub(super) fn surely_ends_in_password(name: &str) -> bool {
    let word = last_word(name);
    has_words(name) && is_password(word) && word.starts_with(char::is_lowercase)
}

/// Whether a name is like `Bo 44 Cy`, which is what is left of two records on a line.
fn holds_score(name: &str) -> bool {
    let is_name = |word: &str| word.starts_with(char::is_uppercase);
    match parts(name).filter(|word| *word != "-").collect::<Vec<_>>()[..] {
        [first, .., score, last] => {
            is_name(first) && is_name(last) && score.len() == 2 && is_numeric(score)
        }
        _ => false,
    }
}

/// Whether a name is two things joined by ` - `, `=` or `/`, as the words of a real name never are.
fn is_pair(name: &str) -> bool {
    let joins = |(at, c): (usize, char)| {
        "=/".contains(c) && name[..at].trim_end().ends_with(char::is_alphanumeric)
    };
    has_words(name) && (name.contains(" - ") || name.char_indices().any(joins))
}

fn has_number_inside(name: &str) -> bool {
    let mut words = name.split_whitespace();
    words.next_back();
    words.skip(1).any(is_numeric)
}

/// Whether a name looks like part of a sentence. Such a name holds a label, or ends in a lower-case
/// word that all the names share or that is a linking word after a capitalised name.
fn is_sentence(name: &str, shares_last_word: bool) -> bool {
    let last = last_word(name);
    let is_lower_case = last.chars().all(|c| c.is_ascii_lowercase());
    let ends_in_verb = name.starts_with(char::is_uppercase) && VERBS.contains(&last);
    let trails_off = is_lower_case && (shares_last_word || ends_in_verb);
    let has_label = || words(name).any(|word| LABELS.contains(&word.as_str()));
    has_words(name) && (trails_off || has_label())
}
