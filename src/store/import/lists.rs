//! What people put round a list that has no header: a title above it, and a rank before each line.

use super::{
    headings::words,
    report::{Remark, quoted},
    source::Source,
};

/// Words that no name has.
const SURELY: &[&str] = &["register", "roster", "scores", "results", "leaderboard"];
/// Words that a nickname could have.
const PERHAPS: &[&str] =
    &["class", "form", "year", "group", "period", "list", "players", "pupils", "students", "names"];

/// How strongly a line says that it is a title: 0 for not at all, 1 for perhaps, and more for surely.
pub(super) fn title_signs(line: &str) -> usize {
    let weight = |word: String| {
        2 * usize::from(SURELY.contains(&word.as_str()))
            + usize::from(PERHAPS.contains(&word.as_str()))
    };
    words(line).map(weight).sum::<usize>()
        + 2 * usize::from(line.trim_end().ends_with(':') || line.starts_with("# "))
}

/// Blanks a title out, and returns the remarks that say so. `is_record` knows a line that could
/// well be one, which is then a title only if it surely says so.
pub(super) fn take_title(source: &mut Source, is_record: impl Fn(&str) -> bool) -> Vec<Remark> {
    let is_blank = |line: &str| line.chars().all(|c| c.is_whitespace() || ",;".contains(c));
    let lines: Vec<(usize, &str)> =
        (1..).zip(source.text.lines()).filter(|(_, line)| !is_blank(line)).take(8).collect();
    let ends_title = |&count: &usize| {
        let (title, rest) = lines.split_at(count);
        let is_set_off = rest[0].0 > title[count - 1].0 + 1
            && rest.get(1).is_none_or(|next| next.0 == rest[0].0 + 1);
        let is_title = |&(_, line): &(usize, &str)| match title_signs(line) {
            0 => {
                !line.contains(char::is_alphanumeric) && count > 1
                    || is_set_off && !is_record(line) && is_record(rest[0].1)
            }
            1 => !is_record(line),
            _ => true,
        };
        title.iter().all(is_title) && title_signs(rest[0].1) == 0
    };
    let Some(count) = (1..lines.len().min(4)).rev().find(ends_title) else { return Vec::new() };
    let remark = |&(line, text): &(usize, &str)| {
        // Any other line could hold a password.
        let it = if title_signs(text) > 0 { quoted(text) } else { "it".to_owned() };
        Remark { line, reason: format!("left out: {it} is a title") }
    };
    let (remarks, last) = (lines[..count].iter().map(remark).collect(), lines[count - 1].0);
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

/// Takes the ranks off, if every line has one and they count up from 1, or are marked and rise. A
/// bare number is a rank only if what follows it `is_record`.
pub(super) fn take_ranks(source: &mut Source, is_record: impl Fn(&str) -> bool) -> bool {
    let (mut last, mut count) = (0_usize, 0);
    let mut unranked = String::new();
    for line in source.text.lines() {
        if !line.trim().is_empty() {
            count += 1;
            // Equal scores share a rank, after which the count goes on from either.
            let follows = |&(rank, is_marked, rest): &(usize, bool, &str)| {
                let is_next = [last.max(1), last.saturating_add(1), count].contains(&rank);
                if is_marked {
                    is_next || count > 1 && rank > last
                } else {
                    is_next && is_record(rest)
                }
            };
            let Some((rank, _, rest)) = rank(line).filter(follows) else { return false };
            unranked += rest;
            last = rank;
        }
        unranked.push('\n');
    }
    let is_ranked = last > 1
        || count == 1 && rank(source.text.trim()).is_some_and(|(_, is_marked, _)| is_marked);
    if is_ranked {
        source.text = unranked;
    }
    is_ranked
}

/// The number at the start of a line, whether it is marked as a rank, and the rest.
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
    let is_parted = rest.len() < unmarked.len()
        || after.starts_with(['.', ')']) && rest.starts_with(char::is_alphabetic);
    (is_parted && !rest.is_empty()).then_some((
        number,
        unmarked.len() < after.len() || digits.len() < line.len(),
        rest,
    ))
}
