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
    tui::{Theme, fit_side, line},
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
        let has_sudden_death = game.round() > ROUNDS && game.totals().leader().is_none();
        let last = if has_sudden_death { ROUNDS + 1 } else { ROUNDS };
        let column = (area.width / 12).clamp(4, 10);
        let mut widths = vec![column; last.into()];
        let total_width = column + 2;
        let odds_width = column + 3;
        widths.push(total_width);
        if odds.is_some() {
            widths.push(odds_width);
        }
        let name_width = area.width.saturating_sub(widths.iter().sum());
        let cell = |text: String, style: Style| line(text, style).right_aligned();

        let heading = |round: u8| {
            let label = if round > ROUNDS { "SD".to_owned() } else { format!("R{round}") };
            let is_current = current.is_some_and(|(current, _)| current == round);
            cell(label, if is_current { theme.accent() } else { theme.dim() })
        };
        let mut headings = vec![Line::default()];
        headings.extend((1..=last).map(heading));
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
            let name = theme.marked(side, fit_side(names, side, name_width.saturating_sub(2)));
            let mut cells = vec![Line::from(name)];
            cells.extend((1..=last).map(entry));
            cells.push(cell(game.points()[side].to_string(), theme.side(side).bold()));
            if let Some(odds) = odds {
                cells.push(cell(odds.percent(side).to_string(), theme.side(side)));
            }
            Row::new(cells)
        };
        let widths = [name_width].into_iter().chain(widths).map(Constraint::Length);
        let table = Table::new(Side::BOTH.map(row), widths).header(Row::new(headings));
        table.column_spacing(0).render(area, buffer);
    }
}
