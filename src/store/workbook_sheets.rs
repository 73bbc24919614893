//! What a lesson's workbook has in it. Text is always written as text, so no name can run as a formula.

use std::collections::{HashMap, HashSet};

use jiff::civil::Date;
use rust_xlsxwriter::{ExcelDateTime, Format, FormatAlign, Workbook, Worksheet, XlsxError};

use super::lesson_report::{LessonReport, Pupil};
use crate::{
    data::{Class, GameId, Summary},
    play::{Keyword, tournament::Entrant},
    rules::Side,
};

enum Cell {
    Empty,
    Text(String),
    Number(f64),
    Day(Date),
}

fn text(value: impl ToString) -> Cell {
    Cell::Text(value.to_string())
}

fn number(value: impl Into<f64>) -> Cell {
    Cell::Number(value.into())
}

fn optional<T>(value: Option<T>, cell: impl FnOnce(T) -> Cell) -> Cell {
    value.map_or(Cell::Empty, cell)
}

fn place(entrant: &Entrant) -> Cell {
    optional(entrant.rank, |rank| number(rank as f64))
}

pub(super) fn workbook(
    report: &LessonReport,
    class: Option<&Class>,
) -> Result<Workbook, XlsxError> {
    let mut workbook = Workbook::new();
    workbook.push_worksheet(pupils(report, class)?);
    workbook.push_worksheet(games(report)?);
    if report.tournaments.len() > 1 {
        workbook.push_worksheet(tournaments(report)?);
    }
    Ok(workbook)
}

/// A place is from the lesson's last tournament, and wins and losses are from all its games.
fn pupils(report: &LessonReport, class: Option<&Class>) -> Result<Worksheet, XlsxError> {
    let standings = report.tournaments.last().map(|last| last.standings()).unwrap_or_default();
    let entrants: HashMap<&str, &Entrant> =
        standings.iter().map(|entrant| (entrant.name.key(), entrant)).collect();
    let headings = [
        "Name",
        "Attendance",
        "Place",
        "Wins",
        "Losses",
        "Accuracy",
        "Tournament wins",
        "Tournament losses",
        "Date",
        "Class",
    ];
    let row = |pupil: &Pupil| {
        let entrant = entrants.get(pupil.name.key()).copied();
        let attendance = match (pupil.is_present, pupil.is_removed) {
            (false, _) => "absent",
            (true, false) if pupil.is_host => "host",
            (true, false) => "present",
            (true, true) => "removed",
        };
        // An absentee has no figures, so that they do not pull an average down.
        let has_figures = pupil.is_present || pupil.won + pupil.lost > 0;
        [
            text(&pupil.name),
            text(attendance),
            optional(entrant, place),
            optional(has_figures.then_some(pupil.won), number),
            optional(has_figures.then_some(pupil.lost), number),
            optional(pupil.skill.accuracy(), number),
            optional(entrant, |entrant| number(entrant.won)),
            optional(entrant, |entrant| number(entrant.lost)),
            Cell::Day(report.summary.began.date()),
            optional(class, |class| text(&class.name)),
        ]
    };
    sheet("Pupils", headings, report.pupils.iter().map(row))
}

fn games(report: &LessonReport) -> Result<Worksheet, XlsxError> {
    let bouts = report.tournaments.iter().flat_map(|tournament| &tournament.bouts);
    let in_tournament: HashSet<GameId> = bouts.map(|bout| bout.game).collect();
    let headings = [
        "Id",
        "Game",
        "First",
        "Second",
        "First's points",
        "Second's points",
        "Winner",
        "Ending",
        "Tournament",
    ];
    let row = |game: &Summary| {
        let names = game.setup.names();
        let points = |side| optional(game.winner, |_| number(game.points[side]));
        [
            number(game.id as f64),
            text(game.setup.variant.describe()),
            text(names[Side::First]),
            text(names[Side::Second]),
            points(Side::First),
            points(Side::Second),
            optional(game.winner, |side| text(names[side])),
            text(game.winner.map_or("unfinished", |_| game.finish.word())),
            text(if in_tournament.contains(&game.id) { "yes" } else { "no" }),
        ]
    };
    sheet("Games", headings, report.games.iter().map(row))
}

fn tournaments(report: &LessonReport) -> Result<Worksheet, XlsxError> {
    let mut rows = Vec::new();
    for (nth, tournament) in (1..).zip(&report.tournaments) {
        for entrant in tournament.standings() {
            rows.push([
                number(nth),
                text(tournament.schedule.variant.describe()),
                place(&entrant),
                text(&entrant.name),
                number(entrant.won),
                number(entrant.lost),
            ]);
        }
    }
    sheet("Tournaments", ["Tournament", "Game", "Place", "Name", "Wins", "Losses"], rows)
}

/// A table whose headings stay in view, sort its rows, and are on every printed page.
fn sheet<const N: usize>(
    name: &str,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [Cell; N]>,
) -> Result<Worksheet, XlsxError> {
    let as_text = Format::new().set_num_format("@");
    let as_number = Format::new().set_align(FormatAlign::Center);
    let as_day = as_number.clone().set_num_format("yyyy-mm-dd");
    let mut sheet = Worksheet::new();
    sheet.set_name(name)?;
    sheet.write_row_with_format(0, 0, headings, &Format::new().set_bold())?;
    let mut last_row = 0;
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Empty => continue,
                Cell::Text(text) => sheet.write_string_with_format(row, column, text, &as_text)?,
                Cell::Number(number) => {
                    sheet.write_number_with_format(row, column, number, &as_number)?
                }
                Cell::Day(day) => {
                    let day = ExcelDateTime::parse_from_str(&day.to_string())?;
                    sheet.write_datetime_with_format(row, column, day, &as_day)?
                }
            };
        }
        last_row = row;
    }
    sheet.autofilter(0, 0, last_row, N as u16 - 1)?;
    sheet.set_freeze_panes(1, 0)?;
    sheet.set_repeat_rows(0, 0)?;
    sheet.set_landscape().set_print_fit_to_pages(1, 0).autofit();
    Ok(sheet)
}
