//! Splitting text into rows and fields.

use std::io::Read;

use super::{
    report::Refusal,
    separator::{MARKS, SPACES},
};

/// The most bytes in a row. A gradebook's header, with hundreds of columns, is a fraction of this.
pub(super) const LONGEST_ROW: usize = 100_000;
/// The most fields in a row, counting every mark that could separate fields, and spaces too.
const MAX_FIELDS: usize = 10_000;

/// A line, or several if a quoted field holds line breaks. Fields are trimmed.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) line: usize,
    pub(super) fields: Vec<String>,
    /// Whether an open quote has made this row swallow what follows. No row is read after it.
    has_open_quote: bool,
}

impl Row {
    pub(super) fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    pub(super) fn filled(&self) -> Vec<&str> {
        self.fields.iter().map(String::as_str).filter(|field| !field.is_empty()).collect()
    }

    /// Whether two rows say the same, apart from case and any empty fields.
    pub(super) fn has_same_fields(&self, other: &Self) -> bool {
        let mut columns = 0..self.fields.len().max(other.fields.len());
        columns.all(|column| self.field(column).eq_ignore_ascii_case(other.field(column)))
    }

    pub(super) fn refuse(&self, reason: impl ToString) -> Refusal {
        Refusal::new(self.line, reason)
    }

    pub(super) fn check_quotes(&self) -> Result<(), Refusal> {
        let reason =
            "a quote is left open here, and would swallow the rows after it: close it or remove it";
        if self.has_open_quote { Err(self.refuse(reason)) } else { Ok(()) }
    }

    /// Unwraps Excel's `="007"`. A code fence round a pasted table, or the rule under its header,
    /// is no row at all.
    pub(super) fn without_markup(mut self) -> Option<Self> {
        for field in &mut self.fields {
            if let Some(inside) = field.strip_prefix("=\"").and_then(|text| text.strip_suffix('"'))
            {
                *field = inside.to_owned();
            }
        }
        let is_markup = |field: &String| {
            let is_rule = field.contains("---") && field.chars().all(|c| "-:|+".contains(c));
            field.is_empty() || is_rule || field.starts_with("```")
        };
        (self.has_open_quote || !self.fields.iter().all(is_markup)).then_some(self)
    }
}

/// Refuses too many lines or too long a one, before any is split into fields.
pub(super) fn check_size(text: &str, max_lines: usize) -> Result<(), Refusal> {
    let filled = (1..).zip(text.lines()).filter(|(_, text)| !text.is_empty());
    for (count, (line, text)) in filled.enumerate() {
        // One line more than the limit is allowed, for a header.
        if count > max_lines {
            let reason = format!("the file is over the limit of {max_lines} rows: split it");
            return Err(Refusal::new(line, reason));
        }
        let is_separator = |byte: &u8| MARKS.contains(byte) || *byte == SPACES;
        if text.len() > LONGEST_ROW || text.bytes().filter(is_separator).count() > MAX_FIELDS {
            let reason =
                format!("this row is over the limit of {LONGEST_ROW} bytes or {MAX_FIELDS} words");
            return Err(Refusal::new(line, reason));
        }
    }
    Ok(())
}

pub(super) fn read(text: &str, separator: u8) -> Box<dyn Iterator<Item = Row> + '_> {
    if separator == SPACES {
        let words = |text: &str| text.split_whitespace().map(str::to_owned).collect();
        let rows = (1..).zip(text.lines()).map(move |(line, text)| Row {
            line,
            fields: words(text),
            has_open_quote: false,
        });
        return Box::new(rows);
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
        let fields =
            record.iter().map(|field| String::from_utf8_lossy(field).trim().to_owned()).collect();
        Some(Row { line, fields, has_open_quote })
    });
    Box::new(rows)
}

/// Reads text in which a comma or a semicolon ends a row, as a line's end does.
pub(super) fn read_within_lines(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    (1..).zip(text.lines()).flat_map(move |(line, text)| {
        let rows = text.split([',', ';']).flat_map(move |piece| read(piece, separator));
        rows.map(move |row| Row { line, ..row })
    })
}

/// Whether a record's lines are each a whole row, as when one stray quote is closed by another.
fn holds_rows(raw: &str, separator: u8, fields: usize) -> bool {
    let is_whole =
        |line: &str| line.bytes().filter(|&byte| byte == separator).count() + 1 >= fields;
    fields > 1 && raw.lines().nth(1).is_some() && raw.lines().all(is_whole)
}

/// Makes rows of `width` filled fields, wherever the lines break.
pub(super) fn regroup(rows: impl Iterator<Item = Row>, width: usize) -> impl Iterator<Item = Row> {
    let mut singles = rows.flat_map(|Row { line, fields, has_open_quote }| {
        let filled = fields.into_iter().filter(|field| !field.is_empty());
        filled.map(move |field| Row { line, fields: vec![field], has_open_quote })
    });
    std::iter::from_fn(move || {
        singles.by_ref().take(width).reduce(|mut row, next| {
            row.fields.extend(next.fields);
            row.has_open_quote |= next.has_open_quote;
            row
        })
    })
}
