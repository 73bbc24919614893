//! The Name Race's score panel.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
    widgets::Widget,
};

use crate::{
    odds::Odds,
    play::{Names, narrate},
    rules::{
        BySide, Position, Rules, Side,
        race::{ERASERS, Race, TARGET},
    },
    tui::{
        painter::take_top,
        text::{fit, line},
        theme::Theme,
        widgets::OddsBar,
    },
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
        4 + 2 * u16::from(rules == Rules::Tactics) + 2 * u16::from(with_odds)
    }
}

impl Widget for ScorePanel<'_> {
    fn render(self, mut area: Rect, buffer: &mut Buffer) {
        let Self { race, points, names, odds, theme } = self;
        let width = area.width;
        let mut row = |left: Line<'_>, right: Line<'_>| {
            let row = take_top(&mut area, 1);
            left.render(row, buffer);
            right.right_aligned().render(row, buffer);
        };
        let gauge = |side, full: &str, empty: &str, (have, of): (u16, u16)| {
            let filled = Span::styled(full.repeat(have.min(of).into()), theme.side(side));
            let rest = Span::styled(empty.repeat(of.saturating_sub(have).into()), theme.dim());
            Line::from_iter([if width > 22 { "  " } else { "" }.into(), filled, rest])
        };
        for side in Side::BOTH {
            let points = points[side];
            let held = narrate::count(race.held()[side], "spot");
            let name = theme.marked(side, fit(names[side], width.saturating_sub(5)));
            row(name.into(), line(points.to_string(), theme.side(side).bold()));
            row(gauge(side, "■", "·", (points, TARGET)), line(held, theme.dim()));
            if race.rules() == Rules::Tactics {
                let left = race.erasers()[side];
                let words = narrate::count(left, "eraser");
                row(
                    gauge(side, "▰ ", "▱ ", (left.into(), ERASERS.into())),
                    line(words, theme.dim()),
                );
            }
        }
        if let Some(odds) = odds {
            let [first, second] = Side::BOTH.map(|side| theme.marked(side, odds.percent(side)));
            row(first.into(), second.into());
            let labels = Rect { y: area.y.saturating_sub(1), height: 1, ..area };
            line("to win", theme.dim()).centered().render(labels, buffer);
            OddsBar { odds, theme }.render(area, buffer);
        }
    }
}
