//! Numbers as spreadsheets save them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Looser than [`number`], so that a bad score is reported instead of being taken for a name.
pub(super) fn is_numeric(field: &str) -> bool {
    let has_digit = field.contains(|c: char| c.is_ascii_digit());
    has_digit && field.chars().all(|c| c.is_ascii_digit() || "+-.,".contains(c))
        || number(field).is_some()
}

/// Full-width letters and digits, as East Asian keyboards type them, made ordinary.
pub(super) fn narrow(field: &str) -> Cow<'_, str> {
    if field.is_ascii() { field.into() } else { field.nfkc().collect::<String>().into() }
}

/// A whole number, which a spreadsheet may have saved as `77.0`, `77,00`, `'77` or `7.7E+01`.
/// `1.000` could be one or a thousand, and is not read.
pub(super) fn number(field: &str) -> Option<u32> {
    let field = narrow(field);
    let field = field.strip_prefix('\'').unwrap_or(&field);
    if field.contains("E+") || field.contains("e+") {
        let value: f64 = field.replace(',', ".").parse().ok()?;
        return Some(value as u32).filter(|&whole| f64::from(whole) == value);
    }
    let (whole, decimals) = field.split_once(['.', ',']).unwrap_or((field, ""));
    let is_whole = decimals.len() != 3 && decimals.bytes().all(|digit| digit == b'0');
    whole.parse().ok().filter(|_| is_whole)
}
