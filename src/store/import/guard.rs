//! Refuses a list whose names, with no headings to vouch for them, seem to hold something else.
//!
//! Everyone can see a name, so it must never hold a password. For the same reason, no refusal here
//! quotes one.

use super::{numbers::is_numeric, report::Refusal, vocabulary};

/// A name as it was read, with its line.
pub(super) type Name = (usize, String);

/// Refuses a name that ends in what is surely a password, or a list in which passwords seem common.
pub(super) fn check_for_passwords(names: &[Name]) -> Result<(), Refusal> {
    let mut likely = names.iter().filter(|(_, name)| may_end_in_password(name));
    let is_common = 3 * likely.clone().count() >= names.len();
    if let Some((line, _)) = likely.find(|(_, name)| is_common || ends_in_password(name)) {
        let refusal = Refusal::new(*line, "a name seems to be followed by a password");
        return Err(refusal.advise("If every line has one, use --columns name,password"));
    }

    let passwords_from =
        |start| names.iter().skip(start).step_by(2).filter(|(_, name)| is_password(name)).count();
    let on_even_lines = passwords_from(1);
    if on_even_lines >= names.len().div_ceil(4).max(2) && on_even_lines > 3 * passwords_from(0) {
        let refusal = Refusal::new(names[1].0, "every second line looks like a password");
        return Err(refusal.advise("If so, use --columns name,password,... with the dots"));
    }

    let label = names.iter().take(2).find(|(_, name)| name.to_lowercase().starts_with("password"));
    label.map_or(Ok(()), |(line, _)| Err(Refusal::new(*line, "this line labels a password")))
}

/// Refuses a list in which most names have more to them than a name has. One odd name is somebody's
/// nickname, but the same oddity all down a file means that it was misread.
pub(super) fn check_for_extra_words(names: &[Name]) -> Result<(), Refusal> {
    let Some((first_line, first)) = names.first() else { return Ok(()) };
    let first = words(first);
    let all = |test: &dyn Fn(&[&str]) -> bool| names.iter().all(|(_, name)| test(&words(name)));
    // `Player 1` and `Player 2` are names, but `Ada 1` and `Ada scored` go with `Bo 2` and `Bo scored`.
    let is_series = names.len() > 1 && all(&|words| words.first() == first.first());
    let are_numbered =
        names.len() > 1 && all(&|words| matches!(words, [_, .., last] if is_numeric(last)));
    let is_lower_case =
        first.len() > 1 && first[first.len() - 1].chars().all(|c| c.is_ascii_lowercase());
    let may_be_sentence = names.len() > 1 || names[0].1.starts_with(char::is_uppercase);
    let trail_off = is_lower_case && may_be_sentence && all(&|words| words.last() == first.last());
    let marked = names.iter().filter(|(_, name)| has_marks(name)).count();
    if ((are_numbered || trail_off) && !is_series) || 2 * marked > names.len() {
        let reason = "the names seem to hold other words, numbers or marks";
        return Err(Refusal::new(*first_line, reason));
    }
    Ok(())
}

/// Whether a name has a program's brackets, a mark that joins two fields, or a field inside it.
fn has_marks(name: &str) -> bool {
    let has_joiner = name.chars().skip(1).any(|c| "=/:|".contains(c)) || name.contains(" - ");
    let is_field = |word: &&str| is_numeric(word) || vocabulary::is_password(word);
    let has_field = matches!(&words(name)[..], [_, inside @ .., _] if inside.iter().any(is_field));
    has_joiner || has_field || name.contains(['{', '}', '[', ']', '<', '>'])
}

fn words(name: &str) -> Vec<&str> {
    name.split(|c: char| c.is_whitespace() || "/=:,;|".contains(c))
        .filter(|word| !word.is_empty())
        .collect()
}

/// Whether a word mixes letters with digits or symbols, and is longer than `7B` or `User3`.
fn is_password(word: &str) -> bool {
    let has_symbol = word.contains(|c: char| c.is_ascii_digit() || "!#$%&*?@^".contains(c));
    word.len() >= 6 && !word.contains(' ') && word.contains(char::is_alphabetic) && has_symbol
}

fn may_end_in_password(name: &str) -> bool {
    let [_, .., last] = words(name)[..] else { return false };
    is_password(last)
        || (last.starts_with(char::is_lowercase) && last.contains(|c: char| c.is_ascii_digit()))
}

/// Whether a name is like `ada tulip42`. A nickname's last word would be shorter, or have a capital.
pub(super) fn ends_in_password(name: &str) -> bool {
    let [_, .., last] = words(name)[..] else { return false };
    is_password(last) && last.starts_with(char::is_lowercase)
}
