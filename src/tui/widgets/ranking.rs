//! The leaderboard as a table, for its own screen and for the Top 5.

use ratatui::{layout::Rect, style::Style, text::Span};

use super::{
    Podium, podium,
    table::{self, Column, Entry},
};
use crate::{
    data::Ranked,
    play::{Keyword, narrate},
    rules::Rules,
    tui::{Painter, Theme, columns, fit, middle},
};

/// Narrower than this, only the rank, name and score are shown, with no headings.
const FULL_WIDTH: u16 = 52;

pub(crate) struct Place<'a> {
    pub(crate) entry: &'a Ranked,
    /// A new score is marked in words, as well as by its style.
    pub(crate) is_new: bool,
    pub(crate) style: Style,
    pub(crate) item: Option<usize>,
}

pub(crate) fn draw(
    painter: &mut Painter<'_>,
    area: Rect,
    rules: Rules,
    pitch: u16,
    places: &[Place<'_>],
) {
    // The width is limited, so that the eye can follow a row from its name to its score.
    let longest_name =
        places.iter().map(|place| columns(place.entry.score.name.as_str())).fold(24, u16::max);
    let level_width = if rules == Rules::Tactics { 9 } else { 0 };
    let area = middle(area, longest_name + 42 + level_width, area.height);
    let is_full = area.width >= FULL_WIDTH;
    let rows: Vec<[String; 7]> = places.iter().map(|place| cells(place, is_full)).collect();
    let widest = |column: usize| rows.iter().map(|row| row[column].len() as u16).max().unwrap_or(0);
    let rank_width = widest(0);
    let score_width = widest(3);
    let columns = if is_full {
        let (sudden_death, sudden_death_width) =
            if area.width < 66 { ("SD", 7) } else { ("Sudden Death", 14) };
        vec![
            Column::right("Rank", rank_width.max(6)),
            Column::left("", 2),
            Column::rest("Name").of_names(),
            Column::right("Score", score_width.max(5) + 1),
            Column::right(sudden_death, sudden_death_width),
            Column::right("Level", level_width),
            Column::right("Date", 12),
        ]
    } else {
        vec![
            Column::right("", rank_width),
            Column::left("", 1),
            Column::rest("").of_names(),
            Column::right("", score_width),
        ]
    };
    let entries = places.iter().zip(rows).map(|(place, row)| Entry {
        cells: row.map(Span::raw).into(),
        style: place.style,
        item: place.item,
    });
    table::draw(painter, area, &columns, pitch, entries);
}

pub(crate) fn podium<'a>(top: &[Ranked], theme: &'a Theme) -> Podium<'a> {
    let steps = top.iter().map(|Ranked { rank, score, .. }| podium::Step {
        rank: *rank,
        names: vec![score.name.to_string()],
        feat: score.points().to_string(),
    });
    Podium::top_three(steps, theme)
}

/// The text of a row: rank, a gap, name, score, Sudden Death, level and date.
fn cells(place: &Place<'_>, is_full: bool) -> [String; 7] {
    let Ranked { rank, score, day, .. } = place.entry;
    let (points, sudden) = match score.sudden_death {
        _ if !is_full => (narrate::score(score.total, score.sudden_death), String::new()),
        0 => (score.points().to_string(), "·".to_owned()),
        face => (score.points().to_string(), format!("{}+{face}", score.total)),
    };
    let name = if place.is_new {
        format!("{} (new)", fit(score.name.as_str(), if is_full { 20 } else { 10 }))
    } else {
        score.name.to_string()
    };
    let level = score.level.map_or("·", Keyword::word).to_owned();
    let day = day.map_or("·".to_owned(), |day| day.to_string());
    [rank.to_string(), String::new(), name, points, sudden, level, day]
}
