//! What parts the fields of a row.

use std::str::FromStr;

/// The marks that are tried, the likeliest first. Only the first three are rare in a name.
pub(super) const MARKS: [u8; 5] = [b'\t', b';', b',', b':', b'|'];
/// This separator splits at every run of spaces, and gives quotes no meaning.
pub(super) const SPACES: u8 = b' ';
/// This separator never occurs in text, so each line is one field.
pub(super) const NONE: u8 = 0;

/// The value of `--separator`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separator(pub(super) u8);

impl FromStr for Separator {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self(match text.as_bytes() {
            b"tab" | b"\\t" | b"\t" => b'\t',
            b"space" | b" " => SPACES,
            b"none" => NONE,
            &[mark] if mark.is_ascii_punctuation() && mark != b'"' => mark,
            _ => return Err("expected one punctuation mark, or tab, space or none"),
        }))
    }
}

pub(super) fn describe(separator: u8) -> String {
    let name = match separator {
        b',' => "commas",
        b';' => "semicolons",
        b'\t' => "tabs",
        SPACES => "spaces",
        NONE => "whole lines",
        other => return format!("{} between fields", char::from(other)),
    };
    name.to_owned()
}
