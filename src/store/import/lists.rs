//! Removes what people add to a list that has no header: a title above it, and a bullet or a rank
//! before each line.

use super::{
    headings::words,
    report::{Remark, quoted},
    source::Source,
};

/// Words that mark a title, and that no name has.
const SURE_TITLE_WORDS: &[&str] = &["register", "roster", "scores", "results", "leaderboard"];
/// Words that suggest a title, but that a nickname could have.
const POSSIBLE_TITLE_WORDS: &[&str] =
    &["class", "form", "year", "group", "period", "list", "players", "pupils", "students", "names"];

/// How strongly a line says that it is a title: 0 for not at all, 1 for perhaps, and more for surely.
pub(super) fn title_signs(line: &str) -> usize {
    let weight = |word: String| {
        if SURE_TITLE_WORDS.contains(&word.as_str()) {
            2
        } else if POSSIBLE_TITLE_WORDS.contains(&word.as_str()) {
            1
        } else {
            0
        }
    };
    let from_words: usize = words(line).map(weight).sum();
    let is_marked = line.trim_end().ends_with(':') || line.starts_with("# ");
    if is_marked { from_words + 2 } else { from_words }
}

/// Blanks a title out, and returns the remarks that say so. `is_record` tells whether a line could
/// well be a record. Such a line is taken for a title only if it has sure signs of one.
pub(super) fn take_title(source: &mut Source, is_record: impl Fn(&str) -> bool) -> Vec<Remark> {
    let is_blank = |line: &str| line.chars().all(|c| c.is_whitespace() || ",;".contains(c));
    let lines: Vec<(usize, &str)> =
        (1..).zip(source.text.lines()).filter(|(_, line)| !is_blank(line)).take(8).collect();
    let ends_title = |&count: &usize| {
        let (title, rest) = lines.split_at(count);
        let (title_end, _) = title[count - 1];
        let (list_start, first_item) = rest[0];
        let has_gap_above = list_start > title_end + 1;
        let has_no_gap_below = rest.get(1).is_none_or(|&(next, _)| next == list_start + 1);
        let is_set_off = has_gap_above && has_no_gap_below;
        let is_title = |&(_, line): &(usize, &str)| match title_signs(line) {
            0 => {
                let is_decoration = !line.contains(char::is_alphanumeric) && count > 1;
                is_decoration || (is_set_off && !is_record(line) && is_record(first_item))
            }
            1 => !is_record(line),
            _ => true,
        };
        title.iter().all(is_title) && title_signs(first_item) == 0
    };
    let Some(count) = (1..lines.len().min(4)).rev().find(ends_title) else { return Vec::new() };
    let remark = |&(line, text): &(usize, &str)| {
        // Only a line with signs of a title is quoted, because any other could hold a password.
        let it = if title_signs(text) > 0 { quoted(text) } else { "it".to_owned() };
        Remark { line, reason: format!("left out: {it} is a title") }
    };
    let remarks = lines[..count].iter().map(remark).collect();
    let (last, _) = lines[count - 1];
    let end: usize = source.text.split_inclusive('\n').take(last).map(str::len).sum();
    source.text.replace_range(..end, &"\n".repeat(last));
    remarks
}

/// Takes the bullets off, if every line has one.
pub(super) fn take_bullets(source: &mut Source) {
    fn item(line: &str) -> Option<&str> {
        let line = line.trim_start();
        if line.is_empty() {
            Some(line)
        } else {
            line.strip_prefix(['-', '*', '•', '–'])?.strip_prefix([' ', '\t'])
        }
    }
    if source.text.lines().all(|line| item(line).is_some()) {
        source.text = source.text.lines().filter_map(item).flat_map(|line| [line, "\n"]).collect();
    }
}

/// Takes the ranks off, and returns whether it did. Every line must have a rank, and the ranks must
/// count up from 1, or be marked as ranks and rise. A bare number is a rank only if the rest of its
/// line passes `is_record`.
pub(super) fn take_ranks(source: &mut Source, is_record: impl Fn(&str) -> bool) -> bool {
    let mut last = 0_usize;
    let mut count = 0;
    let mut unranked = String::new();
    for line in source.text.lines() {
        if !line.trim().is_empty() {
            count += 1;
            let Some((rank, is_marked, rest)) = rank(line) else { return false };
            // Equal scores share a rank. The next rank is then one more, or the line's own place.
            let is_next = [last.max(1), last.saturating_add(1), count].contains(&rank);
            let follows = if is_marked {
                is_next || (count > 1 && rank > last)
            } else {
                is_next && is_record(rest)
            };
            if !follows {
                return false;
            }
            unranked += rest;
            last = rank;
        }
        unranked.push('\n');
    }
    let is_one_marked_line =
        count == 1 && rank(source.text.trim()).is_some_and(|(_, is_marked, _)| is_marked);
    let is_ranked = last > 1 || is_one_marked_line;
    if is_ranked {
        source.text = unranked;
    }
    is_ranked
}

/// Returns the number at the start of a line, whether it is marked as a rank, and the rest.
fn rank(line: &str) -> Option<(usize, bool, &str)> {
    let line = line.trim_start();
    let digits = line.trim_start_matches('#');
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = digits[..digits.len() - after.len()].parse().ok()?;
    let unmarked = [".", ")", "st", "nd", "rd", "th"]
        .iter()
        .find_map(|mark| after.strip_prefix(mark))
        .unwrap_or(after);
    let rest = unmarked.trim_start_matches([' ', '\t', ',', ';', ':', '|']);
    let is_separated = rest.len() < unmarked.len()
        || (after.starts_with(['.', ')']) && rest.starts_with(char::is_alphabetic));
    if !is_separated || rest.is_empty() {
        return None;
    }
    let is_marked = unmarked.len() < after.len() || digits.len() < line.len();
    Some((number, is_marked, rest))
}
