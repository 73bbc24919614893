//! The Name Race's score panel.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length, Max},
        Layout, Rect,
    },
    text::{Line, Span, Text},
    widgets::Widget,
};

use crate::{
    odds::Odds,
    play::{Names, narrate},
    rules::{
        BySide, Position, Rules, Side,
        race::{ERASERS, Race, TARGET},
    },
    tui::{Theme, fit_side, line, widgets::OddsBar},
};

pub(crate) struct ScorePanel<'a> {
    pub(crate) race: &'a Race,
    pub(crate) points: BySide<u16>,
    pub(crate) names: Names<'a>,
    pub(crate) odds: Option<Odds>,
    pub(crate) theme: &'a Theme,
}

impl ScorePanel<'_> {
    pub(crate) fn height(rules: Rules, with_odds: bool) -> u16 {
        let odds_rows = if with_odds { 2 } else { 0 };
        2 * Self::rows_per_side(rules) + odds_rows
    }

    /// A side has a row for its name, one for its spots and, in Tactics, one for its erasers.
    fn rows_per_side(rules: Rules) -> u16 {
        if rules == Rules::Tactics { 3 } else { 2 }
    }

    /// Draws a side's name and gauges on the left, and their figures on the right.
    fn render_side(&self, side: Side, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let indent = if area.width > 22 { "  " } else { "" };
        let gauge = |full: &str, empty: &str, have: u16, of: u16| {
            let filled = Span::styled(full.repeat(have.min(of).into()), theme.side(side));
            let rest = Span::styled(empty.repeat(of.saturating_sub(have).into()), theme.dim());
            Line::from_iter([indent.into(), filled, rest])
        };

        let points = self.points[side];
        let name = theme.marked(side, fit_side(self.names, side, area.width.saturating_sub(5)));
        let mut left = Text::from_iter([name.into(), gauge("■", "·", points, TARGET)]);
        let mut right = Text::from_iter([
            line(points.to_string(), theme.side(side).bold()),
            line(narrate::count(self.race.held()[side], "spot"), theme.dim()),
        ]);
        if self.race.rules() == Rules::Tactics {
            let erasers = self.race.erasers()[side];
            left.push_line(gauge("▰ ", "▱ ", erasers.into(), ERASERS.into()));
            right.push_line(line(narrate::count(erasers, "eraser"), theme.dim()));
        }
        left.render(area, buffer);
        right.right_aligned().render(area, buffer);
    }

    fn render_percentages(&self, odds: Odds, row: Rect, buffer: &mut Buffer) {
        let [first, second] = Side::BOTH.map(|side| self.theme.marked(side, odds.percent(side)));
        first.render(row, buffer);
        second.into_right_aligned_line().render(row, buffer);
        line("to win", self.theme.dim()).centered().render(row, buffer);
    }
}

impl Widget for ScorePanel<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let rows = Self::rows_per_side(self.race.rules());
        let [first, second, percentages, bar] =
            area.layout(&Layout::vertical([Length(rows), Length(rows), Max(1), Fill(1)]));

        self.render_side(Side::First, first, buffer);
        self.render_side(Side::Second, second, buffer);
        if let Some(odds) = self.odds {
            self.render_percentages(odds, percentages, buffer);
            OddsBar { odds, theme: self.theme }.render(bar, buffer);
        }
    }
}
