//! A page with nothing to show yet.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint::Length, Flex, Layout, Rect},
    widgets::Widget,
};

use super::{Coin, Die};
use crate::{
    rules::Side,
    tui::{Theme, geometry::pair, line, middle, rows, wrapped},
};

const WIDEST_TEXT: u16 = 52;

/// A panel with a coin and a die, over words that say what the page will hold.
pub(crate) struct EmptyState<'a> {
    pub(crate) heading: &'a str,
    pub(crate) text: &'a str,
    pub(crate) theme: &'a Theme,
}

impl Widget for EmptyState<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let block = theme.panel("");
        let inside = block.inner(area);
        let width = inside.width.min(WIDEST_TEXT);
        let text = wrapped(self.text, width, theme.text()).centered();
        let heights = [(inside.height * 2 / 5).min(12), 1, rows(&text)];
        let layout = Layout::vertical(heights.map(Length)).flex(Flex::Center).spacing(1);
        let [picture, heading, words] = inside.layout(&layout);
        let [coin, die] = pair(picture);

        block.render(area, buffer);
        Coin { face: Some(Side::First), spin: None, theme }.render(coin, buffer);
        Die::showing(5, theme.colours.sides[Side::Second], theme).render(die, buffer);
        line(self.heading, theme.accent()).centered().render(heading, buffer);
        text.render(middle(words, width, words.height), buffer);
    }
}
