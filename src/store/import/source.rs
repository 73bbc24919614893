//! Turns any kind of file into text in rows.

use std::{collections::BTreeMap, io, str::FromStr};

use encoding_rs::Encoding;
use serde_json::{Value, value::RawValue};

use super::{
    columns::Columns,
    rows::{NONE, SEPARATORS, SPACES},
    workbook,
};
use crate::store::text;

/// What the user has said about a file with flags.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) columns: Option<Columns>,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) separator: Option<Separator>,
    pub(crate) sheet: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Separator(u8);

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

#[derive(Debug)]
pub(super) struct Source {
    pub(super) text: String,
    /// The separator, if the file or the user has named one.
    pub(super) separator: Option<u8>,
    /// The file's encoding or the workbook's sheet, for the report.
    pub(super) origin: String,
    /// Whether the file held rows of text. It is false for rows made from a workbook or JSON.
    pub(super) is_text: bool,
}

impl Source {
    pub(super) fn of(bytes: Vec<u8>, options: &Options, megabytes: u64) -> io::Result<Self> {
        if workbook::is_workbook(&bytes) {
            let (text, origin) = workbook::read(&bytes, options.sheet.as_deref(), megabytes)?;
            return Ok(Self { text, separator: Some(b'\t'), origin, is_text: false });
        }
        let decoded = text::decode(&bytes, options.encoding)?;
        drop(bytes);
        let mut text = decoded.content;
        let origin = decoded.encoding.name().to_owned();
        if text.trim_start().starts_with(['[', '{'])
            && let Ok(json) = serde_json::from_str::<&RawValue>(&text)
        {
            let text = from_json(json).ok_or_else(|| {
                io::Error::other(
                    "this is JSON, but not a list of objects or of names: save it as one, or as \
                 CSV",
                )
            })?;
            return Ok(Self {
                text,
                separator: Some(b'\t'),
                origin: format!("{origin} JSON"),
                is_text: false,
            });
        }
        // A first line such as `sep=;` is how a file tells Excel its separator.
        let first = text.lines().next().unwrap_or_default();
        let declared = first
            .trim_matches('"')
            .strip_prefix("sep=")
            .and_then(|mark| mark.parse::<Separator>().ok());
        if declared.is_some() {
            text.drain(..first.len());
        }
        Ok(Self {
            text,
            separator: options.separator.or(declared).map(|separator| separator.0),
            origin,
            is_text: true,
        })
    }

    /// Returns the separators that are worth trying, the likeliest first.
    pub(super) fn separators(&self) -> Vec<u8> {
        match self.separator {
            Some(separator) => vec![separator],
            None => [&SEPARATORS[..], &[SPACES]].concat(),
        }
    }
}

/// Turns a JSON list into rows with tabs. The list holds either names, or objects such as our own
/// `--json` prints, whose keys become the header.
fn from_json(json: &RawValue) -> Option<String> {
    let items: Vec<&RawValue> = serde_json::from_str(json.get()).ok()?;
    if items.iter().any(|item| item.get().len() > super::rows::LONGEST_ROW) {
        return None;
    }
    let object = |item: &&RawValue| match serde_json::from_str(item.get()).ok()? {
        Value::Object(fields) => Some(BTreeMap::from_iter(fields)),
        name @ Value::String(_) => Some(BTreeMap::from([("name".to_owned(), name)])),
        _ => None,
    };
    // Keys beyond a few dozen are not columns, and would multiply the size of every row.
    let mut keys = Vec::new();
    for item in &items {
        let new: Vec<String> =
            object(item)?.into_keys().filter(|key| !keys.contains(key)).collect();
        keys.extend(new);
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
