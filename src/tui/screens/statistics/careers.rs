//! One player's record, with a column for each game and set of rules.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Style,
    text::Line,
    widgets::{Row, Table},
};

use super::win_rate;
use crate::{
    odds::Percent,
    play::{
        Keyword, narrate,
        statistics::{Career, Figures, Rivalry, columns},
    },
    tui::{
        geometry::middle,
        painter::Painter,
        text::{clip, fit, line},
        theme::Theme,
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

pub(crate) fn page(painter: &mut Painter<'_>, area: Rect, career: &Career, first_rival: usize) {
    let pitch = if area.height >= 34 { 2 } else { 1 };
    let figure_rows = FIGURES.len() as u16 * pitch + 4;
    let chart_rows = chart_rows(area.height.saturating_sub(figure_rows), career.rivals.len());
    let [figures_area, rivals_area, chart_area] =
        area.layout(&Layout::vertical([Length(figure_rows), Fill(1), Length(chart_rows)]));

    draw_figures(painter, figures_area, career, pitch);
    draw_rivals(painter, rivals_area, career, first_rival);
    if chart_rows > 0 {
        win_rate::draw(painter, chart_area, &career.win_rates);
    }
}

/// The chart's share of the rows below the figures. The opponents get up to a third of them.
fn chart_rows(available: u16, rivals: usize) -> u16 {
    if available < ROOM_FOR_CHART {
        return 0;
    }
    let rival_rows = rivals.min((available / 3).into()) as u16;
    available - rival_rows - 2
}

fn draw_figures(painter: &mut Painter<'_>, area: Rect, career: &Career, pitch: u16) {
    let theme = painter.theme;
    let block = theme.panel(fit(&career.name, area.width.saturating_sub(6)));
    let inside = narrowed(block.inner(area));
    painter.draw(area, block);

    let grid = Grid::new(inside.width, theme);
    let is_wide = inside.width >= 64;
    let games = columns().map(|(game, _)| {
        let [longer, shorter] = game.facts().short_titles;
        let title = if is_wide { longer } else { shorter };
        Some(title.to_owned())
    });
    let letters = if inside.width < 52 { 5 } else { 7 };
    let rules = columns().map(|(_, rules)| Some(clip(&rules.label(), letters).to_owned()));
    let mut rows = vec![
        grid.row("", games, theme.accent()),
        grid.row("", rules, theme.dim()).bottom_margin(pitch - 1),
    ];
    for (label, figure) in FIGURES {
        let values = (0..columns().count()).map(|column| figure(career.results.get(&column)?));
        let label = if is_wide { label } else { label.trim_end_matches(" from") };
        rows.push(grid.row(label, values, theme.text().bold()).bottom_margin(pitch - 1));
    }
    painter.draw(inside, grid.table(rows));
}

/// Draws the record against each opponent, the most played first.
fn draw_rivals(painter: &mut Painter<'_>, area: Rect, career: &Career, first_rival: usize) {
    let theme = painter.theme;
    let block = theme.panel("Won-lost against");
    let inside = narrowed(block.inner(area));
    painter.draw(area, block);

    let mut rivals: Vec<&Rivalry> = career.rivals.values().collect();
    rivals.sort_by_key(|rival| {
        let games: u32 = rival.records.values().flat_map(|record| record.0).sum();
        std::cmp::Reverse(games)
    });
    let height = usize::from(inside.height);
    let first = first_rival.min(rivals.len().saturating_sub(height));
    let grid = Grid::new(inside.width, theme);
    let rows = rivals.into_iter().skip(first).take(height).map(|rival| {
        let records = (0..columns().count())
            .map(|column| rival.records.get(&column).copied().map(narrate::pair));
        grid.row(&rival.name, records, theme.text().bold())
    });
    painter.draw(inside, grid.table(rows.collect()));
}

/// Limits a table's width, so that the eye can follow a row from its label to its figures.
fn narrowed(area: Rect) -> Rect {
    middle(area, 100, area.height)
}

/// The columns that both tables share: a label, then a value for each game and set of rules.
struct Grid<'a> {
    label_width: u16,
    value_width: u16,
    theme: &'a Theme,
}

impl<'a> Grid<'a> {
    fn new(width: u16, theme: &'a Theme) -> Self {
        let count = columns().count() as u16;
        let beside_label = width.saturating_sub(12) / count;
        let equal_share = width / (count + 1);
        let value_width = beside_label.min(equal_share).clamp(6, 20);
        Self { label_width: width.saturating_sub(count * value_width), value_width, theme }
    }

    /// A missing value is shown as a dot.
    fn row(
        &self,
        label: &str,
        values: impl Iterator<Item = Option<String>>,
        style: Style,
    ) -> Row<'static> {
        let label = line(fit(label, self.label_width).into_owned(), self.theme.text());
        let values = values.map(|value| match value {
            Some(value) => line(value, style),
            None => line("·", self.theme.line()),
        });
        Row::new(std::iter::once(label).chain(values.map(Line::right_aligned)))
    }

    fn table(&self, rows: Vec<Row<'static>>) -> Table<'static> {
        let mut widths = vec![self.label_width];
        widths.extend(columns().map(|_| self.value_width));
        Table::new(rows, widths).column_spacing(0)
    }
}
