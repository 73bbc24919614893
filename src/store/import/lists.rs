//! Removes what people add to a list that has no header: a title, headings within it, and a bullet
//! or a rank before each line. Lines are blanked and not removed, so the others keep their numbers.

use super::{
    numbers::{is_numeric, number},
    report::Remark,
    roles::{Kind, Role},
    source::{Options, Source},
    vocabulary::{self, Term},
};

/// The most lines of title above a list, or above a table's header.
pub(super) const MAX_TITLE_LINES: usize = 3;
const TAKEN_AS_PERSON: &str = "was taken as a person. If it is a heading, use --header";

/// Returns what became of those lines. It quotes none, since a line could hold a password.
pub(super) fn tidy(source: &mut Source, options: &Options, kind: Kind) -> Vec<Remark> {
    let is_blank = |line: &str| line.chars().all(|c| c.is_whitespace() || ",;".contains(c));
    let lines = (1..).zip(source.text.lines()).filter(|(_, line)| !is_blank(line));
    let top: Vec<(usize, &str)> = lines.take(MAX_TITLE_LINES + 2).collect();
    let (count, reason) = match options.has_header {
        Some(has_header) => (usize::from(has_header), "left out: it is the header"),
        None => (title_length(&top, kind), "left out: it is a title"),
    };
    let mut remarks: Vec<Remark> =
        top.iter().take(count).map(|top| Remark::new(top.0, reason)).collect();
    let last = remarks.last().map_or(0, |remark| remark.line);
    if count == 0 && options.has_header.is_none() {
        remarks.extend(top.first().map(|first| Remark::new(first.0, TAKEN_AS_PERSON)));
    }

    // A colon can also end a password, or stand before an empty field.
    let columns = options.columns.as_ref();
    let colon_ends_heading = columns.is_none() && source.separator() != b':';
    let first = top.first().map_or(0, |first| first.0);
    let mut kept = "\n".repeat(last);
    for (number, line) in (1..).zip(source.text.lines()).skip(last) {
        if colon_ends_heading && number > first && line.trim_end().ends_with(':') {
            remarks.push(Remark::new(number, "left out: it ends in a colon, as a heading does"));
        } else {
            kept += line;
        }
        kept.push('\n');
    }
    source.text = kept;

    // A bare number is a rank only if a whole record follows it, and the user has given no columns.
    let follows_bare_rank = |rest: &str| {
        let is_record = kind == Kind::Players || has_score(rest);
        columns.is_none() && is_record && rest.contains(char::is_alphabetic)
    };
    let keeps_ranks = columns.is_some_and(|columns| !columns.puts(Role::Name, 0));
    if let Some(text) = without_markers(&source.text, keeps_ranks, follows_bare_rank) {
        source.text = text;
    }
    remarks
}

/// A title is marked as one, or has two signs of one. The signs are being unlike a record, being
/// set off by an empty line, and each word that titles have.
fn title_length(top: &[(usize, &str)], kind: Kind) -> usize {
    let has_gap_above =
        |place: usize| top.get(place).is_some_and(|line| line.0 > top[place - 1].0 + 1);
    let is_item = |line: &str| marker(line).is_some_and(|marker| !marker.is_bare);
    let ends_title = |&count: &usize| {
        let is_set_off = has_gap_above(count) && !has_gap_above(count + 1);
        let are_items = top.len() > count + 1 && top[count..].iter().all(|(_, line)| is_item(line));
        top[..count].iter().all(|&(_, line)| {
            let is_decoration = count > 1 && !line.contains(char::is_alphanumeric);
            let is_marked = line.trim_end().ends_with(':')
                || line.starts_with("# ")
                || is_decoration
                || (are_items && !is_item(line));
            let is_unlike = kind == Kind::Scores || is_unlike_a_name(line);
            let signs = usize::from(is_unlike)
                + usize::from(is_set_off)
                + vocabulary::count(line, Term::Title);
            is_marked || (signs >= 2 && !(kind == Kind::Scores && has_score(line)))
        })
    };
    (1..top.len().min(MAX_TITLE_LINES + 1)).rev().find(ends_title).unwrap_or(0)
}

/// Whether a line has several words and a digit, or trails off into lower case.
fn is_unlike_a_name(line: &str) -> bool {
    let Some((_, last)) = line.trim().rsplit_once(' ') else { return false };
    let trails_off = line.starts_with(char::is_uppercase) && last.starts_with(char::is_lowercase);
    trails_off || line.contains(|c: char| c.is_ascii_digit() || c == ':')
}

/// Whether a line begins or ends with a number that is not a year.
fn has_score(line: &str) -> bool {
    let mut words = line
        .split(|c: char| c.is_whitespace() || ",;:|=\"".contains(c))
        .filter(|word| !word.is_empty());
    let is_year = |word: &str| number(word).is_some_and(|year| (1990..2100).contains(&year));
    [words.next(), words.next_back()]
        .into_iter()
        .flatten()
        .any(|word| is_numeric(word) && !is_year(word))
}

/// Takes the bullets or ranks off, if every line has one and each run of ranks rises from 1.
fn without_markers(
    text: &str,
    keeps_ranks: bool,
    follows_bare_rank: impl Fn(&str) -> bool,
) -> Option<String> {
    let mut last = 0;
    let mut is_sure = false;
    let mut items = String::new();
    for line in text.lines() {
        if !line.trim().is_empty() {
            let Marker { rank, is_bare, rest } = marker(line)?;
            let rises =
                rank.is_none_or(|rank| !keeps_ranks && (rank == 1 || (last > 0 && rank >= last)));
            if !rises || (is_bare && !follows_bare_rank(rest)) {
                return None;
            }
            last = rank.unwrap_or(last);
            is_sure |= !is_bare || last > 1;
            items += rest;
        }
        items.push('\n');
    }
    is_sure.then_some(items)
}

/// A bullet or a rank at the start of a line.
struct Marker<'a> {
    rank: Option<usize>,
    /// Whether it is only a number, unlike `1.`, `#1` or `1st`.
    is_bare: bool,
    rest: &'a str,
}

fn marker(line: &str) -> Option<Marker<'_>> {
    let line = line.trim_start();
    if let Some(rest) = line.strip_prefix(['-', '*', '•', '–']) {
        return Some(Marker { rank: None, is_bare: false, rest: rest.strip_prefix([' ', '\t'])? });
    }
    let digits = line.trim_start_matches('#');
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let rank = Some(digits[..digits.len() - after.len()].parse().ok()?);
    let marks = [".", ")", "st", "nd", "rd", "th"];
    let unmarked = marks.iter().find_map(|mark| after.strip_prefix(mark)).unwrap_or(after);
    let rest = unmarked.trim_start_matches([' ', '\t', ',', ';', ':', '|']);
    let is_separated = rest.len() < unmarked.len()
        || (after.starts_with(['.', ')']) && rest.starts_with(char::is_alphabetic));
    let is_bare = unmarked.len() == after.len() && digits.len() == line.len();
    (is_separated && !rest.is_empty()).then_some(Marker { rank, is_bare, rest })
}
