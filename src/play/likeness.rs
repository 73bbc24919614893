//! What a name looks like on screen, so that one cannot pass for another.

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

/// Characters that show nothing and change nothing around them. Joiners and variation selectors
/// are not among them: Persian, Indic scripts and emoji need those.
const fn is_padding(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}')
}

/// The empty Braille cell, the Hangul fillers and the null notehead look like spaces too.
const fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{2800}' | '\u{115f}' | '\u{3164}' | '\u{ffa0}' | '\u{1d159}')
}

/// Whether a character takes no room and, unlike an accent or a vowel sign, leaves no mark.
fn is_invisible(c: char) -> bool {
    let is_ignorable_mark = matches!(
        c,
        '\u{34f}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}'
    );
    let is_format = c.width() == Some(0)
        && !c.is_alphabetic()
        && !unicode_normalization::char::is_combining_mark(c);
    is_ignorable_mark || is_format || c == '\u{1160}'
}

/// The same text without padding, and with one plain space between words.
pub(super) fn tidy(text: &str) -> String {
    let text = text.replace(is_padding, "");
    text.split(is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A form of `text` that is the same for texts that a reader could not tell apart. Case is kept.
pub(super) fn shape(text: &str) -> String {
    let visible = tidy(&tidy(text).replace(is_invisible, ""));
    visible.nfkd().map(latin_lookalike).collect()
}

/// The Latin text that a character looks like. ASCII is left alone: a terminal's font tells `rn`
/// from `m` and `I` from `l`, so Arnie is not Amie.
fn latin_lookalike(c: char) -> String {
    if c.is_ascii() {
        return c.into();
    }
    let lookalike: String = unicode_security::skeleton(&c.to_string()).collect();
    match lookalike.as_str() {
        "rn" => "m".to_owned(),
        "l" if c.is_uppercase() => "I".to_owned(),
        _ => lookalike,
    }
}

/// A name's words as someone might type them: in lower-case ASCII, and without punctuation.
pub(super) fn loose_words(text: &str) -> Vec<String> {
    let ascii = deunicode::deunicode_with_tofu(text, "").to_lowercase();
    let words = ascii.split([' ', '-', '_', '.', ',']);
    let words = words.map(|word| word.replace(|c: char| !c.is_ascii_alphanumeric(), ""));
    words.filter(|word| !word.is_empty()).collect()
}
