//! Numbers as spreadsheets save them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Whether a field looks like a number. This is looser than [`number`], so that a bad score is
/// reported instead of being taken for a name.
pub(super) fn is_numeric(field: &str) -> bool {
    let has_digit = field.contains(|c: char| c.is_ascii_digit());
    let has_only_number_marks = field.chars().all(|c| c.is_ascii_digit() || "+-.,".contains(c));
    (has_digit && has_only_number_marks) || number(field).is_some()
}

/// Turns full-width letters and digits, as East Asian keyboards type them, into ordinary ones.
pub(super) fn narrow(field: &str) -> Cow<'_, str> {
    if field.is_ascii() { field.into() } else { field.nfkc().collect::<String>().into() }
}

/// Reads a whole number, which a spreadsheet may have saved as `77.0`, `77,00`, `'77` or `7.7E+01`.
/// `1.000` could be one or a thousand, and is not read.
pub(super) fn number(field: &str) -> Option<u32> {
    let field = narrow(field);
    let field = field.strip_prefix('\'').unwrap_or(&field);
    if field.contains("E+") || field.contains("e+") {
        let value: f64 = field.replace(',', ".").parse().ok()?;
        let whole = value as u32;
        return (f64::from(whole) == value).then_some(whole);
    }
    let (whole, decimals) = field.split_once(['.', ',']).unwrap_or((field, ""));
    let is_whole = decimals.len() != 3 && decimals.bytes().all(|digit| digit == b'0');
    if is_whole { whole.parse().ok() } else { None }
}

/// Reads any number in a table, such as a mean of `7,5` or `83%`.
pub(super) fn figure(field: &str) -> Option<f64> {
    let field = field.trim_end_matches('%');
    is_numeric(field).then(|| field.replace(',', ".").parse().ok())?
}
