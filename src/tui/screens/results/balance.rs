//! Luck against skill: two bars that lean towards whoever each favoured.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::{Line, Span, Text},
    widgets::Widget,
};

use crate::{
    play::Story,
    rules::Side,
    tui::{Theme, fit_side, game::GameModel, line, text},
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
    pub(super) const LEAST_WIDTH: u16 = 29;

    fn moral(&self, width: u16, theme: &Theme) -> Text<'static> {
        let moral = self.game.briefly(width, |names| self.story.moral(names));
        text::wrapped(&moral, width - 4, theme.text())
    }

    /// The rows that the panel takes at this width.
    pub(super) fn rows(&self, width: u16, theme: &Theme) -> u16 {
        5 + text::rows(&self.moral(width, theme))
    }

    pub(super) fn draw(&self, buffer: &mut Buffer, theme: &Theme, area: Rect) {
        let block = theme.panel("Luck and skill");
        let [names_row, luck_row, skill_row, moral_area] =
            block.inner(area).layout(&Layout::vertical([Length(1), Length(1), Length(1), Fill(1)]));
        let [_, left, _, right] = halves(names_row);
        block.render(area, buffer);

        let name = |side, width: u16| {
            theme.marked(side, fit_side(self.game.names(), side, width.saturating_sub(2)))
        };
        Line::from(name(Side::First, left.width)).right_aligned().render(left, buffer);
        name(Side::Second, right.width).render(right, buffer);

        let [luck, skill] = self.story.shares();
        let longest = luck.abs().max(skill.abs()).max(50.0);
        draw_bar(buffer, theme, luck_row, "Luck", luck, longest);
        draw_bar(buffer, theme, skill_row, "Skill", skill, longest);
        self.moral(area.width, theme).render(moral_area, buffer);
    }
}

/// A row's label, the first side's half, the axis and the second side's half.
fn halves(row: Rect) -> [Rect; 4] {
    let half = row.width.saturating_sub(LABEL_WIDTH + 1) / 2;
    row.layout(&Layout::horizontal([Length(LABEL_WIDTH), Length(half), Length(1), Fill(1)]))
}

/// Draws a bar and its figure under the player whom the share favours, which is the first if it is
/// positive. A share of `longest` fills its half.
fn draw_bar(buffer: &mut Buffer, theme: &Theme, row: Rect, label: &str, share: f64, longest: f64) {
    let [label_area, left, axis, right] = halves(row);
    Span::styled(label, theme.text().bold()).render(label_area, buffer);
    Span::styled("│", theme.dim()).render(axis, buffer);

    let room = left.width.saturating_sub(FIGURE_WIDTH + 1);
    let bar = "■".repeat((share.abs() / longest * f64::from(room)).ceil() as usize);
    let figure = format!("{:.1}%", share.abs());
    if share < 0.0 {
        line(format!("{bar} {figure}"), theme.side(Side::Second)).render(right, buffer);
    } else {
        line(format!("{figure} {bar}"), theme.side(Side::First))
            .right_aligned()
            .render(left, buffer);
    }
}
