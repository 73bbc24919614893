//! Luck against skill: two bars that lean towards whoever each favoured.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::{Line, Span, Text},
};

use crate::{
    play::Story,
    rules::Side,
    tui::{
        game::model::GameModel,
        painter::Painter,
        text::{self, fit, line},
        theme::Theme,
    },
};

/// The columns before the bars.
const LABEL_WIDTH: u16 = 6;
/// The columns of a figure such as "100.0%".
const FIGURE_WIDTH: u16 = 6;

pub(super) struct Balance<'a> {
    pub(super) story: &'a Story,
    pub(super) game: &'a GameModel,
}

impl Balance<'_> {
    fn moral(&self, width: u16, theme: &Theme) -> Text<'static> {
        let moral = self.game.briefly(width, |names| self.story.moral(names));
        text::wrapped(&moral, width - 4, theme.text())
    }

    /// The rows that the panel takes at this width.
    pub(super) fn rows(&self, width: u16, theme: &Theme) -> u16 {
        5 + text::rows(&self.moral(width, theme))
    }

    pub(super) fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let theme = painter.theme;
        let block = theme.panel("Luck and skill");
        let [names_row, luck_row, skill_row, moral_area] =
            block.inner(area).layout(&Layout::vertical([Length(1), Length(1), Length(1), Fill(1)]));
        let [_, left, _, right] = halves(names_row);
        painter.draw(area, block);

        let name = |side, width: u16| {
            theme.marked(side, fit(self.game.names()[side], width.saturating_sub(2)))
        };
        painter.draw(left, Line::from(name(Side::First, left.width)).right_aligned());
        painter.draw(right, name(Side::Second, right.width));

        let [luck, skill] = self.story.shares();
        let longest = luck.abs().max(skill.abs()).max(50.0);
        draw_bar(painter, luck_row, "Luck", luck, longest);
        draw_bar(painter, skill_row, "Skill", skill, longest);
        painter.draw(moral_area, self.moral(area.width, theme));
    }
}

/// A row's label, the first side's half, the axis and the second side's half.
fn halves(row: Rect) -> [Rect; 4] {
    let half = row.width.saturating_sub(LABEL_WIDTH + 1) / 2;
    row.layout(&Layout::horizontal([Length(LABEL_WIDTH), Length(half), Length(1), Fill(1)]))
}

/// Draws a bar and its figure under the player whom the share favours, which is the first if it is
/// positive. A share of `longest` fills its half.
fn draw_bar(painter: &mut Painter<'_>, row: Rect, label: &str, share: f64, longest: f64) {
    let theme = painter.theme;
    let [label_area, left, axis, right] = halves(row);
    painter.draw(label_area, Span::styled(label, theme.text().bold()));
    painter.draw(axis, Span::styled("│", theme.dim()));

    let room = left.width.saturating_sub(FIGURE_WIDTH + 1);
    let bar = "■".repeat((share.abs() / longest * f64::from(room)).ceil() as usize);
    let figure = format!("{:.1}%", share.abs());
    if share < 0.0 {
        painter.draw(right, line(format!("{bar} {figure}"), theme.side(Side::Second)));
    } else {
        painter
            .draw(left, line(format!("{figure} {bar}"), theme.side(Side::First)).right_aligned());
    }
}
