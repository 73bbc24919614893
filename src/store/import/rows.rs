//! Splitting text into rows and fields.

use std::io::Read;

use super::report::Refusal;

/// How many rows are looked at to find a header or a separator.
pub(super) const SAMPLE: usize = 50;

pub(super) const SEPARATORS: [u8; 5] = [b'\t', b';', b',', b':', b'|'];
/// This separator splits at every run of spaces, and gives quotes no meaning.
pub(super) const SPACES: u8 = b' ';
/// This separator never occurs in text, so each line is one field.
pub(super) const NONE: u8 = 0;

/// The most bytes in a row. A gradebook's header, with hundreds of columns, is a fraction of this.
pub(super) const LONGEST_ROW: usize = 100_000;
/// The most fields in a row, counting every mark that could separate fields, and spaces too.
const MAX_FIELDS: usize = 10_000;

/// A line with something on it. Fields are trimmed.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) line: usize,
    pub(super) fields: Vec<String>,
    /// Whether an open quote has made this row swallow what follows. No row is read after it.
    pub(super) has_open_quote: bool,
}

impl Row {
    pub(super) fn field(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.fields.get(column)).map_or("", String::as_str)
    }

    pub(super) fn filled(&self) -> Vec<&str> {
        self.fields.iter().map(String::as_str).filter(|field| !field.is_empty()).collect()
    }

    pub(super) fn remark(&self, reason: impl ToString) -> Refusal {
        Refusal { line: self.line, reason: reason.to_string() }
    }
}

/// Refuses too many lines or too long a one, before any is split into fields.
pub(super) fn check_size(text: &str, max_lines: usize) -> Result<(), Refusal> {
    let filled = (1..).zip(text.lines()).filter(|(_, text)| !text.is_empty());
    for (count, (line, text)) in filled.enumerate() {
        // One line more than the limit is allowed, for a header.
        if count > max_lines {
            let reason = format!("the file is over the limit of {max_lines} rows: split it");
            return Err(Refusal { line, reason });
        }
        let is_separator = |byte: &u8| SEPARATORS.contains(byte) || *byte == SPACES;
        if text.len() > LONGEST_ROW || text.bytes().filter(is_separator).count() > MAX_FIELDS {
            let reason =
                format!("this row is over the limit of {LONGEST_ROW} bytes or {MAX_FIELDS} words");
            return Err(Refusal { line, reason });
        }
    }
    Ok(())
}

pub(super) fn read(text: &str, separator: u8) -> Box<dyn Iterator<Item = Row> + '_> {
    // A code fence round a pasted table, or the rule under its header, is not a row.
    let is_rule = |field: &&str| field.contains("---") && field.chars().all(|c| "-:|+".contains(c));
    let is_fence = move |row: &Row| {
        (row.fields.len() == 1 && row.fields[0].starts_with("```"))
            || row.filled().iter().all(is_rule)
    };
    let has_content =
        move |row: &Row| row.has_open_quote || (!row.filled().is_empty() && !is_fence(row));
    if separator == SPACES {
        let words = |text: &str| text.split_whitespace().map(str::to_owned).collect();
        let rows = (1..).zip(text.lines()).map(move |(line, text)| Row {
            line,
            fields: words(text),
            has_open_quote: false,
        });
        return Box::new(rows.filter(has_content));
    }
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    let mut line = 1;
    let mut counted = 0;
    // A line end and a NUL are added after the text. They show up in a field whose quote is still
    // open.
    let mut reader = reader.from_reader(text.as_bytes().chain(&b"\n\0"[..]).take(0));
    let mut record = csv::ByteRecord::new();
    let mut has_open_quote = false;
    let rows = std::iter::from_fn(move || {
        let rest = text.get(reader.position().byte() as usize..)?;
        let from_record = rest.trim_start_matches('\n');
        if has_open_quote || from_record.is_empty() {
            return None;
        }
        // Lines are counted here, because the reader's own line numbers point at any empty lines
        // before the record.
        let start = text.len() - from_record.len();
        line += text[counted..start].matches('\n').count();
        counted = start;
        let blank = rest.len() - from_record.len();
        reader.get_mut().set_limit((blank + 2 * LONGEST_ROW) as u64);
        // Bytes in memory, with any number of fields allowed, have no errors to report.
        let has_record = reader.read_byte_record(&mut record).ok()?;
        if !has_record {
            return None;
        }
        let raw = text.get(start..reader.position().byte() as usize).unwrap_or(&text[start..]);
        has_open_quote = reader.get_ref().limit() == 0
            || record.as_slice().contains(&0)
            || holds_rows(raw, separator, record.len());
        let fields = record.iter().map(|field| clean(&String::from_utf8_lossy(field))).collect();
        Some(Row { line, fields, has_open_quote })
    });
    Box::new(rows.filter(has_content))
}

/// Whether a record's lines are each a whole row, as when one stray quote is closed by another.
fn holds_rows(raw: &str, separator: u8, fields: usize) -> bool {
    let is_whole =
        |line: &str| line.bytes().filter(|&byte| byte == separator).count() + 1 >= fields;
    fields > 1 && raw.lines().nth(1).is_some() && raw.lines().all(is_whole)
}

/// Trims a field, and unwraps Excel's `="007"`.
fn clean(field: &str) -> String {
    let field = field.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}');
    field.strip_prefix("=\"").and_then(|text| text.strip_suffix('"')).unwrap_or(field).to_owned()
}

pub(super) fn describe(separator: u8) -> String {
    match separator {
        b',' => "commas",
        b';' => "semicolons",
        b'\t' => "tabs",
        b':' => "colons",
        b'|' => "bars",
        SPACES => "spaces",
        NONE => "whole lines",
        other => return format!("{} between fields", char::from(other)),
    }
    .to_owned()
}
