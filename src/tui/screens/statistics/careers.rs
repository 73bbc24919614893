//! One player's record: in each game that they have played, against each opponent, and over time.

use std::cmp::Reverse;

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::{Line, Text},
    widgets::{Row, Table, Widget},
};

use super::win_rate;
use crate::{
    odds::Percent,
    play::{
        GameKind, Keyword, narrate,
        statistics::{Career, Column, Figures, Rivalry, columns},
    },
    rules::{BySide, Rules},
    tui::{Theme, clip, fit, fit_name, line, text::share_bar, widgets::Thumb},
};

/// This many opponents are in view at any size.
pub(super) const FEWEST_RIVALS: usize = 3;
/// The rows of the smallest chart, with its border.
const ROOM_FOR_CHART: u16 = 6;
/// A table of figures that is narrower than this leaves out those that follow from the others.
const WIDE: u16 = 60;

/// A game under one set of rules, which the player has finished at least once.
struct Played<'a> {
    column: Column,
    kind: GameKind,
    rules: Rules,
    figures: &'a Figures,
}

impl Played<'_> {
    /// The rules' name, unless they are the usual ones.
    fn special_rules(&self) -> Option<String> {
        (self.rules != Rules::default()).then(|| self.rules.label())
    }

    /// The game's name and any special rules, in the longest form that fits.
    fn title(&self, width: u16) -> String {
        let [short, shortest] = self.kind.facts().short_titles;
        let rules = self.special_rules().map(|rules| format!(" {rules}")).unwrap_or_default();
        let forms = [self.kind.title(), short].map(|title| format!("{title}{rules}"));
        let fitting = forms.into_iter().find(|form| form.len() <= width.into());
        fitting.unwrap_or_else(|| format!("{shortest}{rules}"))
    }
}

/// A column of the table of figures.
struct Figure {
    heading: [&'static str; 2],
    /// Whether a narrow table has it too.
    is_essential: bool,
    value: fn(&Figures) -> String,
}

impl Figure {
    /// The width of the heading or of the longest value.
    fn width(&self, games: &[Played<'_>]) -> u16 {
        let values = games.iter().map(|game| (self.value)(game.figures).len());
        values.chain(self.heading.map(str::len)).max().unwrap_or(0) as u16
    }
}

const FIGURES: [Figure; 6] = [
    Figure {
        heading: ["", "Played"],
        is_essential: false,
        value: |figures| figures.played.to_string(),
    },
    Figure {
        heading: ["Won-", "lost"],
        is_essential: true,
        value: |figures| narrate::pair(BySide([figures.won, figures.played - figures.won])),
    },
    Figure {
        heading: ["Win", "rate"],
        is_essential: false,
        value: |figures| {
            format!("{:.0}%", 100.0 * f64::from(figures.won) / f64::from(figures.played))
        },
    },
    Figure {
        heading: ["Streak", "(best)"],
        is_essential: true,
        value: |figures| format!("{} ({})", figures.streak, figures.best_streak),
    },
    Figure {
        heading: ["Best", "score"],
        is_essential: true,
        value: |figures| figures.best_score.map_or("none".to_owned(), |score| score.to_string()),
    },
    Figure {
        heading: ["Comeback", "from"],
        is_essential: true,
        value: |figures| {
            figures.comeback.map_or("none".to_owned(), |low| Percent::uncertain(low).to_string())
        },
    },
];

pub(crate) fn page(
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    career: &Career,
    first_rival: usize,
) {
    let games = games_played(career);
    // Each table has a border, and two rows of headings at most.
    let figure_rows = games.len() as u16 + 4;
    let available = area.height.saturating_sub(figure_rows);
    let rivals_in_view = career.rivals.len().min(FEWEST_RIVALS.max((available / 4).into()));
    let rival_rows = rivals_in_view as u16 + rival_heading_rows(&games) + 2;
    let left_over = available.saturating_sub(rival_rows);
    let chart_rows = if left_over >= ROOM_FOR_CHART { left_over } else { 0 };
    let [figures_area, rivals_area, chart_area] =
        area.layout(&Layout::vertical([Length(figure_rows), Fill(1), Length(chart_rows)]));

    draw_figures(buffer, theme, figures_area, &career.name, &games);
    draw_rivals(buffer, theme, rivals_area, career, &games, first_rival);
    win_rate::draw(buffer, theme, chart_area, &career.win_rates);
}

fn games_played(career: &Career) -> Vec<Played<'_>> {
    let played = |(column, (kind, rules))| {
        Some(Played { column, kind, rules, figures: career.results.get(&column)? })
    };
    columns().enumerate().filter_map(played).collect()
}

/// Draws a row of figures for each game.
fn draw_figures(buffer: &mut Buffer, theme: &Theme, area: Rect, name: &str, games: &[Played<'_>]) {
    let block = theme.panel(fit(name, area.width.saturating_sub(6)));
    let width = block.inner(area).width;
    let shown: Vec<&Figure> =
        FIGURES.iter().filter(|figure| figure.is_essential || width >= WIDE).collect();

    // The titles get a third of the width if the figures can spare it. The rest spaces them out.
    let count = shown.len() as u16;
    let spare = width.saturating_sub(shown.iter().map(|figure| figure.width(games)).sum());
    let gap = (spare.saturating_sub(width / 3) / count).max(if width >= WIDE { 2 } else { 1 });
    let title_width = spare.saturating_sub(gap * count);
    let mut widths = vec![Fill(1)];
    widths.extend(shown.iter().map(|figure| Length(gap + figure.width(games))));

    let mut headings = vec![Text::from_iter(["", "Game"])];
    headings.extend(shown.iter().map(|figure| Text::from_iter(figure.heading).right_aligned()));
    let rows = games.iter().map(|game| {
        let values = shown.iter().map(|figure| (figure.value)(game.figures));
        let mut cells = vec![line(game.title(title_width), theme.accent())];
        cells.extend(values.map(|value| line(value, theme.text().bold()).right_aligned()));
        Row::new(cells)
    });
    let header = Row::new(headings).height(2).style(theme.dim());
    Table::new(rows, widths).header(header).column_spacing(0).block(block).render(area, buffer);
}

/// The opponents' table heads a column with the game, and below that with any special rules.
fn rival_heading_rows(games: &[Played<'_>]) -> u16 {
    if games.iter().any(|game| game.special_rules().is_some()) { 2 } else { 1 }
}

/// Draws the record against each opponent, the most played first.
fn draw_rivals(
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    career: &Career,
    games: &[Played<'_>],
    first_rival: usize,
) {
    let block = theme.panel("Won-lost against");
    let inside = block.inner(area);
    let heading_rows = rival_heading_rows(games);

    let mut rivals: Vec<&Rivalry> = career.rivals.values().collect();
    rivals.sort_by_key(|rival| Reverse(tally(rival).0));
    let in_view = rivals.len().min(inside.height.saturating_sub(heading_rows).into());
    let first = first_rival.min(rivals.len() - in_view);
    let window = first..first + in_view;

    // The records get their room first, then the name, and a bar has any that is left.
    let count = games.len().max(1) as u16;
    let records = rivals.iter().flat_map(|rival| rival.records.values());
    let longest = records.map(|&record| narrate::pair(record).len()).max().unwrap_or(0) as u16;
    let record_width = (inside.width.saturating_sub(8) / count).min(8).max(longest + 1);
    let rest = inside.width.saturating_sub(count * record_width);
    let name_width = (inside.width / 4).max(10);
    let bar_width = if rest >= name_width + 14 { rest - name_width - 1 } else { 0 };
    let mut widths = vec![Fill(1), Length(bar_width)];
    widths.extend(games.iter().map(|_| Length(record_width)));

    let mut headings = vec![Text::from("Opponent"), Text::from("Share of wins")];
    headings.extend(games.iter().map(|game| record_heading(game, record_width)));
    let rows = rivals[window.clone()].iter().map(|rival| {
        let (played, won) = tally(rival);
        let others = rivals.iter().map(|rival| &*rival.name);
        let name = fit_name(&rival.name, if bar_width > 0 { name_width } else { rest }, others);
        let bar = share_bar(won, played, bar_width);
        let mut cells = vec![Line::raw(name), line(bar, theme.accent())];
        for game in games {
            let record = rival.records.get(&game.column).copied().map(narrate::pair);
            cells.push(line(record.unwrap_or_default(), theme.text().bold()).right_aligned());
        }
        Row::new(cells)
    });
    let header = Row::new(headings).height(heading_rows).style(theme.dim());
    Table::new(rows, widths).header(header).column_spacing(0).block(block).render(area, buffer);
    Thumb { window: &window, total: rivals.len(), theme }.render(area, buffer);
}

fn record_heading(game: &Played<'_>, width: u16) -> Text<'static> {
    let [_, title] = game.kind.facts().short_titles;
    let rules = game.special_rules().unwrap_or_default();
    let fits = rules.len() < width.into();
    let rules = if fits { rules } else { format!("{}.", clip(&rules, 4)) };
    Text::from_iter([title.to_owned(), rules]).right_aligned()
}

/// Games played and won against an opponent.
fn tally(rival: &Rivalry) -> (u32, u32) {
    let played = rival.records.values().flat_map(|record| record.0).sum();
    let won = rival.records.values().map(|&BySide([won, _])| won).sum();
    (played, won)
}
