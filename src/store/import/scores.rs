//! Score files.

use super::{
    dates::Dates,
    guard,
    layout::{Layout, lists_whole_records},
    numbers::{narrow, number},
    records::Record,
    report::{Import, Refusal, quoted},
    roles::{Kind, Role},
    source::{Options, Source},
};
use crate::{
    data::Score,
    play::{Keyword, Level, PlayerName},
    rules::{Rules, diceicles::SIDES},
};

/// The highest score that is accepted. It is far above this game's 420, because other
/// implementations score differently.
const MAX_SCORE: u32 = 999_999;
/// The ways that spreadsheets and people leave a field out.
const BLANKS: [&str; 10] = ["", "-", "–", "na", "n/a", "nan", "null", "none", "absent", "abs"];

const ADVICE: &str = "If the first line holds headings, use --header. For another layout, say what \
    each field or word is, with a dash for one to skip, as in --columns name,-,score. If records do \
    not take a line each, use --columns name,score,... with the dots";

const ADVICE_FOR_RUN_ON: &str =
    "The scores seem to follow each other within lines: use --columns name,score,... with the dots";

pub(super) fn parse(source: Source, options: &Options) -> Result<Import<Score>, Refusal> {
    let layout = Layout::find(source, options, Kind::Scores)?;
    check_above(&layout)?;
    let is_bare = !layout.is_given && layout.header.is_none();
    let is_run_on = is_bare && lists_whole_records(&layout.source);
    let advice = if is_run_on { ADVICE_FOR_RUN_ON } else { ADVICE };
    let advise = |refusal: Refusal| if is_bare { refusal.advise(advice) } else { refusal };
    let mut dates = Dates::default();
    if layout.column(Role::Date).is_some() {
        layout.records().for_each(|record| dates.learn(record.field(Role::Date)));
    }

    let mut scores = Vec::new();
    let mut bare_names = Vec::new();
    let import = layout.read(|record| {
        if is_bare && record.row.fields.len() != 2 {
            return Err(advise(record.row.refuse("expected a name and a score")));
        }
        let name = record.name()?;
        let Some(score) = score(record, &name, &dates).map_err(advise)? else {
            return Ok(Some(format!("left out: {name} has no score")));
        };
        scores.push(score);
        bare_names.extend(is_bare.then(|| (record.row.line, name.to_string())));
        Ok(None)
    })?;
    let as_they_are = format!("If they really are the names, use {}", layout.flags(None));
    guard::check_for_extra_words(&bare_names)
        .map_err(|refusal| advise(refusal).advise(as_they_are))?;
    Ok(Import { records: scores, ..import })
}

/// Refuses a detected header that has a score above it.
fn check_above(layout: &Layout) -> Result<(), Refusal> {
    let Some(column) = layout.column(Role::Score).filter(|_| !layout.is_given) else {
        return Ok(());
    };
    let mut above = layout.source.rows().take_while(|row| row.line < layout.header_line());
    let score =
        above.find(|row| row.filled().len() == layout.width && number(row.field(column)).is_some());
    let Some(row) = score else { return Ok(()) };
    let advice = format!("If it is none, use {}", layout.flags(None));
    Err(row.refuse("this looks like a score, above the header").advise(advice))
}

/// Reads a record's score. Returns `None` for someone with no score.
fn score(record: &Record<'_>, name: &PlayerName, dates: &Dates) -> Result<Option<Score>, Refusal> {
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
        name: name.clone(),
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
    if record.is_error(role) || BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(field)) {
        return Ok(None);
    }
    let refuse = |reason| {
        let refusal = record.row.refuse(format!("the {} {} {reason}", role.word(), quoted(field)));
        if role == Role::Score {
            return refusal;
        }
        refusal.advise(format!("To leave that column out, use {}", record.layout.flags(Some(role))))
    };
    parse(&narrow(field)).map(Some).map_err(refuse)
}
