//! Bands of news and errors across the bottom of the screen, with the newest lowest.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Style,
    widgets::{Block, Padding, Paragraph, Widget},
};

use super::Blank;
use crate::tui::{Theme, rows, shared::Notice, wrapped};

const MOST_ROWS_OF_A_NOTICE: u16 = 5;

pub(crate) struct Notices<'a> {
    pub(crate) notices: &'a [Notice],
    pub(crate) theme: &'a Theme,
}

impl Notices<'_> {
    pub(crate) fn height(notices: &[Notice], width: u16) -> u16 {
        notices.iter().map(|notice| notice_rows(notice, width)).sum()
    }
}

impl Widget for Notices<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut room = area;
        for notice in self.notices.iter().rev() {
            let style = if notice.is_error() { self.theme.alarm() } else { self.theme.accent() };
            let text = wrapped(&notice.text, area.width.saturating_sub(2), style);
            let height = notice_rows(notice, area.width);
            let [above, band] = room.layout(&Layout::vertical([Fill(1), Length(height)]));
            let block = Block::new().padding(Padding::horizontal(1)).style(style.reversed());
            Blank(self.theme).render(band, buffer);
            Paragraph::new(text).block(block).render(band, buffer);
            room = above;
        }
    }
}

fn notice_rows(notice: &Notice, width: u16) -> u16 {
    let text = wrapped(&notice.text, width.saturating_sub(2), Style::new());
    rows(&text).min(MOST_ROWS_OF_A_NOTICE)
}
