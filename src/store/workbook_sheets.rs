//! What a lesson's workbook has in it.

use std::collections::{HashMap, HashSet};

use rust_xlsxwriter::{Workbook, Worksheet, XlsxError};

use super::{
    lesson_report::{LessonReport, Pupil},
    workbook_cells::{Cell, number, optional, sheet, text},
    workbook_lab,
};
use crate::{
    data::{Class, GameId, Summary},
    play::{Keyword, tournament::Entrant},
    rules::Side,
};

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
    for (nth, stored) in (1..).zip(&report.experiments) {
        workbook.push_worksheet(workbook_lab::experiment(nth, stored)?);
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
