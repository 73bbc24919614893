//! A scrollbar's thumb on a panel's right edge, if its list is longer than the rows in view.

use std::ops::Range;

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    widgets::{Scrollbar, ScrollbarState, StatefulWidget, Widget},
};

use crate::tui::Theme;

pub(crate) struct Thumb<'a> {
    pub(crate) window: &'a Range<usize>,
    pub(crate) total: usize,
    pub(crate) theme: &'a Theme,
}

impl Widget for Thumb<'_> {
    fn render(self, panel: Rect, buffer: &mut Buffer) {
        let Self { window, total, theme } = self;
        if window.len() >= total {
            return;
        }
        let mut state = ScrollbarState::new(total - window.len() + 1)
            .position(window.start)
            .viewport_content_length(window.len());
        let bar = Scrollbar::default()
            .begin_symbol(None)
            .end_symbol(None)
            .track_symbol(None)
            .thumb_style(theme.dim());
        bar.render(panel.inner(Margin::new(0, 1)), buffer, &mut state);
    }
}
