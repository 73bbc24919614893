//! One player's record, with a column for each game and set of rules.

use ratatui::{layout::Rect, style::Style, text::Span};

use crate::{
    odds::Percent,
    play::{
        Keyword, narrate,
        statistics::{Career, Figures, Rivalry, columns},
    },
    tui::{
        geometry::middle,
        painter::{Painter, take_bottom, take_right, take_top},
        text::{fit, line},
    },
};

/// The rows that must be left below the figures for the chart to join the opponents.
const ROOM_FOR_CHART: u16 = 11;

type Figure = fn(&Figures) -> Option<String>;

const FIGURES: [(&str, Figure); 7] = [
    ("Played", |results| Some(results.played.to_string())),
    ("Won", |results| Some(results.won.to_string())),
    ("Win rate", |results| {
        Some(format!("{:.0}%", 100.0 * f64::from(results.won) / f64::from(results.played)))
    }),
    ("Streak now", |results| Some(results.streak.to_string())),
    ("Best streak", |results| Some(results.best_streak.to_string())),
    ("Best score", |results| results.best_score.map(|score| score.to_string())),
    ("Comeback from", |results| results.comeback.map(|low| Percent::uncertain(low).to_string())),
];

pub(crate) fn page(painter: &mut Painter<'_>, mut area: Rect, career: &Career, first_rival: usize) {
    let theme = painter.theme;
    let pitch = if area.height >= 34 { 2 } else { 1 };
    let panel = take_top(&mut area, FIGURES.len() as u16 * pitch + 4);
    let mut inside =
        narrowed(painter.panel(panel, fit(&career.name, panel.width - 6).into_owned()));
    let is_wide = inside.width >= 64;
    let games = columns()
        .map(|(game, _)| Some(game.facts().short_titles[usize::from(!is_wide)].to_owned()));
    row(painter, take_top(&mut inside, 1), "", games, theme.accent());
    let letters = if inside.width < 52 { 5 } else { 7 };
    let rules = columns()
        .map(|(_, rules)| Some(crate::tui::text::clip(&rules.label(), letters).to_owned()));
    row(painter, take_top(&mut inside, pitch), "", rules, theme.dim());
    for (label, figure) in FIGURES {
        let values = (0..columns().count()).map(|column| figure(career.results.get(&column)?));
        let label = if is_wide { label } else { label.trim_end_matches(" from") };
        row(painter, take_top(&mut inside, pitch), label, values, theme.text().bold());
    }

    if area.height >= ROOM_FOR_CHART {
        let rivals = career.rivals.len().min((area.height / 3).into()) as u16;
        let rows = area.height - rivals - 2;
        super::win_rate::draw(painter, take_bottom(&mut area, rows), &career.win_rates);
    }
    let inside = narrowed(painter.panel(area, "Won-lost against"));
    let mut rivals: Vec<&Rivalry> = career.rivals.values().collect();
    rivals.sort_by_key(|rival| {
        std::cmp::Reverse(rival.records.values().flat_map(|r| r.0).sum::<u32>())
    });
    let first = first_rival.min(rivals.len().saturating_sub(inside.height.into()));
    for (rival, place) in rivals.into_iter().skip(first).zip(inside.rows()) {
        let records = (0..columns().count())
            .map(|column| rival.records.get(&column).copied().map(narrate::pair));
        row(painter, place, &rival.name, records, theme.text().bold());
    }
}

/// Any wider, and the eye would lose its way from a label to its figures.
fn narrowed(area: Rect) -> Rect {
    middle(area, 100, area.height)
}

fn row(
    painter: &mut Painter<'_>,
    mut area: Rect,
    label: &str,
    values: impl Iterator<Item = Option<String>>,
    style: Style,
) {
    let count = columns().count() as u16;
    let (theme, width) =
        (painter.theme, ((area.width - 12) / count).min(area.width / (count + 1)).clamp(6, 20));
    area.height = area.height.min(1);
    for value in values.collect::<Vec<_>>().into_iter().rev() {
        let line = value.map_or(line("·", theme.line()), |value| line(value, style));
        painter.draw(take_right(&mut area, width), line.right_aligned());
    }
    painter.draw(area, Span::styled(fit(label, area.width), theme.text()));
}
