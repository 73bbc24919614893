//! Works out from a header's words what each column holds.

use super::{columns::Role, rows::Row};

/// The headings of a column of whole names, the likeliest first.
const WHOLE_NAME: &[&str] = &[
    "name",
    "names",
    "player",
    "players",
    "playername",
    "username",
    "user",
    "fullname",
    "student",
    "studentname",
    "pupil",
    "winner",
    "students",
    "pupils",
    "users",
    "usernames",
];
const FORENAME: &[&str] = &["firstname", "forename", "givenname"];
const SURNAME: &[&str] = &["surname", "lastname", "familyname", "secondname"];
const PASSWORD: &[&str] = &["password", "passwords", "pass", "passwd", "pwd", "pw"];
const SCORE: &[&str] =
    &["score", "scores", "finalscore", "highscore", "totalscore", "points", "total"];

/// A heading with one of these words is about someone or something else.
const UNRELATED_WORDS: &[&str] = &[
    "parent", "guardian", "contact", "teacher", "tutor", "school", "class", "group", "course",
    "file", "middle", "birth", "max", "possible", "hash", "hint",
];

/// Each role, with the columns that could have it. A role with several columns is ambiguous.
pub(super) type Candidates = Vec<(Role, Vec<usize>)>;

/// Reduces a heading to its letters and digits in lower case, which is how headings are compared.
pub(super) fn plain(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

/// Finds the columns that could have each `wanted` role. A heading that is exactly a known one is
/// preferred to one that only ends with it, such as `Legal Surname`.
pub(super) fn recognise(row: &Row, wanted: &[Role]) -> Candidates {
    let headings: Vec<String> = row.fields.iter().map(|field| plain(field)).collect();
    let exactly = |known: &[&str]| {
        let columns = |word: &&str| {
            (0..headings.len()).filter(|&column| headings[column] == *word).collect::<Vec<_>>()
        };
        known.iter().map(columns).find(|columns| !columns.is_empty())
    };
    let ending_in = |known: &[&str]| {
        let fits = |&column: &usize| {
            // What follows a bracket is a unit or an aside.
            let heading = row.fields[column].split('(').next().unwrap_or_default();
            let words: Vec<String> = words(&split_camel_case(heading)).collect();
            let ends = |count: usize| {
                words.len() >= count
                    && known.contains(&words[words.len() - count..].concat().as_str())
            };
            (ends(1) || ends(2))
                && words.len() <= 4
                && !words.iter().any(|word| UNRELATED_WORDS.contains(&word.as_str()))
        };
        let columns: Vec<usize> = (0..headings.len()).filter(fits).collect();
        (!columns.is_empty()).then_some(columns)
    };
    let either = |known| exactly(known).or_else(|| ending_in(known));
    // "First" and "Last" count only together, because either alone could head anything.
    let (first, last) = exactly(&["first"]).zip(exactly(&["last"])).unzip();
    let forename = either(FORENAME).or(first);
    let surname = either(SURNAME).or(last);
    let (name, surname) = match (exactly(&["name"]), exactly(WHOLE_NAME), forename) {
        (Some(name), _, None) => (Some(name), surname),
        (_, Some(whole), _) => (Some(whole), None),
        (_, None, Some(forename)) => (Some(forename), surname),
        (_, None, None) if headings.len() == 1 && surname.is_some() => (surname, None),
        (_, None, None) if surname.is_some() => (None, None),
        (_, None, None) => (ending_in(&["name", "names", "username", "nickname"]), None),
    };
    let find = |&role: &Role| {
        let columns = match role {
            Role::Name => name.clone(),
            Role::Surname => surname.clone(),
            Role::Password => {
                exactly(PASSWORD).or_else(|| ending_in(&["password", "passcode", "pin"]))
            }
            Role::Score => exactly(SCORE).or_else(|| ending_in(&["score", "points", "mark"])),
            Role::SuddenDeath => exactly(&["suddendeath"]),
            Role::Rules => exactly(&["rules"]),
            Role::Level => exactly(&["level"]),
            Role::Date => exactly(&["date", "dateplayed", "gamedate", "playedon"]),
        };
        Some((role, columns?))
    };
    wanted.iter().filter_map(find).collect()
}

fn split_camel_case(text: &str) -> String {
    let mut spaced = String::new();
    for c in text.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced
}
