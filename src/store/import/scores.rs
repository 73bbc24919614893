//! Score files.

use super::{
    checks,
    columns::{Columns, Role},
    dates::Dates,
    layout::Layout,
    lists,
    numbers::{is_numeric, narrow, number},
    records::Record,
    report::{Import, Refusal, Remark, quoted},
    rows::{self, Row, SAMPLE, SEPARATORS, SPACES},
    source::Source,
};
use crate::{
    play::{Keyword, Level},
    rules::{Rules, diceicles::SIDES},
    store::scores::Score,
};

/// Far above this game's 420, because other implementations score differently.
const MAX_SCORE: u32 = 999_999;
const ROLES: [Role; 7] = [
    Role::Name,
    Role::Surname,
    Role::Score,
    Role::SuddenDeath,
    Role::Rules,
    Role::Level,
    Role::Date,
];
const ORDERS: [[Role; 2]; 2] = [[Role::Name, Role::Score], [Role::Score, Role::Name]];
/// The ways that spreadsheets and people leave a field out.
const BLANKS: [&str; 11] =
    ["", "-", "–", "na", "n/a", "#n/a", "nan", "null", "none", "absent", "abs"];

const ADVICE: &str = "For another layout, start the file with a header such as name,score,date, or give \
    its --separator and --columns, as in name,score,- or, for a field on each line, name,score,...";

pub(super) fn parse(
    mut source: Source,
    columns: Option<&Columns>,
) -> Result<Import<Score>, Refusal> {
    let found = match columns {
        Some(columns) => Some(Layout::given(&source, columns, &ROLES)?),
        None => {
            Layout::from_header(&source, &ROLES, |layout, _| layout.column(Role::Score).is_some())?
        }
    };
    let (mut titles, mut is_ranked) = (Vec::new(), false);
    if found.as_ref().is_none_or(|layout| layout.header.is_none()) {
        let has_score = |line: &str| {
            line.split(|c: char| c.is_whitespace() || ",;:|".contains(c)).any(is_numeric)
        };
        titles = lists::take_title(&mut source, has_score);
        lists::take_bullets(&mut source);
        is_ranked = found.is_none()
            && lists::take_ranks(&mut source, |rest| {
                has_score(rest) && rest.contains(char::is_alphabetic)
            });
    }
    let layout = match found {
        Some(layout) => check_above(&source, layout)?,
        None => pairs(&source)?,
    };
    if layout.column(Role::Score).is_none() {
        return Err(Refusal {
            line: 1,
            reason: "--columns has to say which column is the score".to_owned(),
        });
    }
    let is_guessed = !layout.is_given && layout.header.is_none();
    let (mut dates, mut scores, mut lines) = (Dates::default(), Vec::new(), Vec::new());
    if layout.column(Role::Date).is_some() {
        rows::read(&source.text, layout.separator)
            .for_each(|row| dates.learn(layout.gather(row).field(layout.column(Role::Date))));
    }
    let mut import = layout.read(&source, |record| {
        if is_guessed && record.row.fields.len() != 2 {
            return Err(record.row.remark(format!("expected a name and a score. {ADVICE}")));
        }
        let advise = |mut refusal: Refusal| {
            if is_guessed && refusal.reason.starts_with("the score") {
                refusal.reason += &format!(". {ADVICE}");
            }
            refusal
        };
        let Some(score) = score(record, &dates).map_err(advise)? else {
            return Ok(Some(format!("left out: {} has no score", record.name()?)));
        };
        scores.push(score);
        lines.push(record.row.line);
        Ok(None)
    })?;
    if is_guessed {
        checks::check(
            &lines
                .iter()
                .copied()
                .zip(scores.iter().map(|score| score.name.as_str()))
                .collect::<Vec<_>>(),
            Role::Score,
        )?;
    }
    if let ([above @ .., last], Some(&line)) = (&scores[..], lines.last())
        && claims_to_be_total(last, above)
    {
        if sum(above) == u64::from(last.points()) {
            scores.pop();
            import.remarks.push(Remark {
                line,
                reason: "left out: it is the total of the others".to_owned(),
            });
        } else if !layout.is_given {
            let reason = "this looks like a total, but is not the sum of the others. Remove it, or \
                 name the columns with --columns to keep it as a score";
            return Err(Refusal { line, reason: reason.to_owned() });
        }
    }
    import.remarks.splice(..0, titles);
    import.columns += if is_ranked { ", after a rank" } else { "" };
    Ok(Import { records: scores, ..import })
}

fn sum(scores: &[Score]) -> u64 {
    scores.iter().map(|score| u64::from(score.points())).sum()
}

/// A spreadsheet's last row of sums, as far as its label and its size can tell.
fn claims_to_be_total(last: &Score, above: &[Score]) -> bool {
    let is_labelled =
        ["total", "totals", "grand total", "sum"].contains(&last.name.key().trim_end_matches(':'));
    is_labelled
        && last.date.is_none()
        && above.len() > 1
        && last.points() > 0
        && above.iter().all(|score| score.points() <= last.points())
}

fn check_above(source: &Source, layout: Layout) -> Result<Layout, Refusal> {
    let mut above = rows::read(&source.text, layout.separator)
        .take_while(|row| row.line + 1 < layout.first_line());
    match above.find(|row| {
        !layout.is_given && layout.separator != SPACES && reads(row, layout.separator) != [false; 2]
    }) {
        Some(row) => Err(row.remark(format!(
            "this looks like a score, above the header on line {}. If it is none, name the \
             columns with --columns",
            layout.first_line() - 1
        ))),
        None => Ok(layout),
    }
}

/// `None` for someone with no score.
fn score(record: &Record<'_>, dates: &Dates) -> Result<Option<Score>, Refusal> {
    let name = record.name()?;
    let points = optional(record, Role::Score, |field| {
        number(field)
            .filter(|&score| score <= MAX_SCORE)
            .ok_or_else(|| format!("is not a whole number from 0 to {MAX_SCORE}"))
    });
    let Some(points) = points? else { return Ok(None) };
    let face = optional(record, Role::SuddenDeath, |field| {
        let face = number(field).filter(|&face| face <= points.min(SIDES.into()));
        face.ok_or_else(|| "must be 0, or the deciding face that the score includes".to_owned())
    })?;
    Ok(Some(Score {
        name,
        total: points - face.unwrap_or(0),
        sudden_death: face.unwrap_or(0) as u8,
        rules: optional(record, Role::Rules, Rules::parse)?.unwrap_or_default(),
        level: optional(record, Role::Level, Level::parse)?,
        date: optional(record, Role::Date, |field| dates.parse(field))?,
    }))
}

fn optional<T>(
    record: &Record<'_>,
    role: Role,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<Option<T>, Refusal> {
    let field = record.field(role);
    if BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(field)) {
        return Ok(None);
    }
    let refuse =
        |reason| record.row.remark(format!("the {} {} {reason}", role.word(), quoted(field)));
    parse(&narrow(field)).map(Some).map_err(refuse)
}

/// For a file of just names and scores: the separator and the order under which most rows make sense.
fn pairs(source: &Source) -> Result<Layout, Refusal> {
    let text = &source.text;
    let sense = |&separator: &u8| {
        // `Ada,36,12` is a row of three columns, whatever its last word is.
        let counts = |row: &Row| {
            reads(row, separator) != [false; 2]
                || separator != SPACES
                    && row.filled().iter().skip(1).any(|field| number(field).is_some())
        };
        rows::read(text, separator).take(SAMPLE).filter(counts).count()
    };
    let separator = source
        .separators()
        .into_iter()
        .rev()
        .max_by_key(sense)
        .filter(|separator| sense(separator) > 0);
    let used = || SEPARATORS.into_iter().find(|separator| text.as_bytes().contains(separator));
    let separator = separator.or(source.separator).or_else(used).unwrap_or(SPACES);

    let (mut first_row, mut rows, mut fits) = (None, 0, [0_usize; 2]);
    for row in rows::read(text, separator) {
        let readings = reads(&row, separator);
        fits = [0, 1].map(|order| fits[order] + usize::from(readings[order]));
        rows += 1;
        first_row.get_or_insert(row);
    }
    match first_row {
        Some(row) if fits == [rows; 2] => Err(row.remark(
            "either column could be the name. A header settles it, or --columns name,score or \
             score,name",
        )),
        _ => Ok(Layout::of(separator, &ORDERS[usize::from(fits[1] > fits[0])])),
    }
}

/// Whether a row makes sense with the score last, and with the score first. Only between spaces
/// can the name run over several fields.
fn reads(row: &Row, separator: u8) -> [bool; 2] {
    match row.filled()[..] {
        [first, ref between @ .., last] if between.is_empty() || separator == SPACES => {
            [last, first].map(is_numeric)
        }
        _ => [false; 2],
    }
}
