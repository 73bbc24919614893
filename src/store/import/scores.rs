//! Score files.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{
    dates::Dates,
    outcome::{Import, Refusal},
    rows::{self, Header, Row, SAMPLE, SEPARATORS, quoted},
};
use crate::{
    play::{Keyword, Level, PlayerName},
    rules::{Rules, diceicles::SIDES},
    store::scores::Score,
};

/// Far above this game's 420, because other implementations score differently.
const MAX_SCORE: u32 = 999_999;

const SCORE: &[&str] =
    &["score", "scores", "finalscore", "highscore", "totalscore", "points", "total"];
const ANY_SEPARATOR: [u8; 6] = [b'\t', b';', b',', b':', b'|', b' '];

pub(super) fn parse(text: &str) -> Result<Import<Score>, Refusal> {
    let mut import = parse_rows(text)?;
    if let [above @ .., last] = &import.records[..]
        && is_total_of(last, above)
    {
        import.records.pop();
        import.layout += ", total row left out";
    }
    Ok(import)
}

/// A spreadsheet's last row of sums. Someone really called Total would not score exactly that.
fn is_total_of(last: &Score, above: &[Score]) -> bool {
    let sum: u64 = above.iter().map(|score| u64::from(score.points())).sum();
    let is_labelled =
        ["total", "totals", "grand total", "sum"].contains(&last.name.key().trim_end_matches(':'));
    is_labelled
        && last.date.is_none()
        && above.len() > 1
        && sum > 0
        && sum == u64::from(last.points())
}

fn parse_rows(text: &str) -> Result<Import<Score>, Refusal> {
    // Under spaces, a title such as "Player scores for May" must not pass for a header.
    let has_scores = |header: &Header, _: &[Row]| {
        header.column(SCORE).is_some() && (header.separator != b' ' || header.width() == 2)
    };
    match Header::find(text, &ANY_SEPARATOR, has_scores) {
        Some(header) => {
            let mut above = rows::read(text, header.separator).take_while(|r| r.line < header.line);
            let is_record =
                |row: &Row| header.separator != b' ' && reads(row, header.separator) != [false; 2];
            if let Some(row) = above.find(is_record) {
                let line = header.line;
                return Err(
                    row.refuse(format!("this looks like a score, above the header on line {line}"))
                );
            }
            if header.separator != b' ' {
                return with_header(text, &header);
            }
            let layout = Pairs { separator: b' ', score_first: header.column(SCORE) == Some(0) };
            Ok(Import { records: layout.read(text, header.line)?, layout: header.describe() })
        }
        None => {
            let pairs = Pairs::find(text)?;
            let order = if pairs.score_first { "score then name" } else { "name then score" };
            let layout = format!("{}, no header, {order}", rows::describe(pairs.separator));
            Ok(Import { records: pairs.read(text, 0)?, layout })
        }
    }
}

fn with_header(text: &str, header: &Header) -> Result<Import<Score>, Refusal> {
    let headings: [&[&str]; 5] = [SCORE, &["suddendeath"], &["rules"], &["level"], &["date"]];
    let columns @ [score, sudden_death, rules, level, date] = headings.map(|h| header.column(h));
    header.check_single(&columns)?;
    let mut dates = Dates::default();
    if date.is_some() {
        header.records(text).flatten().for_each(|row| dates.learn(row.field(date)));
    }
    let record = |row: Result<Row, Refusal>| {
        let row = row?;
        let name = header.name(&row)?;
        let points = points(&row, row.field(score))?;
        let face = optional(&row, sudden_death, "sudden_death", |field| {
            let face = number(field).filter(|&face| face <= points.min(SIDES.into()));
            face.ok_or_else(|| "must be 0, or the deciding face that the score includes".to_owned())
        })?;
        Ok(Score {
            name,
            total: points - face.unwrap_or(0),
            sudden_death: face.unwrap_or(0) as u8,
            rules: optional(&row, rules, "rules", Rules::parse)?.unwrap_or_default(),
            level: optional(&row, level, "level", Level::parse)?,
            date: optional(&row, date, "date", |field| dates.parse(field))?,
        })
    };
    let records = header.records(text).map(record).collect::<Result<_, _>>()?;
    Ok(Import { records, layout: header.describe() })
}

/// A field that may be left out, in any of the ways that spreadsheets and people leave one out.
fn optional<T>(
    row: &Row,
    column: Option<usize>,
    heading: &str,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<Option<T>, Refusal> {
    let field = row.field(column);
    let blanks = ["", "-", "na", "n/a", "#n/a", "nan", "null", "none"];
    if blanks.iter().any(|blank| blank.eq_ignore_ascii_case(field)) {
        return Ok(None);
    }
    let refuse = |reason| row.refuse(format!("{heading} {} {reason}", quoted(field)));
    parse(&narrow(field)).map(Some).map_err(refuse)
}

/// A file of just names and scores.
struct Pairs {
    separator: u8,
    score_first: bool,
}

impl Pairs {
    /// Picks the separator and the order under which most rows make sense.
    fn find(text: &str) -> Result<Self, Refusal> {
        let sense = |&separator: &u8| {
            let sample = rows::read(text, separator).take(SAMPLE);
            // `Ada,36,12` is a row of three columns, whatever its last word is.
            let counts = |row: &Row| {
                reads(row, separator) != [false; 2]
                    || separator != b' ' && row.filled().iter().skip(1).any(|f| number(f).is_some())
            };
            sample.filter(counts).count()
        };
        let separator = ANY_SEPARATOR.into_iter().rev().max_by_key(sense).filter(|s| sense(s) > 0);
        let used = || SEPARATORS.into_iter().find(|s| text.as_bytes().contains(s));
        let separator = separator.or_else(used).unwrap_or(b' ');

        let (mut first_row, mut rows, mut fits) = (None, 0, [0_usize; 2]);
        for row in rows::read(text, separator) {
            let readings = reads(&row, separator);
            fits = [0, 1].map(|order| fits[order] + usize::from(readings[order]));
            rows += 1;
            first_row.get_or_insert(row);
        }
        match first_row {
            Some(row) if fits == [rows; 2] => Err(row.refuse(
                "either column could be the name. A header settles it: start the file with \
                 name,score or score,name",
            )),
            _ => Ok(Self { separator, score_first: fits[1] > fits[0] }),
        }
    }

    fn read(&self, text: &str, header_line: usize) -> Result<Vec<Score>, Refusal> {
        let record = |row: Row| {
            let Some((name, score)) = split(&row, self.separator, self.score_first) else {
                return Err(row.refuse(
                    "expected a name and a score. With other columns, start the file with a \
                     header such as name,score,date",
                ));
            };
            Ok(plain(points(&row, score)?, row.name(&name)?))
        };
        rows::read(text, self.separator).filter(|row| row.line > header_line).map(record).collect()
    }
}

fn plain(total: u32, name: PlayerName) -> Score {
    Score { name, total, sudden_death: 0, rules: Rules::Classic, level: None, date: None }
}

/// A row's name and score. Only under spaces can the name run over several fields.
fn split(row: &Row, separator: u8, score_first: bool) -> Option<(String, &str)> {
    let fields = row.filled();
    let (score, name) = if score_first { fields.split_first()? } else { fields.split_last()? };
    let name = match name {
        [_, ..] if separator == b' ' => without_joiner(name, score_first),
        [name] => (*name).to_owned(),
        _ => return None,
    };
    Some((name, *score))
}

/// The words of a name, less what joins it to its score, as in `Ada - 36` or `Ada, 36`.
fn without_joiner(words: &[&str], score_first: bool) -> String {
    let is_joiner = |word: &str| word.chars().all(|c| "-–—=>:,;|".contains(c));
    match words {
        [joiner, name @ ..] if score_first && !name.is_empty() && is_joiner(joiner) => {
            name.join(" ")
        }
        [name @ .., joiner] if !score_first && !name.is_empty() && is_joiner(joiner) => {
            name.join(" ")
        }
        _ if score_first => words.join(" "),
        _ => words.join(" ").trim_end_matches([':', ',', ';']).to_owned(),
    }
}

/// Whether a row makes sense with the score last, and with the score first.
fn reads(row: &Row, separator: u8) -> [bool; 2] {
    [false, true].map(|first| split(row, separator, first).is_some_and(|(_, s)| is_numeric(s)))
}

/// Looser than [`number`], so that a bad score is reported instead of being taken for a name.
fn is_numeric(field: &str) -> bool {
    let has_digit = field.contains(|c: char| c.is_ascii_digit());
    has_digit && field.chars().all(|c| c.is_ascii_digit() || "+-.,".contains(c))
        || number(field).is_some()
}

/// Full-width letters and digits, as East Asian keyboards type them, made ordinary.
fn narrow(field: &str) -> Cow<'_, str> {
    if field.is_ascii() { field.into() } else { field.nfkc().collect::<String>().into() }
}

fn points(row: &Row, field: &str) -> Result<u32, Refusal> {
    let reason =
        || format!("the score {} is not a whole number from 0 to {MAX_SCORE}", quoted(field));
    number(field).filter(|&score| score <= MAX_SCORE).ok_or_else(|| row.refuse(reason()))
}

/// A whole number, which a spreadsheet may have saved as `77.0`, `77,00`, `'77` or `7.7E+01`.
/// `1.000` could be one or a thousand, and is not read.
fn number(field: &str) -> Option<u32> {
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
