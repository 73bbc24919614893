//! Turns any kind of file into text in rows.

use std::{
    collections::{BTreeSet, HashSet},
    io,
    ops::Range,
};

use encoding_rs::Encoding;
use serde_json::{Map, Value, value::RawValue};

use super::{
    columns::Columns,
    report::quoted,
    rows::{self, Row},
    separator::{NONE, Separator},
    tables::TableChoice,
    workbook::{self, Sheet},
};
use crate::{
    play::Keyword,
    rules::Rules,
    store::{
        export,
        text::{self, Text},
    },
};

/// How many rows are looked at to find a header or a separator.
pub(super) const SAMPLE: usize = 50;

/// What the user has said about a file with flags.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) columns: Option<Columns>,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) has_header: Option<bool>,
    pub(crate) separator: Option<Separator>,
    pub(crate) sheet: Option<String>,
    pub(crate) table: Option<TableChoice>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Source {
    pub(super) text: String,
    /// The separator, once the file or the user has named one, or one has been chosen.
    pub(super) separator: Option<u8>,
    /// The file's encoding or the workbook's sheet, for the report.
    pub(super) origin: String,
    /// This is `None` for a workbook, and for pasted text.
    pub(super) encoding: Option<&'static Encoding>,
    pub(super) is_encoding_guessed: bool,
    /// Whether commas and semicolons end rows, as in `Ada = 5, Bo = 7`.
    pub(super) has_rows_within_lines: bool,
    /// Whether every row is a record and every field is just what it says, as in our own exports.
    pub(super) is_exact: bool,
    /// Whether the rows were made here, from a workbook or JSON.
    pub(super) is_converted: bool,
    /// The line and column of each cell that a workbook may show otherwise than it is read.
    pub(super) formatted: HashSet<(usize, usize)>,
}

impl Source {
    pub(super) fn of(bytes: Vec<u8>, options: &Options, megabytes: u64) -> io::Result<Self> {
        let converted = Self { separator: Some(b'\t'), is_converted: true, ..Self::default() };
        if workbook::is_workbook(&bytes) {
            let Sheet { name, text, formatted, .. } =
                workbook::read(&bytes, options.sheet.as_deref(), megabytes)?;
            return Ok(Self {
                text,
                origin: format!("sheet {}", quoted(&name)),
                formatted,
                ..converted
            });
        }
        let decoded = text::decode(&bytes, options.encoding)?;
        drop(bytes);
        let is_encoding_guessed = options.encoding.is_none() && !decoded.is_certain();
        let Text { content, encoding, .. } = decoded;
        let may_be_json = content.trim_start().starts_with(['[', '{']);
        let source = if may_be_json && let Ok(json) = serde_json::from_str(&content) {
            let reason = "this is JSON, but not a list of objects or of names: save it as CSV";
            let text = from_json(json).ok_or_else(|| io::Error::other(reason))?;
            Self { text, is_exact: true, ..converted }
        } else if is_export(&content) {
            Self { text: content, separator: Some(b','), is_exact: true, ..Self::default() }
        } else {
            Self::typed(&content, options.separator)
        };
        let origin = encoding.name().to_owned();
        Ok(Self { origin, encoding: Some(encoding), is_encoding_guessed, ..source })
    }

    /// Takes text that may have been pasted together, and so may have invisible marks in it.
    pub(super) fn typed(text: &str, separator: Option<Separator>) -> Self {
        let mut text = text.replace(['\u{feff}', '\u{200b}'], "");
        // A first line such as `sep=;` is how a file tells Excel its separator.
        let first = text.lines().next().unwrap_or_default();
        let declared =
            first.trim_matches('"').strip_prefix("sep=").and_then(|mark| mark.parse().ok());
        if declared.is_some() {
            text.drain(..first.len());
        }
        Self { text, separator: separator.or(declared).map(|mark| mark.0), ..Self::default() }
    }

    pub(super) fn separator(&self) -> u8 {
        self.separator.unwrap_or(NONE)
    }

    /// The rows that have something in them.
    pub(super) fn rows(&self) -> impl Iterator<Item = Row> {
        let rows = self.read(self.separator());
        rows.filter_map(|row| if self.is_exact { Some(row) } else { row.without_markup() })
    }

    pub(super) fn sample(&self) -> Vec<Row> {
        self.rows().take(SAMPLE).collect()
    }

    pub(super) fn sample_with(&self, separator: u8) -> Vec<Row> {
        self.read(separator).filter_map(Row::without_markup).take(SAMPLE).collect()
    }

    fn read(&self, separator: u8) -> Box<dyn Iterator<Item = Row> + '_> {
        if self.has_rows_within_lines {
            return Box::new(rows::read_within_lines(&self.text, separator));
        }
        rows::read(&self.text, separator)
    }

    /// Whether its names may have apostrophes against spreadsheets. Of our exports, only JSON has none.
    pub(super) const fn is_guarded(&self) -> bool {
        !(self.is_exact && self.is_converted)
    }

    /// Empties some runs of lines, which are in order. The other lines keep their numbers.
    pub(super) fn blank(&mut self, runs: &[Range<usize>]) {
        let mut kept = String::new();
        for (number, line) in (1..).zip(self.text.lines()) {
            let run = runs.get(runs.partition_point(|run| run.end <= number));
            if !run.is_some_and(|run| run.contains(&number)) {
                kept += line;
            }
            kept.push('\n');
        }
        self.text = kept;
    }
}

/// Whether text has the export's header, and no row that a spreadsheet has added.
fn is_export(text: &str) -> bool {
    let mut lines = text.lines();
    let has_rules =
        |line: &str| line.rsplit(',').nth(2).is_some_and(|rules| Rules::parse(rules).is_ok());
    lines.next() == Some(&export::HEADINGS.join(",")) && lines.all(has_rules)
}

/// Turns a JSON list into rows with tabs. The list holds either names, or objects such as our own
/// `--json` prints, whose keys become the header.
fn from_json(json: &RawValue) -> Option<String> {
    let items: Vec<&RawValue> = serde_json::from_str(json.get()).ok()?;
    let object = |item: &&RawValue| match serde_json::from_str(item.get()).ok()? {
        Value::Object(fields) => Some(fields),
        name @ Value::String(_) => Some(Map::from_iter([("name".to_owned(), name)])),
        _ => None,
    };
    let mut keys = BTreeSet::new();
    for item in &items {
        let fields =
            Some(item).filter(|item| item.get().len() <= rows::LONGEST_ROW).and_then(object)?;
        keys.extend(fields.into_iter().map(|(key, _)| key));
        // Keys beyond a few dozen are not columns, and would multiply the size of every row.
        if keys.len() > 30 {
            return None;
        }
    }
    let mut table = workbook::line(keys.iter().cloned());
    for fields in items.iter().filter_map(object) {
        table += &workbook::line(keys.iter().map(|key| match fields.get(key) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
        }));
    }
    Some(table)
}
