//! Dates as spreadsheets save them.

use jiff::{Timestamp, civil, tz::TimeZone};

use crate::data::Date;

// No format has dashes and a two-digit year, because such a year could as well come first.
const DAY_FIRST: [&str; 3] = ["%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y"];
const MONTH_FIRST: [&str; 3] = ["%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y"];
const IN_FIGURES: [&str; 5] = ["%d.%m.%y", "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y"];
const IN_WORDS: [&str; 7] =
    ["%d %b %y", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%B %d, %Y"];
const TIMES: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];

/// What a file's dates show about whether 01/02/2026 is in January.
#[derive(Default)]
pub(super) struct Dates {
    day_first: bool,
    month_first: bool,
}

impl Dates {
    pub(super) fn learn(&mut self, text: &str) {
        match (read(text, &DAY_FIRST), read(text, &MONTH_FIRST)) {
            (Some(_), None) => self.day_first = true,
            (None, Some(_)) => self.month_first = true,
            _ => {}
        }
    }

    pub(super) fn parse(&self, text: &str) -> Result<Date, String> {
        let exact = text.parse().ok().or_else(|| text.replace(" UTC", "Z").parse().ok());
        let written = || read(text, &IN_FIGURES).or_else(|| read(text, &IN_WORDS));
        if let Some(date) = exact.map(moment).or_else(written).or_else(|| from_day_count(text)) {
            return Ok(date);
        }
        match (read(text, &DAY_FIRST), read(text, &MONTH_FIRST)) {
            (Some(a), Some(b)) if a != b && self.day_first == self.month_first => {
                Err("could have the day or the month first: write it as YYYY-MM-DD".to_owned())
            }
            (_, Some(date)) if self.month_first => Ok(date),
            (Some(date), _) | (_, Some(date)) => Ok(date),
            (None, None) => Err("is not a date: write it as YYYY-MM-DD".to_owned()),
        }
    }
}

/// Reads a spreadsheet's count of days, which a date becomes when its cell loses its format.
fn from_day_count(text: &str) -> Option<Date> {
    let days: f64 = text.replace(',', ".").parse().ok()?;
    if !(30_000.0..80_000.0).contains(&days) {
        return None;
    }
    let seconds = jiff::SignedDuration::from_secs((days * 86_400.0).round() as i64);
    let time = civil::datetime(1899, 12, 30, 0, 0, 0, 0).checked_add(seconds).ok()?;
    if days.fract() == 0.0 {
        Some(Date::Day(time.date()))
    } else {
        TimeZone::system().to_timestamp(time).ok().map(moment)
    }
}

fn moment(moment: Timestamp) -> Date {
    Date::at(moment.as_millisecond())
}

/// Reads a date in one of `formats`, perhaps followed by a time. A time without an offset is local.
/// A year such as 26 is not taken literally.
fn read(text: &str, formats: &[&str]) -> Option<Date> {
    let plausible = |day: civil::Date| day.year() >= 1000;
    formats.iter().find_map(|format| {
        let (parts, used) = jiff::fmt::strtime::BrokenDownTime::parse_prefix(format, text).ok()?;
        let day = parts.to_date().ok().filter(|&day| plausible(day))?;
        let rest = text.get(used..)?;
        if rest.is_empty() {
            return Some(Date::Day(day));
        }
        let rest = rest.strip_prefix([' ', 'T'])?.trim();
        let time = TIMES.iter().find_map(|format| civil::Time::strptime(format, rest).ok())?;
        TimeZone::system().to_timestamp(day.to_datetime(time)).ok().map(moment)
    })
}
