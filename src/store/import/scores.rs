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

/// The highest score that is accepted. It is far above this game's 420, because other
/// implementations score differently.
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
    let mut titles = Vec::new();
    let mut is_ranked = false;
    if found.as_ref().is_none_or(|layout| layout.header.is_none()) {
        let has_score = |line: &str| {
            line.split(|c: char| c.is_whitespace() || ",;:|".contains(c)).any(is_numeric)
        };
        titles = lists::take_title(&mut source, has_score);
        lists::take_bullets(&mut source);
        if found.is_none() {
            let is_record = |rest: &str| has_score(rest) && rest.contains(char::is_alphabetic);
            is_ranked = lists::take_ranks(&mut source, is_record);
        }
    }
    let layout = match found {
        Some(layout) => check_above(&source, layout)?,
        None => guess_layout(&source)?,
    };
    if layout.column(Role::Score).is_none() {
        return Err(Refusal {
            line: 1,
            reason: "--columns has to say which column is the score".to_owned(),
        });
    }
    let is_guessed = !layout.is_given && layout.header.is_none();
    let mut dates = Dates::default();
    if let Some(column) = layout.column(Role::Date) {
        for row in rows::read(&source.text, layout.separator) {
            dates.learn(layout.gather(row).field(Some(column)));
        }
    }
    let mut scores = Vec::new();
    let mut lines = Vec::new();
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
        let names = scores.iter().map(|score| score.name.as_str());
        let names_by_line: Vec<(usize, &str)> = lines.iter().copied().zip(names).collect();
        checks::check(&names_by_line, Role::Score)?;
    }
    if let [above @ .., last] = &scores[..]
        && let Some(&line) = lines.last()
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
    if is_ranked {
        import.columns += ", after a rank";
    }
    Ok(Import { records: scores, ..import })
}

fn sum(scores: &[Score]) -> u64 {
    scores.iter().map(|score| u64::from(score.points())).sum()
}

/// Whether the last score looks like a spreadsheet's row of sums, by its label and its size.
fn claims_to_be_total(last: &Score, above: &[Score]) -> bool {
    let is_labelled =
        ["total", "totals", "grand total", "sum"].contains(&last.name.key().trim_end_matches(':'));
    is_labelled
        && last.date.is_none()
        && above.len() > 1
        && last.points() > 0
        && above.iter().all(|score| score.points() <= last.points())
}

/// Refuses a detected header that has a score above it.
fn check_above(source: &Source, layout: Layout) -> Result<Layout, Refusal> {
    if layout.is_given || layout.separator == SPACES {
        return Ok(layout);
    }
    let mut above = rows::read(&source.text, layout.separator)
        .take_while(|row| row.line + 1 < layout.first_line());
    match above.find(|row| fitting_orders(row, layout.separator).contains(&true)) {
        Some(row) => Err(row.remark(format!(
            "this looks like a score, above the header on line {}. If it is none, name the \
             columns with --columns",
            layout.first_line() - 1
        ))),
        None => Ok(layout),
    }
}

/// Reads a record's score. Returns `None` for someone with no score.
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

/// Guesses the layout of a file of just names and scores. It picks the separator and the order
/// under which most rows make sense.
fn guess_layout(source: &Source) -> Result<Layout, Refusal> {
    let text = &source.text;
    let sensible_rows = |&separator: &u8| {
        // `Ada,36,12` is a row of three columns, whatever its last word is.
        let is_sensible = |row: &Row| {
            let has_later_number =
                || row.filled().iter().skip(1).any(|field| number(field).is_some());
            fitting_orders(row, separator).contains(&true)
                || (separator != SPACES && has_later_number())
        };
        rows::read(text, separator).take(SAMPLE).filter(is_sensible).count()
    };
    let separator = source
        .separators()
        .into_iter()
        .rev()
        .max_by_key(sensible_rows)
        .filter(|separator| sensible_rows(separator) > 0);
    let used = || SEPARATORS.into_iter().find(|separator| text.as_bytes().contains(separator));
    let separator = separator.or(source.separator).or_else(used).unwrap_or(SPACES);

    let mut first_row = None;
    let mut row_count = 0;
    let mut name_first = 0;
    let mut score_first = 0;
    for row in rows::read(text, separator) {
        let [fits_name_first, fits_score_first] = fitting_orders(&row, separator);
        name_first += usize::from(fits_name_first);
        score_first += usize::from(fits_score_first);
        row_count += 1;
        first_row.get_or_insert(row);
    }
    if let Some(row) = first_row
        && name_first == row_count
        && score_first == row_count
    {
        return Err(row.remark(
            "either column could be the name. A header settles it, or --columns name,score or \
             score,name",
        ));
    }
    let order = if score_first > name_first {
        [Role::Score, Role::Name]
    } else {
        [Role::Name, Role::Score]
    };
    Ok(Layout::of(separator, &order))
}

/// Whether a row makes sense with the score last, and with the score first. Only between spaces
/// can the name run over several fields.
fn fitting_orders(row: &Row, separator: u8) -> [bool; 2] {
    match row.filled()[..] {
        [first, ref between @ .., last] if between.is_empty() || separator == SPACES => {
            [is_numeric(last), is_numeric(first)]
        }
        _ => [false; 2],
    }
}
