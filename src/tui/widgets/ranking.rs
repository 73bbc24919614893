//! Rows of the leaderboard, for its own screen and for the Top 5.

use ratatui::{layout::Rect, style::Style};

use crate::{
    play::{Keyword, narrate},
    rules::Rules,
    store::Ranked,
    tui::painter::{Painter, fit, line, take_left, take_right},
};

/// Narrower than this, only the rank, name and score are shown.
const FULL_WIDTH: u16 = 52;

pub(crate) fn headings(painter: &mut Painter<'_>, row: Rect, rules: Rules) {
    let sudden = if row.width < 66 { "SD" } else { "Sudden Death" };
    cells(
        painter,
        row,
        rules,
        ["Rank", "Name", "Score", sudden, "Level", "Date"],
        painter.theme.dim(),
    );
}

/// `is_new` marks the entry in words, beside whatever its style does.
pub(crate) fn entry(
    painter: &mut Painter<'_>,
    row: Rect,
    entry: &Ranked,
    is_new: bool,
    style: Style,
) {
    let Ranked { rank, score, day, .. } = entry;
    let (points, sudden) = match score.sudden_death {
        _ if row.width < FULL_WIDTH => {
            (narrate::score(score.total, score.sudden_death), String::new())
        }
        0 => (score.points().to_string(), "·".to_owned()),
        face => (score.points().to_string(), format!("{}+{face}", score.total)),
    };
    let name = if is_new { format!("new ▸ {}", score.name) } else { score.name.to_string() };
    let (level, day) =
        (score.level.map_or("·", Keyword::word), day.map_or("·".to_owned(), |d| d.to_string()));
    painter.fill(row, style);
    cells(
        painter,
        row,
        score.rules,
        [&rank.to_string(), &name, &points, &sudden, level, &day],
        style,
    );
}

fn cells(painter: &mut Painter<'_>, mut row: Rect, rules: Rules, texts: [&str; 6], style: Style) {
    let [rank, name, score, sudden, level, day] = texts;
    let (is_full, sudden_width) = (row.width >= FULL_WIDTH, if row.width < 66 { 7 } else { 14 });
    let mut right = |row: &mut Rect, text: &str, width| {
        painter.draw(take_right(row, width), line(text, style).right_aligned());
    };
    if is_full {
        right(&mut row, day, 12);
        if rules == Rules::Tactics {
            right(&mut row, level, 9);
        }
        right(&mut row, sudden, sudden_width);
    }
    right(&mut row, score, score.len().max(5) as u16 + 1);
    let rank_width = rank.len().max(if is_full { 6 } else { 1 });
    let rank = format!("{rank:>rank_width$} ");
    painter
        .draw(take_left(&mut row, rank_width as u16 + 1 + u16::from(is_full)), line(rank, style));
    painter.draw(row, line(fit(name, row.width), style));
}
