//! Measuring, wrapping and shortening text.

use std::borrow::Cow;

use ratatui::{
    style::Style,
    text::{Line, Span, Text},
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Text that is wrapped before it is drawn, for a layout that needs to know its [`rows`].
pub(crate) fn wrapped(text: &str, width: u16, style: Style) -> Text<'static> {
    wrap(text, width).into_iter().map(|row| line(row.into_owned(), style)).collect()
}

/// Wrapped text whose lines end with a clause, unless that takes more of them.
pub(crate) fn by_clause(text: &str, width: u16, style: Style) -> Text<'static> {
    let plain = wrapped(text, width, style);
    let clauses = wrap_by_clause(text, width);
    if clauses.len() == plain.height() {
        clauses.into_iter().map(|row| line(row, style)).collect()
    } else {
        plain
    }
}

/// Text that is wrapped [`by_clause`], and opens with a few words in a style of their own.
pub(crate) fn headed(head: (&str, Style), rest: (&str, Style), width: u16) -> Text<'static> {
    let (head, head_style) = head;
    let (rest, rest_style) = rest;
    let mut text = by_clause(&format!("{head} {rest}"), width, rest_style);
    if let Some(first) = text.lines.first_mut()
        && let Some(after) = first.to_string().strip_prefix(head)
    {
        let head = Span::styled(head.to_owned(), head_style);
        *first = Line::from_iter([head, Span::styled(after.to_owned(), rest_style)]);
    }
    text
}

/// The height of text in rows.
pub(crate) fn rows(text: &Text<'_>) -> u16 {
    u16::try_from(text.height()).unwrap_or(u16::MAX)
}

/// The lines that text wraps into. No word is hyphenated.
pub(crate) fn wrap(text: &str, width: u16) -> Vec<Cow<'_, str>> {
    let options = textwrap::Options::new(width.max(2).into());
    textwrap::wrap(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// Like [`wrap`], but a clause that fits on a line is never broken, so a sum stays whole.
pub(crate) fn wrap_by_clause(text: &str, width: u16) -> Vec<String> {
    const GLUE: &str = "\u{a0}";
    let mut glued = String::new();
    for clause in text.split_inclusive([',', ':', ';', '.']) {
        let words = clause.trim_start();
        glued += &clause[..clause.len() - words.len()];
        let fits = columns(words) <= width;
        glued += &if fits { words.replace(' ', GLUE) } else { words.to_owned() };
    }
    wrap(&glued, width).into_iter().map(|line| line.replace(GLUE, " ")).collect()
}

/// Text cut to a number of columns, with an ellipsis if anything is lost.
pub(crate) fn fit(text: &str, width: u16) -> Cow<'_, str> {
    if text.width() <= width.into() {
        return text.into();
    }
    let ellipsis = if width > 0 { "…" } else { "" };
    format!("{}{ellipsis}", clip(text, width.saturating_sub(1)).trim_end()).into()
}

/// The first `share` of some text, with `filler` in each column of the rest.
pub(crate) fn part_written(text: &str, share: f32, filler: &str) -> String {
    let written = clip(text, (f32::from(columns(text)) * share).ceil() as u16);
    let rest = filler.repeat((columns(text) - columns(written)).into());
    format!("{written}{rest}")
}

/// The whole characters that fit in a number of columns.
pub(crate) fn clip(text: &str, width: u16) -> &str {
    let mut used = 0;
    let overflows = |(_, character): &(usize, &str)| {
        used += character.width();
        used > width.into()
    };
    text.grapheme_indices(true).find(overflows).map_or(text, |(end, _)| &text[..end])
}

/// The width of text in columns.
pub(crate) fn columns(text: &str) -> u16 {
    u16::try_from(text.width()).unwrap_or(u16::MAX)
}

/// Unlike `Line::styled`, this leaves the rest of its row as it is.
pub(crate) fn line<'a>(text: impl Into<Cow<'a, str>>, style: Style) -> Line<'a> {
    Span::styled(text, style).into()
}

/// A bar that is filled as far as `part` is of `whole`. It is empty only if `part` is 0.
pub(crate) fn share_bar(part: u32, whole: u32, width: u16) -> String {
    let width = usize::from(width);
    let mut filled = width * part as usize / whole.max(1) as usize;
    if part > 0 {
        filled = filled.max(1).min(width);
    }
    format!("{}{}", "■".repeat(filled), "─".repeat(width - filled))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_not_broken_across_lines() {
        let lines = wrap_by_clause("Round 2, Computer: 20 + 21 = 41.", 26);
        assert_eq!(lines, ["Round 2, Computer:", "20 + 21 = 41."]);
        assert_eq!(wrap_by_clause("one two three", 8), ["one two", "three"]);
    }
}
