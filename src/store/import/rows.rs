//! Rows, separators and headers.

use std::io::Read;

use super::outcome::Refusal;
use crate::{play::PlayerName, store::export::unguard};

/// How many rows are looked at to find a header or a separator.
pub(super) const SAMPLE: usize = 50;

pub(super) const SEPARATORS: [u8; 5] = [b'\t', b';', b',', b':', b'|'];

/// A gradebook's header, with hundreds of columns, is a fraction of this.
const LONGEST_ROW: usize = 100_000;

const NAME: &[&str] = &[
    "name",
    "names",
    "player",
    "players",
    "playername",
    "username",
    "user",
    "fullname",
    "student",
    "studentname",
    "pupil",
    "winner",
];
const FIRST_NAME: &[&str] = &["firstname", "forename", "givenname"];
const SURNAME: &[&str] = &["surname", "lastname", "familyname"];

/// A line with something on it. Fields are trimmed.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) line: usize,
    pub(super) fields: Vec<String>,
    /// Whether quotes made it run on past the limit. It is then the last row that is read.
    is_cut_short: bool,
}

impl Row {
    pub(super) fn field(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.fields.get(column)).map_or("", String::as_str)
    }

    pub(super) fn filled(&self) -> Vec<&str> {
        self.fields.iter().map(String::as_str).filter(|field| !field.is_empty()).collect()
    }

    pub(super) fn refuse(&self, reason: impl ToString) -> Refusal {
        Refusal { line: self.line, reason: reason.to_string() }
    }

    /// Every record has a name, so this is also where one that was cut short is refused.
    pub(super) fn name(&self, text: &str) -> Result<PlayerName, Refusal> {
        if self.is_cut_short {
            return Err(self.refuse(too_long() + ": is a quote left open?"));
        }
        unguard(text).parse().map_err(|error| self.refuse(error))
    }
}

fn too_long() -> String {
    format!("this row is over the limit of {LONGEST_ROW} bytes")
}

/// Refuses too many lines or too long a one, before any is split into fields.
pub(super) fn check_size(text: &str, most_lines: usize) -> Result<(), Refusal> {
    let filled = (1..).zip(text.lines()).filter(|(_, text)| !text.is_empty());
    for (count, (line, text)) in filled.enumerate() {
        // One more, for a header.
        if count > most_lines {
            let reason = format!("the file is over the limit of {most_lines} rows: split it");
            return Err(Refusal { line, reason });
        } else if text.len() > LONGEST_ROW {
            return Err(Refusal { line, reason: too_long() });
        }
    }
    Ok(())
}

/// A space splits at every run of spaces and knows no quotes.
pub(super) fn read(text: &str, separator: u8) -> Box<dyn Iterator<Item = Row> + '_> {
    let has_content = |row: &Row| row.is_cut_short || !row.filled().is_empty() && !is_markup(row);
    if separator == b' ' {
        let words = |text: &str| text.split_whitespace().map(str::to_owned).collect();
        let rows = (1..).zip(text.lines()).map(move |(line, text)| Row {
            line,
            fields: words(text),
            is_cut_short: false,
        });
        return Box::new(rows.filter(has_content));
    }
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    let (mut line, mut counted) = (1, 0);
    let mut reader = reader.from_reader(text.as_bytes().take(0));
    let (mut record, mut is_cut_short) = (csv::ByteRecord::new(), false);
    let rows = std::iter::from_fn(move || {
        // The reader's own line numbers point at any empty lines before the record.
        let rest = text.get(reader.position().byte() as usize..).filter(|_| !is_cut_short)?;
        let start = text.len() - rest.trim_start_matches('\n').len();
        line += text[counted..start].matches('\n').count();
        counted = start;
        let blank = rest.len() - (text.len() - start);
        reader.get_mut().set_limit((blank + 2 * LONGEST_ROW) as u64);
        // Bytes in memory, with any number of fields allowed, have no errors to report.
        reader.read_byte_record(&mut record).ok().filter(|&more| more)?;
        is_cut_short = reader.get_ref().limit() == 0;
        let fields = record.iter().map(|field| clean(&String::from_utf8_lossy(field))).collect();
        Some(Row { line, fields, is_cut_short })
    });
    Box::new(rows.filter(has_content))
}

/// Trims a field, and unwraps Excel's `="007"`.
fn clean(field: &str) -> String {
    let field = field.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}');
    field.strip_prefix("=\"").and_then(|text| text.strip_suffix('"')).unwrap_or(field).to_owned()
}

/// A first line of `sep=;`, which tells Excel the separator, or the fence round a pasted table.
fn is_markup(row: &Row) -> bool {
    let first = row.field(Some(0));
    let is_fence = row.fields.len() == 1 && first.starts_with("```");
    is_fence || row.line == 1 && first.starts_with("sep=") && first.len() <= 5
}

pub(super) fn describe(separator: u8) -> &'static str {
    match separator {
        b',' => "commas",
        b';' => "semicolons",
        b'\t' => "tabs",
        b':' => "colons",
        b'|' => "bars",
        _ => "spaces",
    }
}

/// A row taken as headings, which are compared by their letters and digits alone.
#[derive(Debug)]
pub(super) struct Header {
    pub(super) line: usize,
    pub(super) separator: u8,
    headings: Vec<String>,
    name: Option<usize>,
    surname: Option<usize>,
}

impl Header {
    /// The first row near the top that has a column of names and is `acceptable`.
    pub(super) fn find(
        text: &str,
        separators: &[u8],
        acceptable: impl Fn(&Self, &[Row]) -> bool,
    ) -> Option<Self> {
        let under = |&separator: &u8| {
            let sample: Vec<Row> = read(text, separator).take(SAMPLE).collect();
            let mut headers = sample.iter().map(|row| Self::new(row, separator));
            headers.find(|header| header.name.is_some() && acceptable(header, &sample))
        };
        let rank = |header: &Self| (header.line, usize::MAX - header.headings.len());
        let comma_first = |header: &Self| (rank(header), header.separator != b',');
        let (spaced, others) =
            separators.iter().filter_map(under).partition::<Vec<_>, _>(|h| h.separator == b' ');
        others.into_iter().min_by_key(comma_first).or_else(|| spaced.into_iter().next())
    }

    fn new(row: &Row, separator: u8) -> Self {
        let headings = row.fields.iter().map(|field| heading(field)).collect();
        let mut header = Self { line: row.line, separator, headings, name: None, surname: None };
        header.surname = header.column(SURNAME);
        let first_name = header.column(FIRST_NAME);
        header.name = match (header.column(NAME), header.column(&["name"])) {
            (_, Some(name)) if first_name.is_none() => Some(name),
            (None, _) => first_name,
            (whole_name, _) => {
                header.surname = None;
                whole_name
            }
        };
        header
    }

    /// The column under the earliest of these headings.
    pub(super) fn column(&self, wanted: &[&str]) -> Option<usize> {
        wanted.iter().find_map(|wanted| self.headings.iter().position(|found| found == wanted))
    }

    pub(super) fn width(&self) -> usize {
        self.headings.iter().filter(|heading| !heading.is_empty()).count()
    }

    pub(super) fn name(&self, row: &Row) -> Result<PlayerName, Refusal> {
        row.name(format!("{} {}", row.field(self.name), row.field(self.surname)).trim())
    }

    /// Refuses a header that has two columns under one of these headings.
    pub(super) fn check_single(&self, used: &[Option<usize>]) -> Result<(), Refusal> {
        let mut used = used.iter().chain([&self.name]).flatten().map(|&c| &self.headings[c]);
        match used.find(|used| self.headings.iter().filter(|h| h == used).count() > 1) {
            Some(twice) => {
                Err(Refusal { line: self.line, reason: format!("two columns are headed {twice}") })
            }
            None => Ok(()),
        }
    }

    /// The rows below the header, without the repeats of it that joining files leaves.
    pub(super) fn records<'a>(
        &'a self,
        text: &'a str,
    ) -> impl Iterator<Item = Result<Row, Refusal>> {
        let is_repeat = |row: &Row| {
            let headings = row.fields.iter().map(|field| heading(field));
            self.width() > 1 && headings.eq(self.headings.iter().cloned())
        };
        let below =
            read(text, self.separator).filter(move |row| row.line > self.line && !is_repeat(row));
        below.map(|row| {
            if row.fields.iter().skip(self.headings.len()).any(|field| !field.is_empty()) {
                let separator = describe(self.separator);
                let reason = "there are more fields than headings: quote a name that holds";
                return Err(row.refuse(format!("{reason} {separator}")));
            }
            Ok(row)
        })
    }

    pub(super) fn describe(&self) -> String {
        match self.width() {
            1 => format!("header on line {}", self.line),
            _ => format!("{}, header on line {}", describe(self.separator), self.line),
        }
    }
}

fn heading(field: &str) -> String {
    field.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A field as a message quotes it: short, and unable to disturb the terminal.
pub(super) fn quoted(field: &str) -> String {
    format!("{:?}", field.chars().take(40).collect::<String>())
}
