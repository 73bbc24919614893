//! The DICEICLES scorecard.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    style::Style,
    text::Line,
    widgets::{Row, Table, Widget},
};

use crate::{
    odds::Odds,
    play::{Names, games::diceicles::Scorecard},
    rules::{
        Position, Side,
        diceicles::{Diceicles, ROUNDS},
    },
    tui::{
        text::{fit, line},
        theme::Theme,
    },
};

pub(crate) struct ScorecardTable<'a> {
    pub(crate) card: &'a Scorecard,
    pub(crate) game: &'a Diceicles,
    /// The round to pick out, and who is to throw in it.
    pub(crate) current: Option<(u8, Option<Side>)>,
    pub(crate) names: Names<'a>,
    pub(crate) odds: Option<Odds>,
    pub(crate) theme: &'a Theme,
}

impl Widget for ScorecardTable<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { card, game, current, names, odds, theme } = self;
        let last = ROUNDS + u8::from(game.round() > ROUNDS && game.totals().leader().is_none());
        let column = (area.width / 12).clamp(4, 10);
        let mut widths = vec![column; last.into()];
        widths.extend([column + 2].into_iter().chain(odds.map(|_| column + 3)));
        let name_width = area.width.saturating_sub(widths.iter().sum());
        let cell = |text: String, style: Style| line(text, style).right_aligned();

        let heading = |round: u8| {
            let label = if round > ROUNDS { "SD".to_owned() } else { format!("R{round}") };
            let is_current = current.is_some_and(|(current, _)| current == round);
            cell(label, if is_current { theme.accent() } else { theme.dim() })
        };
        let mut headings: Vec<Line<'_>> =
            [Line::default()].into_iter().chain((1..=last).map(heading)).collect();
        headings.extend(["Total", "To win"].map(|label| cell(label.to_owned(), theme.dim())));

        let row = |side: Side| {
            let entry = |round: u8| {
                let worth = card.rounds[side].get(usize::from(round - 1)).copied();
                let worth = worth.unwrap_or(card.duel[side].map(i16::from));
                match worth {
                    Some(worth @ ..=0) => cell(worth.to_string(), theme.alarm()),
                    Some(worth) => cell(worth.to_string(), theme.text()),
                    None if current == Some((round, Some(side))) => {
                        cell("▸".to_owned(), theme.accent())
                    }
                    None => cell("·".to_owned(), theme.dim()),
                }
            };
            let name = theme.marked(side, fit(names[side], name_width.saturating_sub(2)));
            let total = cell(game.points()[side].to_string(), theme.side(side).bold());
            let chance = odds.map(|odds| cell(odds.percent(side).to_string(), theme.side(side)));
            Row::new(
                [name.into()].into_iter().chain((1..=last).map(entry)).chain([total]).chain(chance),
            )
        };
        let widths = [name_width].into_iter().chain(widths).map(Constraint::Length);
        let table = Table::new(Side::BOTH.map(row), widths).header(Row::new(headings));
        table.column_spacing(0).render(area, buffer);
    }
}
